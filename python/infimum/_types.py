"""Types as the library gives them, and the text of one from a shape and a dtype."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from ._dimensions import dimension_text
from ._jobs import run, setting, string, wrong_kind
from ._sizes import Dimension, read_size

UNKNOWN = "!infimum.unknown"
FLOATS = "4_e2m1fn 6_e2m3fn 6_e3m2fn 8_e3m4 8_e4m3 8_e4m3fn 8_e4m3fnuz 8_e4m3b11fnuz 8_e5m2"
FLOATS += " 8_e5m2fnuz 8_e8m0fnu 16 32 64"
WIDTHS = (2, 4, 8, 16, 32, 64)

# MLIR's element type for each of NumPy's names, and back.
ELEMENTS = {
    "bool": "i1",
    "bfloat16": "bf16",
    "complex32": "complex<f16>",
    "complex64": "complex<f32>",
    "complex128": "complex<f64>",
    **{f"float{form}": "f" + form.replace("_", "").upper() for form in FLOATS.split()},
    **{f"int{width}": f"i{width}" for width in WIDTHS},
    **{f"uint{width}": f"ui{width}" for width in WIDTHS},
}
DTYPES = {element: dtype for dtype, element in ELEMENTS.items()}
DTYPES |= {f"si{width}": f"int{width}" for width in WIDTHS}
ELEMENTS |= {"int": "i64", "float": "f64", "complex": "complex<f64>"}  # Python's own


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Type:
    """An MLIR type, such as `Type("tensor<{b}x4xf32>")`. It is equal to its text."""

    text: str
    kind: str
    """Such as `tensor`, `integer` or `tuple`, or a dialect's name for it: `torch.vtensor`."""
    shape: tuple[Dimension, ...] | None
    """None unless it has a rank. A size that is not known is None."""
    element: Type | None
    encoding: str | None
    """A tensor's encoding, or a memref's layout."""
    members: tuple[Type, ...]
    """Those of a tuple, or the one of a complex type."""
    parameters: Mapping[str, str]
    """Those of a dialect's type, each as the text of an attribute."""

    def __init__(self, text: str) -> None:
        self._take(run("meet", [setting("operand", string("a type", text))]).fields["type"])

    def _take(self, data: dict[str, Any]) -> None:
        vars(self).update(
            data,
            shape=tuple(map(read_size, data["shape"])) if "shape" in data else None,
            element=data["element"] and read_type(data["element"]),
            members=tuple(map(read_type, data["members"])),
            parameters=dict(data["parameters"]),
        )

    @property
    def dtype(self) -> str | None:
        """NumPy's name for its elements, or for itself if it is a scalar."""
        return DTYPES.get((self.element or self).text)

    def __eq__(self, other: object) -> bool:
        return self.text == (other.text if isinstance(other, Type) else other)

    def __hash__(self) -> int:
        return hash(self.text)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Type({json.dumps(self.text)})"


def read_type(data: dict[str, Any]) -> Type:
    type = Type.__new__(Type)
    type._take(data)
    return type


class Array(Protocol):
    @property
    def shape(self) -> Any: ...

    @property
    def dtype(self) -> Any: ...


@dataclass
class Spec:
    """The least that is an Array."""

    shape: Sequence[Any]
    dtype: str


TypeLike: TypeAlias = str | Type | Array


def is_array(given: object) -> bool:
    return not isinstance(given, Type) and hasattr(given, "shape") and hasattr(given, "dtype")


def tensor_text(shape: Any, element: str) -> str:
    sizes = ["*"] if shape is None else map(dimension_text, shape)
    return f"tensor<{'x'.join([*sizes, element])}>"


def has_names(array: Array) -> bool:
    return any(dimension_text(size).startswith("{") for size in array.shape or ())


def type_text(given: object) -> str:
    if isinstance(given, str | Type):
        return str(given)
    if not is_array(given):
        raise wrong_kind("a type is text, or has a shape and a dtype", given)
    shape, dtype = given.shape, given.dtype  # type: ignore[attr-defined]
    if "float0" in str(dtype):  # JAX's tangent of an integer
        return tensor_text(shape, "i1")
    name = getattr(dtype, "name", None) or getattr(dtype, "__name__", None) or str(dtype)
    if name.startswith("key<"):  # JAX's random keys, each of which is a few words
        return tensor_text([*shape, None], "ui32")
    name = name.removeprefix("torch.").rstrip("_")
    return tensor_text(shape, ELEMENTS.get(name, name))
