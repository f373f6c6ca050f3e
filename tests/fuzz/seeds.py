#!/usr/bin/env python3
"""Writes each fuzz target's first inputs, from the project's own tests: seeds.py DIRECTORY"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from invent import invent

ROOT = Path(__file__).resolve().parents[2]
LONGEST = 8192
INVENTED = 1000

# Under another name, these have syntax that is passed over.
FOREIGN = re.compile(rb"(?<![#!\w])((?:affine|cf|linalg|scf|vector)\.)")
SIZES = [
    "2*a + b - 1\na >= 1\nb <= 8",
    "floordiv(a + 1, 2) * mod(b, 4)\nmod(a, 3) == 0",
    "max(a, b) - min(a, c)\na != b\nc == 2*b",
    "ceildiv(a*b, c)\nc >= 1\na*b == 4611686018427387904",
]


def files(pattern: str) -> list[Path]:
    return sorted(path for top in ("tests", "examples") for path in (ROOT / top).rglob(pattern))


def parts(path: Path) -> Iterator[bytes]:
    for part in path.read_bytes().split(b"// -----"):
        yield re.sub(rb"(?m)^\s*//.*\n", b"", part)


def programs() -> Iterator[bytes]:
    for path in files("*.mlir"):
        yield from parts(path)
        for part in filter(FOREIGN.search, parts(path)):
            yield FOREIGN.sub(rb"foreign_\1", part)
    for path in files("dump*.mlir"):
        yield b"// " + path.read_bytes()


def definitions() -> Iterator[bytes]:
    yield from map(invent, range(INVENTED))
    for path in files("*.inf"):
        text = b"".join(parts(path))
        yield text
        for user in sorted([*path.parent.glob("*.mlir"), *path.parents[1].glob("*.mlir")]):
            if path.name.encode() in user.read_bytes():
                yield from (text + b"\0" + part for part in parts(user))


def onnx_models() -> Iterator[bytes]:
    yield from (path.read_bytes() for path in files("*.onnx"))
    lit = ROOT / "tests" / "lit"
    with tempfile.TemporaryDirectory() as folder:
        for name in ("conflicts", "graphs", "refine"):
            script = lit / "onnx" / f"{name}.test"
            subprocess.run([lit / "Inputs" / "onnx-models", "make", script, folder], check=True)
        yield from (path.read_bytes() for path in sorted(Path(folder).rglob("*.onnx")))


def write(directory: Path, seeds: Iterable[bytes]) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seed for seed in seeds if len(seed) <= LONGEST):
        (directory / f"seed-{number}").write_bytes(seed)


if __name__ == "__main__":
    corpus = Path(sys.argv[1])
    write(corpus / "program", programs())
    write(corpus / "definition", definitions())
    write(corpus / "size", (size.encode() for size in SIZES))
    write(corpus / "bytecode", (path.read_bytes() for path in files("*.mlirbc")))
    write(corpus / "onnx", onnx_models())
