"""Errors and warnings: data that prints as the command's diagnostics do."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Diagnostic:
    """An error, a warning, or a note. Without a place, `file` is None and the numbers are 0."""

    severity: Literal["error", "warning", "note"]
    code: str
    message: str
    file: str | None = None
    line: int = 0
    column: int = 0
    width: int = field(default=0, repr=False)
    notes: tuple[Diagnostic, ...] = field(default=(), repr=False)
    text: str = field(default="", repr=False)

    def __str__(self) -> str:
        label = "note" if self.severity == "note" else f"{self.severity}[{self.code}]"
        return self.text.rstrip("\n") or f"infimum: {label}: {self.message}"


def read_diagnostic(data: dict[str, Any]) -> Diagnostic:
    return Diagnostic(**{**data, "notes": tuple(map(read_diagnostic, data["notes"]))})


class Error(Exception):
    """The model cannot be read or cannot run, or what was given does not fit it.

    `diagnostics` has all that the command would print, warnings included.
    """

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def error(code: str, message: str) -> Error:
    return Error([Diagnostic("error", code, message)])


class ModelWarning(UserWarning):
    """A warning of the command's, such as that some ops could not be checked."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        self.diagnostic = diagnostic
        super().__init__(diagnostic)
