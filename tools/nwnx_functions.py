#!/usr/bin/env python3
"""Prints src/reference/nwnx_functions.txt from a clone of NWNX:EE: nwnx_functions.py CLONE"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

HEADER = """\
# The names of the functions that NWNX:EE's includes call, from https://github.com/nwnxee/unified.
# tools/nwnx_functions.py writes this file. A line is a plugin, and `?` marks a function that has a result.
# Redis is left out, since its include has a function for each of that server's commands."""
CALL = re.compile(r'NWNXCall\(NWNX_(\w+),\s*(?:"(\w+)"|sFunc)\)')


def functions(source: str) -> Iterator[tuple[str, str, bool]]:
    """Each call's plugin and function, and whether the include pops a result after it."""
    for body in re.split(r"^\}", source, flags=re.MULTILINE):
        for call in CALL.finditer(body):
            name = call[2] or re.findall(r'sFunc = "(\w+)"', body)[0]
            yield call[1], name, re.search(r"NWNXPop|__NWNX_\w+\(", body[call.end() :]) is not None


def main(clone: str) -> None:
    plugins = {"Core": {"PluginExists": True}}
    for path in sorted(Path(clone).glob("Plugins/*/NWScript/*.nss")):
        for plugin, name, has_result in functions(path.read_text(errors="replace")):
            plugins.setdefault(plugin, {})[name] = has_result
    print(HEADER)
    for plugin, names in sorted(plugins.items()):
        print(plugin, *(name + "?" * has_result for name, has_result in sorted(names.items())))


if __name__ == "__main__":
    main(*sys.argv[1:])
