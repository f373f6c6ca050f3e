"""What is given beside a model: the keywords that all the functions share."""

import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex, TypeAlias

from ._diagnostics import error
from ._files import is_path, read_file
from ._jobs import Setting, encode, setting, switches
from ._types import Type, is_array, type_text

Path: TypeAlias = str | os.PathLike[str]
Sizes: TypeAlias = Mapping[str, SupportsIndex] | None
Arguments: TypeAlias = Sequence[Any] | Mapping[Any, Any] | None
Strings: TypeAlias = str | Iterable[str]
Dialects: TypeAlias = Path | Iterable[Path]

LARGEST_SIZE = 2**63 - 1


def listed(given: Any) -> list[Any]:
    """One string or path stands for a list of it."""
    if given is None:
        return []
    return [given] if isinstance(given, str | os.PathLike) else list(given)


def dialect_settings(dialects: Dialects) -> list[Setting]:
    return [
        setting("dialect", read_file(each), os.fsdecode(each))
        if is_path(each) and not str(each).startswith("dialect ")
        else setting("dialect", encode(each), "<dialect>")
        for each in map(checked_dialect, listed(dialects))
    ]


def checked_dialect(dialect: Any) -> Any:
    if not isinstance(dialect, str | os.PathLike):
        raise TypeError(f"a dialect is a path or text; this is a '{type(dialect).__name__}'")
    return dialect


def size_setting(name: str, value: SupportsIndex) -> Setting:
    number = operator.index(value)
    if not 0 <= number <= LARGEST_SIZE:
        raise error("argument", f"the size '{name}' cannot be {number}")
    return setting("size", str(number), name)


def argument_setting(key: str | SupportsIndex, given: object) -> Setting:
    if isinstance(key, str):
        return setting("named_argument", type_text(given), key)
    position = operator.index(key)
    if not 0 <= position <= LARGEST_SIZE:
        raise error("argument", f"no function has an argument {position}")
    return setting("argument", type_text(given), str(position))


@dataclass
class Given:
    sizes: dict[str, SupportsIndex]
    args: list[Any] | dict[Any, Any] | None
    assume: list[str]
    entry: str | None
    dialects: list[Setting]
    strict: bool

    def says_of_arguments(self) -> bool:
        return bool(self.sizes or self.args or self.assume)

    def settings(self) -> list[Setting]:
        pairs = self.args.items() if isinstance(self.args, dict) else enumerate(self.args or [])
        types = {key: given for key, given in pairs if given is not None}
        return [
            *self.dialects,
            *switches(
                strict=self.strict,
                all_arguments=isinstance(self.args, list) and 0 < len(types) == len(self.args),
                adapt=any(map(is_array, types.values())),
            ),
            *(argument_setting(key, given) for key, given in types.items()),
            *(size_setting(name, value) for name, value in self.sizes.items()),
            *(setting("assume", fact) for fact in self.assume),
            *(setting("entry", name) for name in listed(self.entry)),
        ]


def gather(
    sizes: Sizes,
    args: Arguments,
    assume: Strings,
    entry: str | None,
    dialects: Dialects,
    strict: bool,
) -> Given:
    if isinstance(args, str | Type) or is_array(args):
        args = [args]
    return Given(
        dict(sizes or {}),
        None if args is None else dict(args) if isinstance(args, Mapping) else list(args),
        listed(assume),
        entry,
        dialect_settings(dialects),
        strict,
    )
