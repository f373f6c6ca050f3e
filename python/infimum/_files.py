"""Telling a path from text, and reading it."""

import io
import os
import re
import shutil

from ._diagnostics import error


def is_path(given: object) -> bool:
    """A string is one if it names a file, or is one line with nothing that only programs have."""
    if not isinstance(given, str):
        return isinstance(given, os.PathLike)
    if not given or "\n" in given:
        return False
    if os.path.exists(given) or given.endswith((".mlir", ".mlirbc", ".onnx", ".inf")):
        return True
    return not re.search(r'[{"]|[ (][%@]|^%|^dialect ', given)


def read_file(path: str | os.PathLike[str], padding: bytes = b"") -> bytes:
    """The library would map the file, and one that then shrank would end the process."""
    contents = io.BytesIO()
    try:
        with open(path, "rb") as file:
            shutil.copyfileobj(file, contents)
    except (OSError, ValueError) as failure:
        reason = getattr(failure, "strerror", None) or failure
        raise error("file", f"cannot read '{os.fsdecode(path)}': {reason}") from failure
    contents.write(padding)
    return contents.getvalue()
