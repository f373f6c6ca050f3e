"""Fails if the server's peak memory depends on how many edits it has seen."""

import json
import os
import subprocess
import sys

FUNCTION = "func.func private @f%d(tensor<%dxf32>)\n"
ALLOWED_KILOBYTES = 1024


def frame(method: str, params: object, number: int | None = None) -> bytes:
    message = {"method": method, "params": params, **({"id": number} if number else {})}
    body = json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def peak_kilobytes(edits: int) -> int:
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
        for edit in range(1, edits + 1):
            text = "".join(FUNCTION % (i, 100 * edit + i) for i in range(50))
            change = {
                "textDocument": {**document, "version": edit},
                "contentChanges": [{"text": text}],
            }
            server.stdin.write(frame("textDocument/didChange", change))
            server.stdin.flush()
            while True:
                length = int(server.stdout.readline().split()[1])
                answer = json.loads(server.stdout.read(2 + length))
                if answer.get("params", {}).get("version") == edit:
                    break
        with open(f"/proc/{server.pid}/status") as status:
            return next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))


growth = peak_kilobytes(1000) - peak_kilobytes(100)
sys.exit(f"memory grew by {growth} kB" if growth > ALLOWED_KILOBYTES else 0)
