#!/usr/bin/env python3
"""Time NWNX's queries on the built-in MySQL, on plain SQLite, and on the server that NWHOST_TEST_MYSQL names."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SCRIPT = """int Ask(string sFunction) { NWNXCall("NWNX_SQL", sFunction); return NWNXPopInt(); }
void Run(string sQuery) { NWNXPushString(sQuery); if (Ask("PrepareQuery")) Ask("ExecutePreparedQuery"); }
void One(int i) { string n = IntToString(i * 7 % ROWS), fresh = IntToString(ROWS + i); Run("QUERY"); }
void main() { Run("SELECT 1"); int i; for (i = 0; i < COUNT; i++) DelayCommand(0.0, One(i)); }
"""
SCHEMA = "CREATE TABLE t (id INTEGER PRIMARY KEY, name VARCHAR(32) UNIQUE, gold INT);\n"
QUERIES = {
    "Find a row by its name": ("SELECT gold FROM t WHERE name = 'player \" + n + \"'", 50_000),
    "Change a row by its id": ('UPDATE t SET gold = gold + 1 WHERE id = " + n + "', 50_000),
    "Add a row": ('INSERT INTO t VALUES (" + fresh + ", \'player " + fresh + "\', 0)', 50_000),
    "Sum the whole table": ("SELECT SUM(gold * 2) FROM t WHERE name LIKE 'player%'", 20),
}


def seconds(nwhost: str, rows: int, query: str, count: int, kind: str, flags: list[str]) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        values = [f"({at}, 'player {at}', {at % 100})" for at in range(rows)]
        dump = "".join(f"INSERT INTO t VALUES {','.join(values[at : at + 5000])};\n" for at in range(0, rows, 5000))
        (folder / "dump.sql").write_text(SCHEMA + dump)
        script = SCRIPT.replace("QUERY", query).replace("ROWS", str(rows)).replace("COUNT", str(count))
        (folder / "load.nss").write_text(script)
        (folder / "module.toml").write_text(
            f"events.load = 'load'\nsql.nwnx = ['dump.sql']\nenv.NWNX_SQL_TYPE = '{kind}'"
        )
        start = time.perf_counter()
        command = [nwhost, "run", scratch, "--for", "1s", "--max-instructions", "0", *flags]
        summary = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        if "failed" in summary:
            sys.exit(summary)
        return time.perf_counter() - start


def main() -> None:
    nwhost, server = sys.argv[1], os.environ.get("NWHOST_TEST_MYSQL")
    back_ends: dict[str, tuple[str, list[str]]] = {"Built-in MySQL": ("MYSQL", []), "SQLite": ("SQLITE", [])}
    if server:
        back_ends["MariaDB"] = ("MYSQL", ["--mysql", server])
    print(f"| Work | {' | '.join(back_ends)} |\n| --- |{' --- |' * len(back_ends)}")
    for rows in [1000, 100_000]:
        loads = [seconds(nwhost, rows, "", 0, *back_end) for back_end in back_ends.values()]
        print(f"| Load a dump of {rows:,} rows | {' | '.join(f'{load * 1e3:,.0f} ms' for load in loads)} |")
        for name, (query, count) in QUERIES.items():
            count *= 100_000 // rows if count < 100 else 1
            times = [seconds(nwhost, rows, query, count, *back_end) for back_end in back_ends.values()]
            each = [f"{(whole - load) / count * 1e6:,.0f} µs" for whole, load in zip(times, loads, strict=True)]
            print(f"| {name}, of {rows:,} | {' | '.join(each)} |", flush=True)


if __name__ == "__main__":
    main()
