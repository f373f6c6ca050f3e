#!/usr/bin/env python3
"""Reports which lines of src/ have run in a build with INFIMUM_COVERAGE: line-coverage.py BUILD

Prints a line for each folder and a total, lists the lines that never ran in BUILD/uncovered/,
and fails if the total is under the floor.
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

FLOOR = 90
ROOT = Path(__file__).resolve().parents[1]

# Whether each line that holds code has run, by line number.
Lines = dict[int, bool]


def measure(build: Path) -> dict[str, dict[Path, Lines]]:
    """Returns the lines of each file, by folder of src/."""
    command = ["gcovr", "--filter", "src/", "--json", "-", str(build)]
    report = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    folders: dict[str, dict[Path, Lines]] = defaultdict(dict)
    for file in json.loads(report)["files"]:
        path = Path(file["file"])
        folders[path.parts[1]][path] = {
            line["line_number"]: line["count"] > 0
            for line in file["lines"]
            if not line.get("gcovr/noncode")
        }
    return folders


def list_uncovered(files: dict[Path, Lines]) -> str:
    listing = ""
    for path, lines in sorted(files.items()):
        text = (ROOT / path).read_text(encoding="utf-8").split("\n")
        missed = sorted(number for number, has_run in lines.items() if not has_run)
        if missed:
            listing += f"== {path}: {len(missed)} of {len(lines)} lines never ran\n"
            listing += "".join(f"{number:5} {text[number - 1]}\n" for number in missed)
    return listing


def print_share(name: str, files: list[Lines]) -> float:
    covered = sum(sum(lines.values()) for lines in files)
    total = sum(len(lines) for lines in files)
    share = 100 * covered / total
    print(f"{name:<14}{share:5.1f}% {covered:6} of {total:5} lines")
    return share


def main(build: Path) -> None:
    folders = measure(build.resolve())
    uncovered = build / "uncovered"
    uncovered.mkdir(exist_ok=True)
    for folder, files in sorted(folders.items()):
        print_share(f"src/{folder}", list(files.values()))
        (uncovered / f"{folder}.txt").write_text(list_uncovered(files), encoding="utf-8")
    share = print_share("total", [lines for files in folders.values() for lines in files.values()])
    print(f"The lines that never ran are listed in {uncovered}/.")
    if share < FLOOR:
        sys.exit(f"Line coverage is under {FLOOR}%.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
