#!/usr/bin/env python3
"""Runs the examples of docs/errors.md: run_error_examples.py PAGE DIAGNOSTIC-HEADER

Each code needs an entry, whose commands print first the line that it shows, with that code in it.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

COMMAND_CODES = ["usage", "expectation"]
FILE_NAMES = {"mlir": "in.mlir", "text": "in.inf"}


def is_sanitized() -> bool:
    """AddressSanitizer cannot start under a limit on the address space."""
    return b"__asan_init" in Path(shutil.which("infimum") or "").read_bytes()


def first_line_printed(script: str, blocks: dict[str, str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for language, name in FILE_NAMES.items():
            Path(folder, name).write_text(blocks.get(language, ""))
        run = subprocess.run(
            ["bash", "-c", script], cwd=folder, capture_output=True, text=True, check=False
        )
    return run.stderr.partition("\n")[0]


def fault_in(code: str, entry: str) -> str | None:
    blocks = dict(re.findall(r"^```(\w+)\n(.*?)^```", entry, re.MULTILINE | re.DOTALL))
    *commands, shown = blocks["console"].splitlines()
    if not re.search(rf": (error|warning)\[{code}\]: ", shown):
        return "the example shows another code"
    script = "\n".join(line[len("$ ") :] for line in commands)
    if "ulimit" in script and is_sanitized():
        return None
    printed = first_line_printed(script, blocks)
    return None if printed == shown else f"the example prints\n{printed}"


def main() -> int:
    page, header = (Path(path).read_text() for path in sys.argv[1:])
    codes = re.findall(r'CODE\(\w+, "(.*?)"\)', header) + COMMAND_CODES
    entries = dict(section.split("\n", 1) for section in page.split("\n## ")[1:])
    faults = [f"{code}: there is no entry" for code in codes if code not in entries]
    for code, entry in entries.items():
        if fault := fault_in(code, entry) if code in codes else "there is no such code":
            faults.append(f"{code}: {fault}")
    print(*faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
