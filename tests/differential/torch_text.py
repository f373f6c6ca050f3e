"""Writes calls of PyTorch's operators in the `torch` dialect."""

from typing import Any

import torch
from torch_calls import Tensor

# In the order of their numbers.
DTYPES = {
    torch.uint8: "ui8", torch.int8: "si8", torch.int16: "si16", torch.int32: "si32",
    torch.int64: "si64", torch.float16: "f16", torch.float32: "f32", torch.float64: "f64",
    torch.complex32: "complex<f16>", torch.complex64: "complex<f32>",
    torch.complex128: "complex<f64>", torch.bool: "i1", torch.qint8: "!torch.qint8",
    torch.quint8: "!torch.quint8", torch.qint32: "!torch.qint32", torch.bfloat16: "bf16",
}
PLAIN = "!torch.vtensor"
SORTS = {"Tensor": "vtensor", "Optional[Tensor]": "optional<vtensor>"}

Value = tuple[str, str]  # a name and a type


def tensor_type(sizes: Any, dtype: torch.dtype) -> str:
    return f"{PLAIN}<[{','.join(map(str, sizes))}],{DTYPES[dtype]}>"


def exact_type(tensor: Tensor) -> str:
    return tensor_type(tensor.shape, tensor.dtype)


def plain_type(sort: str) -> str:
    """For a type in a schema."""
    if sort.startswith("List["):
        return f"!torch.list<{SORTS.get(sort[5:-1], sort[5:-1])}>"
    return f"!torch.{SORTS.get(sort, sort)}"


class Function:
    def __init__(self) -> None:
        self.arguments: list[Value] = []
        self.lines: list[str] = []

    def argument(self, written: str) -> Value:
        self.arguments.append((f"%arg{len(self.arguments)}", written))
        return self.arguments[-1]

    def op(self, text: str, types: list[str]) -> list[Value]:
        names = [f"%v{len(self.lines)}_{index}" for index in range(len(types))]
        self.lines.append(f"{', '.join(names)} = {text}" if names else text)
        return list(zip(names, types, strict=True))

    def functional(self, head: str, operands: list[Value], types: list[str],
                   marks: str = "{}") -> list[Value]:
        names = marks.format(", ".join(name for name, _ in operands))
        inputs = ", ".join(written for _, written in operands)
        return self.op(f"{head} {names} : ({inputs}) -> ({', '.join(types)})", types)

    def call(self, name: str, operands: list[Value], types: list[str]) -> list[Value]:
        return self.functional(f'torch.operator "{name}"', operands, types, "({})")

    def listed(self, items: list[Value], sort: str) -> Value:
        sort = sort.removeprefix("Optional[")[:-1] if sort.startswith("Optional") else sort
        return self.functional("torch.prim.ListConstruct", items, [plain_type(sort)])[0]

    def unpack(self, items: Value, types: list[str]) -> list[Value]:
        name, written = items
        return self.op(f"torch.prim.ListUnpack {name} : {written} -> {', '.join(types)}", types)

    def constant(self, value: Any) -> Value:
        if isinstance(value, torch.dtype):
            value = list(DTYPES).index(value)
        if value is None:
            return self.op("torch.constant.none", ["!torch.none"])[0]
        if isinstance(value, torch.device):
            return self.op('torch.constant.device "cpu"', ["!torch.Device"])[0]
        sort = type(value).__name__
        text = {"str": f'"{value}"', "bool": str(value).lower()}.get(sort, value)
        if sort == "float" and "e" in repr(value):
            text = f"{value:.17e}"  # MLIR needs a decimal point
        return self.op(f"torch.constant.{sort} {text}", [f"!torch.{sort}"])[0]

    def text(self) -> str:
        signature = ", ".join(f"{name}: {written}" for name, written in self.arguments)
        return "\n".join([f"func.func @main({signature}) {{", *self.lines, "return", "}", ""])
