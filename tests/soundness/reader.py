"""Reads MLIR's generic form, laid out as printers do: one op, label or brace to a line."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

Pattern = tuple[int | None, ...] | None
"""The sizes that a type demands, with None for `?`; None if it has no rank."""


class Block(NamedTuple):
    label: str
    arguments: list[str]
    patterns: tuple[Pattern, ...]
    ops: list["Op"]


class Op(NamedTuple):
    name: str
    line: int
    results: tuple[str, ...]
    operands: list[str]
    successors: list[str]
    attributes: str
    patterns: tuple[Pattern, ...]
    regions: list[list[Block]]


HEAD = re.compile(r' *(?:(%[^"]*) = )?"([\w.]+)"\(([^)]*)\)(?:\[([^\]]*)\])?(.*)')
LABEL = re.compile(r" *(\^\w+)(?:\((.*)\))?:")
TYPE = re.compile(r"tensor<[^>]*>|\w+")
Lines = Iterator[tuple[int, str]]


@cache
def pattern_of(type_: str) -> Pattern:
    if not type_.startswith("tensor<") or "*" in type_:
        return None
    sizes = re.findall(r"(\d+|\?)x", type_)
    return tuple(None if size == "?" else int(size) for size in sizes)


@cache
def patterns_of(types: str) -> tuple[Pattern, ...]:
    return tuple(pattern_of(type_) for type_ in TYPE.findall(types))


@cache
def result_names(text: str | None) -> tuple[str, ...]:
    if text and ":" in text:
        name, count = text.split(":")
        return tuple(f"{name}#{i}" for i in range(int(count)))
    return tuple(text.split(", ")) if text else ()


def read_regions(lines: Lines) -> tuple[list[list[Block]], str]:
    """The regions of an op, and the line that closes them."""
    regions: list[list[Block]] = [[]]
    for number, line in lines:
        first = line.lstrip()[:2]
        if first == "})":
            return regions, line
        if first == "},":
            regions.append([])
        elif first[0] == "^" and (label := LABEL.match(line)):
            pairs = [pair.split(": ") for pair in label[2].split(", ")] if label[2] else []
            patterns = tuple(pattern_of(type_) for _, type_ in pairs)
            regions[-1].append(Block(label[1], [name for name, _ in pairs], patterns, []))
        else:
            if not regions[-1]:
                regions[-1].append(Block("", [], (), []))
            regions[-1][-1].ops.append(read_op(number, line, lines))
    raise ValueError("a region is not closed")


def read_op(number: int, line: str, lines: Lines) -> Op:
    head = HEAD.match(line)
    if not head:
        raise ValueError(f"line {number} is not an op: {line}")
    results, name, operands, successors, rest = head.groups()
    regions: list[list[Block]] = []
    if rest.endswith("({"):
        regions, closing = read_regions(lines)
        rest += closing
    attributes, _, signature = rest.rpartition(" : (")
    return Op(
        name,
        number,
        result_names(results),
        operands.split(", ") if operands else [],
        successors.split(", ") if successors else [],
        attributes,
        patterns_of(signature.rpartition(" -> ")[2]),
        regions,
    )


@cache
def integers(attributes: str, name: str) -> tuple[int, ...]:
    """The integers of an attribute that is a number, an array or dense elements."""
    found = re.search(rf"\b{name} = (?:array<i\d+|dense<)?([-\d:, \[\]]*)(true)?", attributes)
    if not found:
        return ()
    if found[2] or not re.search(r"\d", found[1]):
        return (1,) if found[2] else () if "array" in found[0] else (0,)
    return tuple(int(text) for text in re.findall(r"-?\d+", found[1]))


@cache
def word(attributes: str, name: str) -> str:
    """The text of an attribute that is a string, a symbol or a case of an enumeration."""
    found = re.search(rf'\b{name} = (?:["@]|#\w+<\w+ )([^">,}}]*)', attributes)
    return found[1] if found else ""


def read_functions(text: str) -> dict[str, list[Block]]:
    lines = enumerate(text.split("\n"), 1)
    module = next(read_op(number, line, lines) for number, line in lines if "builtin." in line)
    return {word(op.attributes, "sym_name"): op.regions[0] for op in module.regions[0][0].ops}
