"""edits.py memory|batches: edits a document often, and fails if that costs too much."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

FUNCTION = "func.func private @f%d(tensor<%dxf32>)\n"
ALLOWED_KILOBYTES = 1024
LINES = 30000


def frame(method: str, params: object, number: int | None = None) -> bytes:
    message = {"method": method, "params": params, **({"id": number} if number else {})}
    body = json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def after_each(changes: Iterable[Sequence[object]]) -> Iterator[Path]:
    """Makes each change, waits for its empty diagnostics, and gives the server's /proc folder."""
    document = {"uri": "untitled:a", "text": ""}
    # The sanitizer would otherwise hold freed memory back.
    environment = {
        **os.environ,
        "ASAN_OPTIONS": "quarantine_size_mb=0:thread_local_quarantine_size_kb=0",
    }
    pipe = subprocess.PIPE
    with subprocess.Popen(["infimum", "lsp"], stdin=pipe, stdout=pipe, env=environment) as server:
        assert server.stdin and server.stdout
        server.stdin.write(frame("initialize", {}, 1))
        server.stdin.write(frame("textDocument/didOpen", {"textDocument": document}))
        for version, edits in enumerate(changes, 1):
            params = {"textDocument": {**document, "version": version}, "contentChanges": edits}
            server.stdin.write(frame("textDocument/didChange", params))
            server.stdin.flush()
            answer: dict[str, object] = {}
            while answer.get("version") != version:
                length = int(server.stdout.readline().split()[1])
                answer = json.loads(server.stdout.read(2 + length)).get("params", {})
            assert answer["diagnostics"] == []
            yield Path(f"/proc/{server.pid}")


def peak_kilobytes(process: Path) -> int:
    return int((process / "status").read_text().split("VmHWM:")[1].split()[0])


def check_memory() -> str | None:
    texts = ("".join(FUNCTION % (i, 100 * edit + i) for i in range(50)) for edit in range(1000))
    peaks = [peak_kilobytes(process) for process in after_each([{"text": text}] for text in texts)]
    growth = peaks[-1] - peaks[100]
    return f"memory grew by {growth} kB" if growth > ALLOWED_KILOBYTES else None


def replacement(line: int, width: int, text: str) -> object:
    start, end = {"line": line, "character": 0}, {"line": line, "character": width}
    return {"range": {"start": start, "end": end}, "text": text}


def check_batches() -> None:
    """Each line is an error until its edit, and each edit adds a line."""
    broken = {"text": "?\n" * LINES}
    forward = [replacement(2 * line, 1, "\n") for line in range(LINES)]
    backward = [replacement(line, 1, "\n") for line in reversed(range(LINES))]
    list(after_each([[broken, *forward], [broken, *backward]]))


sys.exit({"memory": check_memory, "batches": check_batches}[sys.argv[1]]())
