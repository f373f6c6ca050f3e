"""Reading the calling convention of a serialized JAX export, which is a FlatBuffers buffer."""

from __future__ import annotations

import struct
from dataclasses import dataclass

from ._convention import Convention
from ._types import UNKNOWN, Spec

# The numbers of the fields that are read: those of an export, and those of an aval.
IN_AVALS, PLATFORMS, ORDERED_EFFECTS, MODULE, KEPT_VAR_IDX = 3, 9, 10, 13, 15
SHAPE, DTYPE = 1, 2

# In the order of their numbers.
DTYPES = """bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64 complex64
complex128 bfloat16 int4 uint4 float8_e4m3b11fnuz float8_e4m3fn float8_e4m3fnuz float8_e5m2
float8_e5m2fnuz float0 float8_e4m3 float8_e3m4 float8_e8m0fnu float4_e2m1fn key<fry> key<rbg>
key<urbg>""".split()


@dataclass
class Place:
    """A position in a buffer. Reading outside it raises struct.error."""

    buffer: memoryview
    offset: int

    def moved(self, distance: int) -> Place:
        return Place(self.buffer, self.offset + distance)

    def number(self, code: str) -> int:
        if self.offset < 0:
            raise struct.error("the place is before the buffer")
        return int(struct.unpack_from(f"<{code}", self.buffer, self.offset)[0])

    def target(self) -> Place:
        return self.moved(self.number("I"))

    def field(self, number: int) -> Place | None:
        """Of the table that is here. None if it has its default."""
        layout, entry = self.moved(-self.number("i")), 4 + 2 * number
        distance = layout.moved(entry).number("H") if entry < layout.number("H") else 0
        return self.moved(distance) if distance else None

    def contents(self, item_size: int = 1) -> memoryview:
        """Of the vector or string that is here."""
        start = self.offset + 4
        end = start + item_size * self.number("I")
        if end > len(self.buffer):
            raise struct.error("the vector is cut short")
        return self.buffer[start:end]

    def vector(self, field: int, item_size: int) -> memoryview:
        place = self.field(field)
        return place.target().contents(item_size) if place else self.buffer[:0]

    def children(self, field: int) -> list[Place]:
        """The tables or strings in a vector."""
        place, end = self.field(field), 4 + len(self.vector(field, 4))
        return [place.target().moved(at).target() for at in range(4, end, 4)] if place else []


def read_aval(table: Place) -> Spec:
    shape = [str(size.contents(), "utf-8", "replace") for size in table.children(SHAPE)]
    place = table.field(DTYPE)
    number = place.number("B") if place else 0
    return Spec(shape, DTYPES[number] if number < len(DTYPES) else UNKNOWN)


def read_serialized(buffer: memoryview) -> tuple[memoryview, Convention] | None:
    """The program and its convention; None unless this is what `Exported.serialize()` gives."""
    try:
        root = Place(buffer, 0).target()
        artifact = root.vector(MODULE, 1)
        if bytes(artifact[:4]) != b"ML\xefR":
            return None
        return artifact, Convention(
            len(root.children(PLATFORMS)),
            len(root.children(ORDERED_EFFECTS)),
            [read_aval(each) for each in root.children(IN_AVALS)],
            [index for (index,) in struct.iter_unpack("<H", root.vector(KEPT_VAR_IDX, 2))],
        )
    except struct.error:
        return None
