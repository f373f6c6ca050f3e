"""A model as the library reads it, and the way back to the kind of object that it was."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._answers import Function
from ._diagnostics import error
from ._given import Given
from ._jobs import Setting, decode, run, setting

PADDING = bytes(_native.PADDING)


@dataclass
class Model:
    name: str
    padded: bytes
    restore: Callable[[bytes, str], Any]
    """Takes the refined program, and the name of its format."""
    switches: list[Setting] = field(default_factory=list)

    def settings(self, given: Given) -> list[Setting]:
        return [*given.settings(), setting("program", self.padded, self.name), *self.switches]

    def as_called(self, function: Function) -> Function:
        """The signature as its callers see it."""
        return function

    def refine(self, given: Given, choices: list[Setting], platform: str | None) -> Any:
        if platform is not None:
            raise error("argument", "only a JAX export has platforms to choose from")
        reply = run("refine", self.settings(given) + choices)
        reply.warn()
        return self.restore(reply.body, reply.fields["format"])


def text_or_bytes(program: bytes, format: str) -> str | bytes:
    return decode(program) if format == "text" else program
