"""What is given beside a model: the keywords that all the functions share."""

import os
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, SupportsIndex, TypeAlias

from ._diagnostics import error
from ._files import is_path, read_file
from ._jobs import Setting, encode, integer, setting, string, switches, wrong_kind
from ._sizes import Size
from ._types import Type, is_array, type_text

Path: TypeAlias = str | os.PathLike[str]
Sizes: TypeAlias = Mapping[Any, SupportsIndex] | None
Arguments: TypeAlias = Sequence[Any] | Mapping[Any, Any] | None
Strings: TypeAlias = str | Iterable[str]
Dialects: TypeAlias = Path | Iterable[Path]

LARGEST_SIZE = 2**63 - 1


def listed(given: Any) -> list[Any]:
    """What is no collection stands for a list of it."""
    if given is None:
        return []
    is_one = isinstance(given, str | bytes | bytearray) or not isinstance(given, Iterable)
    return [given] if is_one else list(given)


def dialect_setting(dialect: Any) -> Setting:
    if is_path(dialect):
        return setting("dialect", read_file(dialect), os.fsdecode(dialect))
    if not isinstance(dialect, str):
        raise wrong_kind("a dialect is a path or text", dialect)
    return setting("dialect", encode(dialect), "<dialect>")


def dialect_settings(dialects: Dialects) -> list[Setting]:
    return [dialect_setting(each) for each in listed(dialects)]


def checked_sizes(sizes: Sizes) -> dict[str, int]:
    if not isinstance(sizes, Mapping | None):
        raise wrong_kind("sizes is a mapping from names to integers", sizes)
    checked = {}
    for key, value in (sizes or {}).items():
        name = string("the name of a size", key.tree if isinstance(key, Size) else key)
        checked[name] = integer(f"the size '{name}'", value)
        if not 0 <= checked[name] <= LARGEST_SIZE:
            raise error("argument", f"the size '{name}' cannot be {value}")
    return checked


def checked_key(key: object) -> str | int:
    if isinstance(key, str):
        return key
    position = integer("the position of an argument", key)
    if not 0 <= position <= LARGEST_SIZE:
        raise error("argument", f"no function has an argument {position}")
    return position


def checked_arguments(args: Arguments) -> list[Any] | dict[Any, Any] | None:
    if isinstance(args, str | Type) or is_array(args):
        return [args]
    if isinstance(args, Mapping):
        return {checked_key(key): given for key, given in args.items()}
    if isinstance(args, Set | bytes | bytearray) or not isinstance(args, Iterable | None):
        raise wrong_kind("args is a sequence or a mapping of types", args)
    return None if args is None else list(args)


def argument_setting(key: str | int, given: object) -> Setting:
    kind = "named_argument" if isinstance(key, str) else "argument"
    return setting(kind, type_text(given), str(key))


@dataclass
class Given:
    sizes: dict[str, int]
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
            *(setting("size", str(value), name) for name, value in self.sizes.items()),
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
    return Given(
        checked_sizes(sizes),
        checked_arguments(args),
        [string("an assumption", fact) for fact in listed(assume)],
        None if entry is None else string("entry", entry),
        dialect_settings(dialects),
        strict,
    )
