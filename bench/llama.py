"""A Llama in the `torch` dialect, as torch-mlir's importer writes one: llama.py [OPS]

The batch and the length are open. Each op gets constants of its own, and each result with an open
size is bound to the symbols.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

Size = int | str  # a string is "b" or "t"
WIDTH, HEADS, HEAD, HIDDEN, WORDS = 512, 8, 64, 1376, 32000
TOKENS: list[Size] = ["b", "t", WIDTH]
BY_HEAD: list[Size] = ["b", HEADS, "t", HEAD]
TO_END = 2**63 - 1


@dataclass(frozen=True)
class Value:
    name: str
    type: str


Argument = Value | None | bool | int | float | str | Sequence["Argument"]
SIZES = {"b": Value("%batch", "!torch.int"), "t": Value("%length", "!torch.int")}


def tensor_type(sizes: Sequence[Size], dtype: str = "f32") -> str:
    written = ",".join("?" if isinstance(size, str) else str(size) for size in sizes)
    return f"!torch.vtensor<[{written}],{dtype}>"


def listing(values: Sequence[Value]) -> tuple[str, str]:
    return ", ".join(each.name for each in values), ", ".join(each.type for each in values)


@dataclass
class Body:
    lines: list[str] = field(default_factory=list)

    def define(self, text: str, written: str) -> Value:
        value = Value(f"%{len(self.lines)}", written)
        self.lines.append(f"{value.name} = {text}")
        return value

    def operand(self, argument: Argument) -> Value:
        if isinstance(argument, Value):
            return argument
        if isinstance(argument, str):
            return SIZES[argument]
        if argument is None:
            return self.define("torch.constant.none", "!torch.none")
        if isinstance(argument, int | float):
            sort = type(argument).__name__
            text = f"{argument:e}" if isinstance(argument, float) else str(argument).lower()
            return self.define(f"torch.constant.{sort} {text}", f"!torch.{sort}")
        names, types = listing([self.operand(item) for item in argument])
        written = f"!torch.list<{'vtensor' if 'vtensor' in types else 'int'}>"
        return self.define(f"torch.prim.ListConstruct {names} : ({types}) -> {written}", written)

    def bind(self, value: Value, sizes: Sequence[Size]) -> None:
        used = [name for name in SIZES if name in sizes]
        symbols = ", ".join(f"s{place}" for place in range(len(used)))
        results = ", ".join(f"s{used.index(n)}" if isinstance(n, str) else str(n) for n in sizes)
        self.lines.append(f"torch.bind_symbolic_shape {value.name}, "
                          f"[{', '.join('%' + name for name in used)}], "
                          f"affine_map<()[{symbols}] -> ({results})> : {value.type}")

    def aten(self, name: str, sizes: Sequence[Size], *arguments: Argument) -> Value:
        names, types = listing([self.operand(argument) for argument in arguments])
        written = tensor_type(sizes)
        result = self.define(f"torch.aten.{name} {names} : {types} -> {written}", written)
        if "?" in written:
            self.bind(result, sizes)
        return result

    def weight(self, *sizes: int) -> Value:
        builtin, written = f"tensor<{'x'.join(map(str, sizes))}xf32>", tensor_type(sizes)
        return self.define(
            f"torch.vtensor.literal(dense_resource<__elided__> : {builtin}) : {written}", written)

    def linear(self, x: Value, inputs: int, outputs: int) -> Value:
        return self.aten("linear", ["b", "t", outputs], x, self.weight(outputs, inputs), None)

    def norm(self, x: Value) -> Value:
        rows: list[Size] = ["b", "t", 1]
        squares = self.aten("pow.Tensor_Scalar", TOKENS, x, 2)
        mean = self.aten("mean.dim", rows, squares, [-1], True, None)
        scale = self.aten("rsqrt", rows, self.aten("add.Scalar", rows, mean, 1e-6, 1))
        scaled = self.aten("mul.Tensor", TOKENS, x, scale)
        return self.aten("mul.Tensor", TOKENS, self.weight(WIDTH), scaled)

    def heads(self, x: Value) -> Value:
        projected = self.linear(x, WIDTH, WIDTH)
        split = self.aten("view", ["b", "t", HEADS, HEAD], projected, ["b", "t", -1, HEAD])
        return self.aten("transpose.int", BY_HEAD, split, 1, 2)

    def rotate(self, x: Value, cosines: Value, sines: Value) -> Value:
        half = [*BY_HEAD[:3], HEAD // 2]
        low = self.aten("slice.Tensor", half, x, 3, 0, HEAD // 2, 1)
        high = self.aten("slice.Tensor", half, x, 3, HEAD // 2, TO_END, 1)
        turned = self.aten("cat", BY_HEAD, [self.aten("neg", half, high), low], -1)
        return self.aten("add.Tensor", BY_HEAD, self.aten("mul.Tensor", BY_HEAD, x, cosines),
                         self.aten("mul.Tensor", BY_HEAD, turned, sines), 1)

    def attention(self, x: Value, cosines: Value, sines: Value) -> Value:
        query, key = (self.rotate(self.heads(x), cosines, sines) for _ in range(2))
        mixed = self.aten("scaled_dot_product_attention", BY_HEAD, query, key, self.heads(x), None,
                          0.0, True, 0.125, False)
        gathered = self.aten("transpose.int", ["b", "t", HEADS, HEAD], mixed, 1, 2)
        return self.linear(self.aten("reshape", TOKENS, gathered, ["b", "t", -1]), WIDTH, WIDTH)

    def feed_forward(self, x: Value) -> Value:
        wide: list[Size] = ["b", "t", HIDDEN]
        gate = self.aten("silu", wide, self.linear(x, WIDTH, HIDDEN))
        gated = self.aten("mul.Tensor", wide, gate, self.linear(x, WIDTH, HIDDEN))
        return self.linear(gated, HIDDEN, WIDTH)


def llama(ops: int) -> Iterator[str]:
    """With as many layers as it takes to have that many ops."""
    body, ids = Body(), Value("%ids", tensor_type(["b", "t"], "si64"))
    for name, most in (("b", TO_END), ("t", 4096)):
        body.lines.append(f'%{name} = torch.symbolic_int "{name}" '
                          f"{{min_val = 2, max_val = {most}}} : !torch.int")
    body.bind(ids, ["b", "t"])
    for dim, size in enumerate(SIZES.values()):
        body.lines.append(f"{size.name} = torch.aten.size.int %ids, {body.operand(dim).name} "
                          f": {ids.type}, !torch.int -> !torch.int")
    x = body.aten("embedding", TOKENS, body.weight(WORDS, WIDTH), ids, -1, False, False)
    cosines, sines = (body.aten("slice.Tensor", ["t", HEAD], body.weight(4096, HEAD), 0, 0, "t", 1)
                      for _ in range(2))
    while len(body.lines) < ops:
        x = body.aten("add.Tensor", TOKENS, x, body.attention(body.norm(x), cosines, sines), 1)
        x = body.aten("add.Tensor", TOKENS, x, body.feed_forward(body.norm(x)), 1)
    logits = body.linear(body.norm(x), WIDTH, WORDS)
    yield f"func.func @main(%ids: {ids.type}) -> {logits.type} {{"
    yield from (f"  {line}" for line in body.lines)
    yield f"  return {logits.name} : {logits.type}\n}}"


if __name__ == "__main__":
    print(*llama(int(sys.argv[1]) if sys.argv[1:] else 50_000), sep="\n")
