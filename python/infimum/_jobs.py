"""Running a command in the extension module. python/native/job.c reads the settings."""

import json
import operator
import sys
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, SupportsIndex

from . import _native
from ._diagnostics import Diagnostic, Error, ModelWarning, error, read_diagnostic

Setting = tuple[bytes, bytes, bytes]


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def wrong_kind(expected: str, given: object) -> TypeError:
    return TypeError(f"{expected}; this is a '{type(given).__name__}'")


def string(what: str, given: object) -> str:
    if not isinstance(given, str):
        raise wrong_kind(f"{what} is a string", given)
    return given


def integer(what: str, given: object) -> int:
    if not isinstance(given, SupportsIndex):
        raise wrong_kind(f"{what} is an integer", given)
    return operator.index(given)


def setting(key: str, text: str | bytes = "", name: str = "") -> Setting:
    """Bytes may hold anything, but the library would end a string at its first NUL."""
    for each in (name, text):
        if isinstance(each, str) and "\0" in each:
            raise error("argument", f"{each!r} has a NUL character")
    return encode(key), encode(name), encode(text) if isinstance(text, str) else text


def switches(**states: bool) -> list[Setting]:
    return [setting(key) for key, is_on in states.items() if is_on]


@dataclass
class Reply:
    fields: dict[str, Any]
    body: bytes
    diagnostics: list[Diagnostic]

    def has_errors(self) -> bool:
        return any(each.severity == "error" for each in self.diagnostics)

    def warn(self) -> None:
        """Issues the warnings at the line that called into the package."""
        level = 1
        while sys._getframe(level - 1).f_globals.get("__package__") == __package__:
            level += 1
        for each in self.diagnostics:
            if each.severity == "warning":
                warnings.warn(ModelWarning(each), stacklevel=level)


def attempt(command: str, settings: Iterable[Setting]) -> Reply:
    text, body = _native.run(encode(command), tuple(settings))
    fields = json.loads(decode(text))
    if fields.get("has_parts"):
        raise error("argument", f"'{command}' takes one program, and this pass dump has several")
    diagnostics = [read_diagnostic(each) for each in fields["diagnostics"]]
    if dropped := fields["dropped"]:
        counted = "diagnostic is" if dropped == 1 else "diagnostics are"
        diagnostics.append(Diagnostic("note", "limit", f"{dropped} more {counted} not shown"))
    return Reply(fields, body, diagnostics)


def run(command: str, settings: Iterable[Setting]) -> Reply:
    reply = attempt(command, settings)
    if reply.has_errors():
        raise Error(reply.diagnostics)
    return reply
