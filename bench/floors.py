#!/usr/bin/env python3
"""Time the planning of walks among huts, and the loading of a world of 500 areas with tiles.

Exit status: 1 if a walk among 3,000 huts takes 5 ms or more or over 15 times as long as among 300, or if tiles make
loading more than 5% slower.
"""

import argparse
import json
import math
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

TILESET = Path(__file__).resolve().parent.parent / "tests" / "projects" / "cellar.set"
WALKS, AREAS, TILES_PER_SIDE = 200, 500, 16

# NWNX's question plans the whole walk and takes no step. Each leads from the western edge to a spot in the east.
PLAN = """
void Plan()
{{
    NWNXPushInt(1000);
    NWNXPushVector(Vector({side}.0 - Random(40) - 0.5, Random({side}) + 0.5));
    NWNXPushVector(Vector(1.0, Random({side}) + 0.5));
    NWNXPushObject(GetFirstArea());
    NWNXCall("NWNX_Area", "GetPathExists");
    if (!NWNXPopInt()) PrintInteger(1 / Random(1)); // No way was found, so the run must fail.
}}
void main() {{ int n; for (n = 0; n < {walks}; n++) DelayCommand(0.001 * n, Plan()); }}
"""


def seconds(nwhost: str, module: Path, duration: str, runs: int) -> float:
    """The least processor time of a run, which other work on the machine disturbs less than the wall clock."""

    def once() -> float:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([nwhost, "run", module, "--for", duration, "-q", "--no-game"], capture_output=True, check=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    return min(once() for _ in range(runs))


def walk_ms(nwhost: str, module: Path, huts: int, runs: int) -> float:
    """The time to plan one walk across a village of huts, once its mesh is built."""
    columns = math.ceil(math.sqrt(huts))
    side = 12 * columns + 10
    corners = [(8 + 12 * (hut % columns), 8 + 12 * (hut // columns)) for hut in range(huts)]
    walls = [[[x, y], [x + 6, y], [x + 6, y + 6], [x, y + 6], [x, y + 2]] for x, y in corners]
    module.mkdir()
    manifest = f'events = {{ load = "plan" }}\n[[area]]\ntag = "Village"\nsize = [{side}, {side}]\nwalls = {walls}\n'
    (module / "module.toml").write_text(manifest)
    times = []
    for walks in (5, 5 + WALKS):
        (module / "plan.nss").write_text(PLAN.format(side=side, walks=walks))
        times.append(seconds(nwhost, module, "1s", runs))
    each = (times[1] - times[0]) / WALKS * 1000
    print(f"{huts} huts: {each:.2f} ms a walk, and {times[0]:.2f} s to load and build the mesh")
    return each


def gff(value: object) -> dict[str, object]:
    """A value in the JSON that nasher keeps the game's files in."""
    if isinstance(value, dict):
        return {label: gff(field) for label, field in value.items()}
    if isinstance(value, list):
        return {"type": "list", "value": [{"__struct_id": 0, **gff(item)} for item in value]}
    return {"type": {int: "int", float: "float", str: "cexostring"}[type(value)], "value": value}


def write_world(module: Path, tileset: str) -> None:
    """A world of dungeons, each with creatures and doors."""
    module.mkdir()
    shutil.copy(TILESET, module)
    tiles = [{"Tile_ID": (1, 1, 2, 0, 6, 1, 4)[n % 7], "Tile_Orientation": n % 4} for n in range(TILES_PER_SIDE**2)]
    contents = {
        "Creature List": [{"Tag": "Rat", "XPosition": 3.0 + 2 * n, "YPosition": 5.0} for n in range(8)],
        "Door List": [{"Tag": "Door", "X": 25.0, "Y": 5.0 + 10 * n} for n in range(6)],
    }
    files: dict[str, object] = {"module.ifo": {"Mod_Area_list": [{"Area_Name": f"area{n}"} for n in range(AREAS)]}}
    for n in range(AREAS):
        files[f"area{n}.are"] = {
            "Width": TILES_PER_SIDE,
            "Height": TILES_PER_SIDE,
            "Tileset": tileset,
            "Tile_List": tiles,
        }
        files[f"area{n}.git"] = contents
    for name, fields in files.items():
        (module / f"{name}.json").write_text(json.dumps({"__data_type": f"{name[-3:].upper()} ", **gff(fields)}))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nwhost")
    parser.add_argument("--before", help="an older build to compare loading with, in place of a world with no tileset")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        few, many = (walk_ms(args.nwhost, scratch / f"huts{huts}", huts, args.runs) for huts in (300, 3000))
        write_world(scratch / "tiled", "cellar")
        write_world(scratch / "open", "cellar" if args.before else "")
        ratios = []
        # By the end of a minute, creatures have looked around in every area, and so each has its walls.
        for title, duration in (("loading", "1s"), ("loading and the first minute", "1m")):
            before = seconds(args.before or args.nwhost, scratch / "open", duration, args.runs)
            now = seconds(args.nwhost, scratch / "tiled", duration, args.runs)
            ratios.append(now / before)
            print(f"{AREAS} areas, {title}: {now:.3f} s with tiles, {before:.3f} s without ({now / before - 1:+.0%})")
    return int(many >= 5 or many > 15 * few or ratios[0] > 1.05)


if __name__ == "__main__":
    sys.exit(main())
