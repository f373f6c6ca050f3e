"""Invents definitions that load, each with a program that uses it.

Changing a real definition seldom gives one that still loads and fits its program. These come from
a grammar instead: mostly well typed, so that rules run on, but with any term now and then.
"""

import random
import re
from pathlib import Path

PRELUDE = Path(__file__).resolve().parents[2] / "src/dialects/prelude/functions.inf"
DEEPEST = 5

# `§name` stands for one of that name's choices, which ` ¦ ` or a line break separates. Past DEEPEST
# only the first line of them is used, and it leads to an end.
GRAMMAR = {
    "size": """0 ¦ 1 ¦ 2 ¦ -1 ¦ 300 ¦ 9223372036854775807 ¦ n ¦ dynamic() ¦ fresh()
        rank(§value) ¦ §sizes[§size] ¦ len(§sizes) ¦ §size + §size ¦ §size * §size ¦ value(§value)
        floordiv(§size, §size) ¦ (§fact ? §size : §size) ¦ §value.bits ¦ §any""",
    "sizes": """[] ¦ [2] ¦ [2, 3] ¦ list ¦ shape(a) ¦ shape(r)
        [§size, §size] ¦ shape(§type) ¦ §sizes ++ §sizes ¦ §sizes[1:] ¦ values(§value) ¦ §any
        [§size + i for i in §sizes] ¦ range(§size) ¦ strides(§value)""",
    "value": """a ¦ a ¦ b ¦ r ¦ r ¦ r
        §values[0] ¦ §any""",
    "values": """operands ¦ results ¦ arguments(body) ¦ yields(body) ¦ []
        [§value] ¦ [§value, none] ¦ §values ++ §values ¦ §any""",
    "type": """type(a) ¦ type(r) ¦ element(a) ¦ element(r) ¦ i32 ¦ f32 ¦ index
        `§written` ¦ tensor(§sizes, §type) ¦ vector(§sizes, §type, §sizes) ¦ tuple([§type, §value])
        memref(§sizes, §type, §attribute, §attribute) ¦ memref(§sizes, §type, [§sizes, §size], none)
        with_shape(§type, §sizes) ¦ with_element(§type, §type) ¦ with_encoding(§type, §attribute)
        !t.int(§size) ¦ !t.box(§type) ¦ !t.grid(§sizes, §type) ¦ meet(§type, §type) ¦ complex(§type)
        join(§type, §type) ¦ §any""",
    "attribute": """none ¦ k ¦ "s"
        `§literal` ¦ #t.mark(§size) ¦ encoding(§value) ¦ number(§size, §type) ¦ §any""",
    "any": """none ¦ self ¦ body ¦ k ¦ "s" ¦ a ¦ r ¦ list
        §size ¦ §sizes ¦ §type ¦ §values ¦ §attribute ¦ §call ¦ §call ¦ §call ¦ [§any, §any]
        again(§any) ¦ §any.item ¦ §any.meet(§any) ¦ "{§any}" ¦ ops(body)[0] ¦ parent(self)""",
    "fact": """true ¦ n > 0 ¦ compatible(a, r) ¦ type(r) == type(a)
        §size == §size ¦ §size <= §size ¦ shape(§value) == §sizes ¦ shape(r) == §sizes
        type(§value) == §type ¦ type(r) == §type ¦ element(§value) == §type ¦ rank(r) == §size
        compatible(§value, §type) ¦ same_container(§value, §type) ¦ defaults(r, §type)
        r.bits == §size ¦ r.item == §type ¦ §any is (§constraint) ¦ (§fact or §fact) ¦ §any""",
    "item": """verify §fact ¦ verify §fact ¦ require §fact ¦ let _ = §any ¦ runtime { let _ = §any }
        verify §fact else "{§any}" at §any ¦ asserts §fact ¦ computes §value = §sizes ¦ folds §size
        if §fact { verify §fact } ¦ for x in §values { require compatible(x, §type) }
        static t.plain(§values) {n = §size, k = §any, list = §sizes} ¦ traits §trait ¦ constants a
        static t.plain(through(a, "t.cast", §type, []), b) ¦ static t.x(§value, §value) {k = §any}
        static t.plain(operands) body(k, t.yield) ¦ calls f with §values ¦ edges compatible
        edge §from -> §to with §values ¦ edge §from -> §to with §values when §fact
        edge entry -> body with a edge body -> exit ¦ within body { require §fact }""",
    "from": "entry ¦ body",
    "to": "exit ¦ body",
    "trait": """Pure ¦ Cast ¦ Constant ¦ SameTypes ¦ CompatibleTypes ¦ Broadcasts ¦ SameShape
        Symbol ¦ SymbolTable ¦ Isolated ¦ GraphRegions ¦ NoTerminator ¦ Function ¦ Return ¦ Halts
        AllowsTypeRefinement ¦ AllowsTypeRefinement""",
    "loose": "Any ¦ Any ¦ Any ¦ Any ¦ §constraint",
    "constraint": """Any ¦ $T ¦ Shaped ¦ Numeric ¦ !t.int ¦ !t.grid
        tensor<{M}x§constraint> ¦ vector<{M}x§constraint> ¦ memref<*x§constraint> ¦ !t.box<$T>
        !t.grid<{M}x§constraint> ¦ (Shaped of §constraint) ¦ (§constraint or §constraint)
        Rank(rank(a)) ¦ (not §constraint)""",
    "written": """tensor<2xi32> ¦ tensor<?xf32> ¦ tensor<*xf32> ¦ !infimum.unknown ¦ i32 ¦ index
        tensor<?x!infimum.unknown> ¦ tensor<{s}x3xf32> ¦ vector<2xi32> ¦ memref<?x3xf32> ¦ !u.v
        memref<*xf32> ¦ tuple<§written, i1> ¦ !t.int<8> ¦ !t.box<§written> ¦ !t.grid<?xf32>
        !t.grid<*xi32> ¦ tensor<?xf32, #t.mark<4>> ¦ tensor<2x!t.int<8>> ¦ tensor<?xf32, #t.mark<2>>
        memref<?xf32, strided<[?], offset: 2>>""",
    "literal": """1 : i32 ¦ "s" ¦ @f ¦ @f ¦ unit ¦ [1, [2]] ¦ 1.5 : f32 ¦ {bits = 1} ¦ #t.mark<1>
        dense<[1, 2]> : tensor<2xi32> ¦ affine_map<(d0, d1) -> (d0)> ¦ strided<[1]> ¦ §written
        array<f32: 1.0> ¦ array<i64: -9223372036854775807> ¦ #u.v""",
    # What a method has: `self`, `bits`, and perhaps `other`.
    "answer": """self ¦ self ¦ bits ¦ none ¦ true ¦ f32 ¦ [bits] ¦ [0, bits] ¦ [0] ¦ -1 ¦ "t.cast"
        !t.int(bits + 1) ¦ #t.mark(bits + 1) ¦ meet(self, i32) ¦ tensor([2], self) ¦ [][0]""",
    "reply": "§answer ¦ §answer ¦ other ¦ other ¦ meet(self, other)",
    "refinable": "Refinable { def meet(other) = §reply def join(other) = §reply }",
    "int": """verify true ¦ implements §refinable ¦ implements IntegerLike { def width() = bits }
        implements FloatLike { def format() = §answer } ¦ verify §answer ¦ alias "int"
        implements Quantized { def expressed() = §answer def axis_size() = §answer }""",
    "mark": """verify true ¦ implements §refinable ¦ implements Sparsity ¦ implements Typed
        implements Bounds { def bounds() = [bits] def with_bounds(other) = #t.mark(other[0]) }
        implements Bounds { def bounds() = §answer def with_bounds(other) = §reply }
        implements Encoding { def check(other) = §reply }
        implements Synonym { def meaning() = §answer }""",
    "grid": "verify true ¦ verify element is Float ¦ verify 2 not in sizes",
    # The parts of CALL.
    "inputs": """a: Any... ¦ a: Any... ¦ a: Any... ¦ a: Any, b: Any ¦ a: Any..., b: Any
        b: Any, a: Any... ¦ a: Any?, b: Any""",
    "passed": "operands ¦ operands ¦ a ¦ a ¦ [operands[0], operands[1]] ¦ operands[0:2]",
    "callee": """attributes f: symbol ¦ attributes f: symbol ¦ attributes f: symbol_path = @f
        attributes g: symbol = @f, f: symbol ¦ attributes f: symbol, g: [symbol] = [@f]""",
    "beside": """traits Pure ¦ edges compatible ¦ edges compatible ¦ verify len(operands) == 2
        edge entry -> next with operands[1] ¦ edge entry -> bodies with [none] ¦ constants a
        asserts value(operands[0]) > 0 ¦ require compatible(operands[1], results[0])""",
    "vague": "i32 ¦ !infimum.unknown ¦ tensor<*xf32> ¦ tensor<?xf32> ¦ tensor<?x!infimum.unknown>",
    "refinement": "AllowsTypeRefinement ¦ AllowsTypeRefinement ¦ AllowsTypeRefinement ¦ Isolated",
    "token": "`,` ¦ `:` ¦ `(` ¦ `<` ¦ `[` ¦ `->` ¦ `-` ¦ `to` ¦ `up` ¦ `i32` ¦ `true` ¦ `` ¦ `{`",
}

RULE = """dialect t
  cast t.cast
  constant t.constant
def again(x) = [x, x]
type !t.int(bits: i64)
  §int
type !t.box(item: type)
type !t.grid(sizes: shape, element: type)
  implements Shaped { def shape() = sizes def element() = element }
  §grid
attribute #t.mark(bits: i64)
  §mark
op t.cast(a: Any) -> (r: Any)
  traits Cast
op t.constant() -> (r: Any)
  attributes value: Any
  traits Constant
op t.yield(values: Any...)
  traits Terminator
op t.plain(a: Any...) -> (r: Any)
  attributes n: i32?, list: array<i64>?
  regions body
op t.x(a: Any, b: §loose) -> (r: §loose)
  attributes k: Any, n: i64, list: array<i64>, f: symbol = @f
  regions body
  §item
  §item
\0func.func private @f(%a: ¤A) -> ¤A { return %a : ¤A }
func.func @main(%a: ¤A, %b: ¤B) -> ¤R {
  %c = "t.constant"() {value = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "t.x"(¤FIRST, %b) ({
  ^entry(%e: ¤A):
    "t.yield"(%e) : (¤A) -> ()
  }) {k = §literal, n = 2, list = array<i64: 1, 0>} : (¤A, ¤B) -> ¤R
  return %r : ¤R
}
"""

# Calls of a private function that `refine` may specialise: one argument is a known size, and the
# other is finer than its type says. Checking the target `static` audits the regions' arguments.
CALL = """dialect t
op t.call(§inputs) -> (r: Any...)
  §callee
  attributes arg_attrs: [dictionary]?
  regions bodies...
  successors next...
  traits NoTerminator, §refinement¤TERMINATOR
  calls f with §passed
  §beside
\0func.func private @f(%n: index, %x: tensor<?xf32>) -> tensor<?xf32> {
  %e = tensor.empty(%n) : tensor<?xf32>
  return %e : tensor<?xf32>
}
func.func @main(%x: tensor<4xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %zero = arith.constant 0 : index
  %n = tensor.dim %x, %zero : tensor<4xf32>
  %loose = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %other = func.call @f(%n, %y) : (index, tensor<?xf32>) -> tensor<?xf32>
  %r = "t.call"(%n, %loose)¤SUCCESSOR <{f = @f}> ¤REGION : (index, tensor<?xf32>) -> tensor<?xf32>
¤LABEL
  return %r : tensor<?xf32>
}
"""

# An attribute's constraint, and values that meet it.
ATTRIBUTES = {
    "i64": ["1", "-1"],
    "i64 = 1": ["1", "2"],
    "f32": ["1.0 : f32"],
    "bool": ["true"],
    "unit": ["unit"],
    "string": ['"s"'],
    "symbol": ["@f"],
    "symbol_name": ['"f"'],
    "type": ["i32", "() -> i32", "!u.v"],
    "array<i64>": ["array<i64>", "array<i64: 1, 2>"],
    "[i64]": ["[]", "[1]"],
    "dictionary": ["{}", "{a}"],
    "Way": ["0 : i32", "1 : i32"],
    "Bits": ["0 : i32", "3 : i32"],
    "#t.way": ["#t<way up>"],
    "Any": ["1", '"s"', "{a}", "unit", "#u.v", "i32", "dense<1> : tensor<i32>"],
}


class Inventor:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.functions = re.findall(r"(?m)^(?:extern )?def (\w+)\((.*?)\)", PRELUDE.read_text())

    def choose(self, name: str, depth: int) -> str:
        if name == "call":
            function, parameters = self.random.choice(self.functions)
            return f"{function}({re.sub(r'[a-z_.]+', '§any', parameters)})"
        lines = GRAMMAR[name].split("\n")
        line = lines[0] if self.random.randrange(DEEPEST) < depth - 1 else " ¦ ".join(lines)
        return self.random.choice(line.split(" ¦ ")).strip()

    def expand(self, text: str, depth: int = 0) -> str:
        return re.sub(
            r"§(\w+)", lambda name: self.expand(self.choose(name[1], depth), depth + 1), text
        )

    def rule(self) -> str:
        first = self.random.choice(["%a", "%a", "%c"])
        a = "tensor<2xi32>" if first == "%c" else self.expand("§written")
        b, r = (self.random.choice([a, "!infimum.unknown", self.expand("§written")]) for _ in "br")
        parts = {"FIRST": first, "A": a, "B": b, "R": r}
        return re.sub(r"¤([A-Z]+)", lambda name: parts[name[1]], self.expand(RULE))

    def call(self) -> str:
        branches, holds = self.random.randrange(3) == 0, self.random.randrange(2)
        parts = {
            "TERMINATOR": ", Terminator" * branches,
            "SUCCESSOR": "[^next]" * branches,
            "LABEL": "^next(%z: tensor<?xf32>):" * branches,
            "REGION": self.expand("({ ^entry(%e: §vague): })") * holds,
        }
        return re.sub(r"¤([A-Z]+)", lambda name: parts[name[1]], self.expand(CALL))

    def elements(self, optional: list[str], required: list[str]) -> str:
        """A format with each of the elements, some in groups, and literals between them."""
        forms = ["{}", "{}", "({}^)?", "(§token {}^)?", "oilist(§token {})"]
        elements = required + [self.random.choice(forms).format(each) for each in optional]
        elements += ["§token"] * self.random.randrange(3)
        self.random.shuffle(elements)
        return self.expand(" ".join(elements))

    def format(self) -> str:
        optional: list[str] = []
        required = [self.random.choice(["attr-dict", "attr-dict-with-keyword"])]
        declared, given = [], ["u.note"] * self.random.randrange(2)
        for name in "km":
            constraint = self.random.choice(list(ATTRIBUTES))
            is_optional = "=" not in constraint and self.random.randrange(2)
            declared.append(f"{name}: {constraint}{'?' * is_optional}")
            is_bare = "[i64]" in constraint and self.random.randrange(2)
            element = f"bare(${name})" if is_bare else f"${name}"
            (optional if is_optional or "=" in constraint else required).append(element)
            if not is_optional or self.random.randrange(2):
                given.append(f"{name} = {self.random.choice(ATTRIBUTES[constraint])}")
        optional += ["$rest", "type($r)", "$bodies"]
        required += ["$a", *["type($a)"] * self.random.randrange(2)]
        rest, results, bodies = (self.random.randrange(3) for _ in range(3))
        written = self.random.choice(ATTRIBUTES["type"])
        op = (
            f'"t.x"({", ".join(["%a"] * (1 + rest))}) '
            + f"({', '.join(['{}'] * bodies)}) " * (bodies > 0)
            + f"{{{', '.join(given)}}} : ({', '.join([written] * (1 + rest))})"
            + f" -> ({', '.join([written] * results)})"
        )
        after = self.random.choice(["", '"u.next"() : () -> ()', '%n = "u.next"() : () -> i1'])
        return f"""dialect t
enum Way {{ up, down }}
flags Bits {{ a = 1, b = 2 }}
attribute #t.way(value: Way)
  syntax "$value"
op t.x(a: Any, rest: Any...) -> (r: Any...)
  attributes {", ".join(declared)}
  regions bodies...
  syntax "{self.elements(optional, required)}"
\0func.func @main(%a: {written}) {{
  {op}
  {after}
  return
}}
"""


def invent(seed: int) -> bytes:
    inventor = Inventor(seed)
    if seed % 8 == 1:
        return inventor.call().encode()
    return (inventor.rule() if seed % 4 else inventor.format()).encode()
