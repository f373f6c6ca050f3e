#!/usr/bin/env python3
"""lsp_session.py SCRIPT COMMAND...: plays a script to a server, and prints what comes back.

The script's lines that start with one of these words are its steps:
  ASK: METHOD [PARAMS]    a request, numbered from 1
  TELL: METHOD [PARAMS]   a notification
  OPEN: NAME              opens Inputs/NAME, which later steps are about
  BODY: TEXT              a message with just that body
  RAW: TEXT               bytes with no frame, and Python's escapes
In PARAMS and in the output, LINE:CHARACTER is a position, and two joined by `-` are a range.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path


def frame(body: str) -> bytes:
    return b"Content-Length: %d\r\n\r\n%s" % (len(body.encode()), body.encode())


def expand(params: str) -> str:
    params = re.sub(r"(\d+:\d+)-(\d+:\d+)", r'{"start": \1, "end": \2}', params)
    return re.sub(r"(\d+):(\d+)", r'{"line": \1, "character": \2}', params)


def abbreviate(text: str) -> str:
    text = re.sub(r'\{"line": (\d+), "character": (\d+)\}', r"\1:\2", text)
    return re.sub(r'\{"start": (\d+:\d+), "end": (\d+:\d+)\}', r"\1-\2", text)


def messages(script: Path) -> Iterator[bytes]:
    uri, count = "", 0
    for word, rest in re.findall(r"(?m)^(ASK|TELL|OPEN|BODY|RAW): (.*)", script.read_text()):
        if word in ("BODY", "RAW"):
            yield frame(rest) if word == "BODY" else rest.encode().decode("unicode_escape").encode()
            continue
        method, _, given = rest.partition(" ")
        if word == "OPEN":
            path = script.resolve().parent / "Inputs" / rest
            method, uri = "textDocument/didOpen", path.as_uri()
            params = {"textDocument": {"uri": uri, "version": 1, "text": path.read_text()}}
        else:
            given = expand(given or "{}").replace("URI", json.dumps(uri))
            params = {"textDocument": {"uri": uri, "version": 2}, **json.loads(given)}
        count += word == "ASK"
        number = {"id": count} if word == "ASK" else {}
        yield frame(json.dumps({"jsonrpc": "2.0", **number, "method": method, "params": params}))


def main() -> int:
    script = Path(sys.argv[1])
    # A file is always ready, so the server studies documents at the same points on every run.
    with tempfile.TemporaryFile() as source:
        source.writelines(messages(script))
        source.seek(0)
        server = subprocess.run(sys.argv[2:], stdin=source, stdout=subprocess.PIPE, check=False)
    rest = server.stdout
    while rest:
        header, rest = rest.split(b"\r\n\r\n", 1)
        length = int(header.removeprefix(b"Content-Length: "))
        message, rest = json.loads(rest[:length]), rest[length:]
        assert message.pop("jsonrpc") == "2.0"
        text = abbreviate(json.dumps(message, ensure_ascii=False))
        print(text.replace((script.resolve().parent / "Inputs").as_uri() + "/", ""))
    return server.returncode


if __name__ == "__main__":
    sys.exit(main())
