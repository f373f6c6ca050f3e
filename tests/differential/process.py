"""Runs a tool on a text."""

import subprocess
from collections.abc import Sequence
from tempfile import TemporaryFile


def call(command: Sequence[str], text: str, seconds: int) -> subprocess.CompletedProcess[str]:
    """A tool that runs out of time counts as one that crashed.

    Its streams are files, since Python feeds a pipe in small pieces at a cost near the tool's own.
    """
    with TemporaryFile("w+") as stdin, TemporaryFile("w+") as out, TemporaryFile("w+") as err:
        stdin.write(text)
        stdin.seek(0)
        try:
            done = subprocess.run(command, stdin=stdin, stdout=out, stderr=err, timeout=seconds)
        except subprocess.TimeoutExpired:
            return subprocess.CompletedProcess(command, -1, "", f"no answer in {seconds} s")
        out.seek(0)
        err.seek(0)
        return subprocess.CompletedProcess(command, done.returncode, out.read(), err.read())
