#!/usr/bin/env python3
"""Prints an ASCII file as the server's code action leaves it."""

import json
import subprocess
import sys
from pathlib import Path

from lsp_session import frame

text = Path(sys.argv[1]).read_bytes().decode()
document = {"uri": "file:///in.mlir", "version": 1, "text": text}
start = {"line": 0, "character": 0}
action = {"textDocument": document, "range": {"start": start, "end": start}, "context": {}}
messages = [
    {"id": 1, "method": "initialize", "params": {}},
    {"method": "textDocument/didOpen", "params": {"textDocument": document}},
    {"id": 2, "method": "textDocument/codeAction", "params": action},
]
sent = b"".join(frame(json.dumps({"jsonrpc": "2.0", **message})) for message in messages)
answers = subprocess.run(["infimum", "lsp"], input=sent, stdout=subprocess.PIPE, check=False).stdout
bodies = [json.loads(part.split(b"\r\n\r\n")[1]) for part in answers.split(b"Content-Length")[1:]]
(found,) = next(body for body in bodies if body.get("id") == 2)["result"]
lines = text.splitlines(keepends=True)
for edit in reversed(found["edit"]["changes"][document["uri"]]):
    first, last = (
        len("".join(lines[: place["line"]])) + place["character"]
        for place in (edit["range"]["start"], edit["range"]["end"])
    )
    text = text[:first] + edit["newText"] + text[last:]
sys.stdout.buffer.write(text.encode())
