#!/usr/bin/env python3
"""Writes a program or a definition file that goes far past a limit: extreme.py CASE"""

import sys
from collections.abc import Callable

DEEP = 100_000
VECTOR = "tensor<?xf32>"


def nest(before: str, core: str, after: str, depth: int = DEEP) -> str:
    return before * depth + core + after * depth


def with_type(text: str) -> str:
    return f'%0 = "a.b"() : () -> {text}'


def with_attribute(text: str) -> str:
    return f'"a.b"() {{a = {text}}} : () -> ()'


def aliases(sigil: str, first: str, step: str, count: int) -> str:
    """Each alias is `step`, with the one before it in place of `@`."""
    later = (f"{sigil}a{i + 1} = {step.replace('@', f'{sigil}a{i}')}\n" for i in range(count))
    return f"{sigil}a0 = {first}\n" + "".join(later)


def function(name: str, body: str, kind: str = VECTOR) -> str:
    """The body goes from %x to %y."""
    visibility = "" if name == "main" else "private "
    head = f"func.func {visibility}@{name}(%x: {kind}) -> {kind}"
    return f"{head} {{\n{body}\nreturn %y : {kind}\n}}\n"


def call(result: str, callee: int, argument: str) -> str:
    return f"{result} = func.call @f{callee}({argument}) : ({VECTOR}) -> {VECTOR}\n"


def concatenate(result: str, a: str, b: str) -> str:
    return f"{result} = tensor.concat dim(0) {a}, {b} : ({VECTOR}, {VECTOR}) -> {VECTOR}\n"


def calls(depth: int, body: Callable[[int], str]) -> str:
    """`body` is given the number of the next function."""
    chain = "".join(function(f"f{i}", body(i + 1)) for i in range(depth))
    last = function(f"f{depth}", f"%y = math.absf %x : {VECTOR}")
    return function("main", call("%y", 0, "%x")) + chain + last


def diverging_calls(callee: int) -> str:
    """No two paths through the tree have the same size."""
    return (
        concatenate("%even", "%x", "%x")
        + "%one = tensor.empty() : tensor<1xf32>\n"
        + f"%odd = tensor.concat dim(0) %even, %one : ({VECTOR}, tensor<1xf32>) -> {VECTOR}\n"
        + call("%z", callee, "%even")
        + call("%y", callee, "%odd")
    )


def loops(depth: int, innermost: str = "") -> str:
    """Nested loops, each of which doubles what it carries."""
    text = "%n = arith.constant 1 : index\n" + f"%m = tensor.dim %x, %zero : {VECTOR}\n"
    text = "%zero = arith.constant 0 : index\n" + text + f"%c0 = math.absf %x : {VECTOR}\n"
    for i in range(depth):
        text += f"%r{i} = scf.for %i{i} = %zero to %m step %n iter_args(%c{i + 1} = %c{i})"
        text += f" -> {VECTOR} {{\n"
    text += innermost or concatenate(f"%r{depth}", f"%c{depth}", f"%c{depth}")
    for i in range(depth, 0, -1):
        text += concatenate(f"%d{i}", f"%r{i}", f"%c{i}") + f"scf.yield %d{i} : {VECTOR}\n}}\n"
    return text + f"%y = math.absf %r0 : {VECTOR}"


def calls_in_loops(callee: int) -> str:
    return loops(100, call("%r100", callee, "%c100"))


def arithmetic(step: str, count: int) -> str:
    """A size that is `step` again and again, with the one before it in place of `@`."""
    text = f"%zero = arith.constant 0 : index\n%s0 = tensor.dim %x, %zero : {VECTOR}\n"
    text += '%other = "a.b"() : () -> index\n'
    for i in range(count):
        text += f"%t{i} = arith.addi %s{i}, %other : index\n"
        text += f"%s{i + 1} = {step.replace('@', f'%t{i}').replace('#', f'%s{i}')} : index\n"
    return function("main", text + f"%y = tensor.empty(%s{count}) : {VECTOR}")


def doubling_sizes() -> str:
    steps = "".join(concatenate(f"%v{i + 1}", f"%v{i}", f"%v{i}") for i in range(100))
    return function(
        "main", f"%v0 = math.absf %x : {VECTOR}\n{steps}%y = math.absf %v100 : {VECTOR}"
    )


def rule(clause: str, before: str = "") -> str:
    return f"dialect t\n{before}\nop t.op(x: Shaped) -> (y: Shaped)\n  {clause}\n"


def constraints(step: str, count: int) -> str:
    later = (f"constraint C{i + 1} = {step.replace('@', f'C{i}')}\n" for i in range(count))
    chain = "constraint C0 = Shaped\n" + "".join(later)
    return f"dialect t\n{chain}op t.op(x: C{count}) -> (y: Shaped)\n"


def wide_type_users() -> str:
    """A type just within the limit, which is cheap only if its parts are shared."""
    steps = "".join(f"%v{i + 1} = func.call @f(%v{i}) : (!a10) -> !a10\n" for i in range(20))
    text = aliases("!", VECTOR, "tuple<@, @>", 10) + "func.func private @f(!a10) -> !a10\n"
    return text + f"func.func @main(%v0: !a10) {{\n{steps}return\n}}"


def open_sizes(rank: int, count: int) -> str:
    arguments = ", ".join(f"%a{i}: !t" for i in range(count))
    return f"!t = tensor<{'?x' * rank}f32>\nfunc.func @main({arguments}) {{ return }}"


def wide_callee(width: int) -> str:
    """One op with many results, in a function that is called with 1,000 different sizes."""
    body = f'%r:{width} = "a.b"() : () -> ({", ".join(["tensor<2xi1>"] * width)})\n'
    text = function("f0", body + f"%y = math.absf %x : {VECTOR}")
    for i in range(1000):
        text += f"%e{i} = tensor.empty() : tensor<{i}xf32>\n"
        text += f"%c{i} = tensor.cast %e{i} : tensor<{i}xf32> to {VECTOR}\n"
        text += call(f"%r{i}", 0, f"%c{i}")
    return text


def echoes(count: int) -> str:
    """One mistake, which shows in many places that are far from it."""
    text = f"%v0 = tensor.cast %x : tensor<2xf32> to {VECTOR}\n"
    text += "".join(f"%v{i + 1} = math.absf %v{i} : {VECTOR}\n" for i in range(count))
    text += "".join(
        f"%c{i} = tensor.cast %v{count} : {VECTOR} to tensor<3xf32>\n" for i in range(count)
    )
    return function("main", text + "%y = math.absf %x : tensor<2xf32>", "tensor<2xf32>")


def inferred_tuples() -> str:
    unknown = "!infimum.unknown"
    return f'%t0 = "a.b"() : () -> {VECTOR}\n' + "".join(
        f'%t{i + 1} = "stablehlo.tuple"(%t{i}, %t{i})'
        + f" : ({unknown if i else VECTOR}, {unknown if i else VECTOR}) -> {unknown}\n"
        for i in range(100)
    )


def in_branches(body: str, depth: int = 126) -> str:
    """With the function and the module, these are as many regions as may nest."""
    text = '%c = "a.b"() : () -> i1\n' + nest("scf.if %c {\n", body, "\n}", depth)
    return function("main", text + f"\n%y = math.absf %x : {VECTOR}")


def deepest_parts() -> str:
    """Each kind of nesting, just within its limit."""
    depth = 124
    kind = nest("tuple<", VECTOR, ">", depth)
    attributes = [
        nest("[", "1.0e300", "]", depth),
        nest("{a = ", "1", "}", depth),
        nest("tensor<?xi1, ", "0", ">", depth // 2),
        f"tensor<{{{nest('min(', 'n', ', n)', depth)}}}xf32>",
        f"affine_map<(i)[n] -> ({nest('(', 'i', ' mod n)', depth)})>",
        f"loc({nest('callsite(', 'unknown', ' at unknown)', depth)})",
        f"dense<{nest('[', '1, 2', ']', 256)}> : tensor<{'1x' * 255}2xi8>",
    ]
    text = "\n".join(with_attribute(attribute) for attribute in attributes)
    return in_branches(f"{text}\n{with_type(kind)}\n%1 = arith.select %c, %0, %0 : {kind}")


def affine_tree(depth: int) -> str:
    return f"({affine_tree(depth - 1)} mod {affine_tree(depth - 1)})" if depth else "n"


HUGE = "tensor<1000000x1000000x1000000xi64>"

CASES: dict[str, Callable[[], str]] = {
    "tuples": lambda: with_type(nest("tuple<", "i1", ">")),
    "function-types": lambda: with_type(nest("(() -> ", "i1", ")")),
    "encodings": lambda: with_type(nest("tensor<1xi1, ", "0", ">")),
    "arrays": lambda: with_attribute(nest("[", "", "]")),
    "dictionaries": lambda: with_attribute(nest("{a = ", "1", "}")),
    "elements": lambda: with_attribute(f"dense<{nest('[', '1', ']')}> : tensor<1xi8>"),
    "opaque": lambda: with_attribute("#a.b" + nest("<", "", ">")),
    "locations": lambda: f'"a.b"() : () -> () loc({nest("fused[", "unknown", "]")})',
    "regions": lambda: nest('"a.b"() ({', "", "}) : () -> ()"),
    "modules": lambda: nest("module {", "", "}"),
    "affine-brackets": lambda: with_attribute(f"affine_map<(i) -> ({nest('(', 'i', ')')})>"),
    "affine-signs": lambda: with_attribute(f"affine_map<(i) -> ({nest('-', 'i', '')})>"),
    "affine-terms": lambda: with_attribute(f"affine_map<(i)[n] -> ({nest('', 'i', ' mod n')})>"),
    "size-brackets": lambda: function("main", "", f"tensor<{{{nest('(', 'n', ')')}}}xf32>"),
    "size-product": lambda: function(
        "main", "", f"tensor<{{{'*'.join(f'(a{i} + b{i})' for i in range(64))}}}xf32>"
    ),
    "rank": lambda: with_type(f"tensor<{'1x' * DEEP}i1>"),
    "width": lambda: with_type("i99999999999"),
    "digits": lambda: with_attribute("9" * 1_000_000 + " : i16777215"),
    "dimension": lambda: with_type("tensor<9223372036854775808xi1>"),
    "type-aliases": lambda: aliases("!", "i1", "tuple<@, @>", 100) + with_type("!a100"),
    "function-aliases": lambda: aliases("!", "i1", "(@) -> (@)", 100) + with_type("!a100"),
    "attribute-aliases": lambda: aliases("#", "1", "[@, @]", 100) + with_attribute("#a100"),
    "location-aliases": lambda: aliases("#", 'loc("a")', "loc(callsite(@ at @))", 100)
    + '"a.b"() : () -> () loc(#a100)',
    "quoted-aliases": lambda: aliases("#", "1", "#a.b<@, @>", 100) + with_attribute("#a100"),
    "repeated-aliases": lambda: aliases("#", "1", "[@, @]", 20)
    + (with_attribute("#a20") + "\n") * 1000,
    "repeated-locations": lambda: aliases("#", 'loc("a")', "loc(callsite(@ at @))", 20)
    + "".join(function(f"f{i}", "%y = math.absf %x : i8 loc(#a20)", "i8") for i in range(200)),
    "wide-integers": lambda: with_attribute(f"[{'1 : i16777215, ' * 999}1]"),
    "wide-elements": lambda: with_attribute(f"dense<{list(range(999))}> : tensor<999xi16777215>"),
    "wide-array": lambda: with_attribute(f"array<i16777208: {'1, ' * 999}1>"),
    "affine-parts": lambda: with_attribute(f"affine_map<(i)[n] -> ({affine_tree(12)})>"),
    "deep-aliases": lambda: aliases("!", "i1", "tuple<@>", 1000) + with_type("!a1000"),
    "wide-type": wide_type_users,
    "wide-type-error": lambda: aliases("!", "i1", "tuple<@, @>", 10)
    + function("main", "%y = math.absf %x : !a10", "!a10"),
    "splat": lambda: f"func.func @main() -> {HUGE} {{\n"
    f"%0 = stablehlo.constant dense<7> : {HUGE}\n%1 = stablehlo.add %0, %0 : {HUGE}\n"
    f"%2 = stablehlo.iota dim = 0 : {HUGE}\n%3 = arith.muli %1, %2 : {HUGE}\n"
    f"return %3 : {HUGE}\n}}",
    "doubling-sizes": doubling_sizes,
    "squared-sizes": lambda: arithmetic("arith.muli @, @", 200),
    "divided-sizes": lambda: arithmetic("arith.floordivsi @, #", 100),
    "greatest-sizes": lambda: arithmetic("arith.maxsi @, #", 100),
    "call-tree": lambda: calls(40, lambda f: call("%z", f, "%x") + call("%y", f, "%z")),
    "diverging-call-tree": lambda: calls(40, diverging_calls),
    "call-chain": lambda: calls(5000, lambda f: call("%y", f, "%x")),
    "growing-recursion": lambda: calls(1, lambda _: diverging_calls(0)),
    "loops": lambda: function("main", loops(100)),
    "calls-in-loops": lambda: calls(3, calls_in_loops),
    "cases": lambda: "func.func @main(%i: index) {\nscf.index_switch %i\n"
    + "".join(f"case {label} {{ scf.yield }}\n" for label in range(20_000))
    + "default { scf.yield }\nreturn\n}",
    "switch": lambda: "func.func @main(%i: i32) {\ncf.switch %i : i32, [default: ^end(%i : i32)"
    + "".join(f",\n{label}: ^end(%i : i32)" for label in range(20_000))
    + "]\n^end(%last: i32):\nreturn\n}",
    "branches": lambda: 'func.func @main(%i: tensor<i32>) {\n%0 = "stablehlo.case"(%i) ('
    + ",\n".join(["{ stablehlo.return %i : tensor<i32> }"] * 20_000)
    + ") : (tensor<i32>) -> tensor<i32>\nreturn\n}",
    "broadcasts": lambda: "func.func @main(%0: tensor<?x?x?x?xf32>, %mask: tensor<?x?x?x?xf32>) {\n"
    + "".join(
        f"%{n + 1} = tosa.add %{n}, %mask : (tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>)"
        " -> tensor<?x?x?x?xf32>\n"
        for n in range(2000)
    )
    + "return\n}",
    "open-sizes": lambda: open_sizes(256, 3000),
    "wide-callee": lambda: wide_callee(30_000),
    "echoes": lambda: echoes(20_000),
    "inferred-tuples": inferred_tuples,
    "deepest-parts": deepest_parts,
    "deepest-user": lambda: in_branches(f'%0 = "t.op"(%x) : ({VECTOR}) -> {VECTOR}'),
    "many-errors": lambda: "".join(
        function(f"f{i}", "%y = math.absf %x : i8", "i8") for i in range(200)
    ),
    "rule-user": lambda: function("main", f'%y = "t.op"(%x) : ({VECTOR}) -> {VECTOR}'),
    "rule-users": lambda: "".join(
        function(f"f{i}", f'%y = "t.op"(%x) : ({kind}) -> {kind}', kind)
        for i, kind in enumerate(f"tensor<{size}xf32>" for size in range(200))
    ),
    "rule-required-tree": lambda: rule(
        "require f(60) > 0", "def f(n) = n == 0 ? 1 : f(n - 1) + f(n - 1)"
    ),
    "rule-brackets": lambda: rule(f"verify {nest('(', 'true', ')')}"),
    "rule-negations": lambda: rule(f"verify {nest('not ', 'true', '')}"),
    "rule-terms": lambda: rule(f"verify {nest('', '1', ' + 1')} > 0"),
    "rule-indices": lambda: rule(f"verify {nest('', 'shape(x)', '[0]')} > 0"),
    "rule-recursion": lambda: rule("verify f(1) > 0", "def f(n) = f(n + 1)"),
    "rule-deep-requirement": lambda: rule("require f(size(x, 0)) > 0", "def f(n) = f(n + 1)"),
    "rule-tree": lambda: rule(
        "verify f(60) > 0", "def f(n) = n == 0 ? 1 : f(n - 1) + f(n - 1)"
    ),
    "rule-range": lambda: rule("verify len([i for i in range(1000000000000)]) > 0"),
    "rule-lists": lambda: rule(
        "verify len([[[i for i in range(4000)] for j in range(4000)] for k in range(4000)]) > 0"
    ),
    "rule-groups": lambda: rule(f'syntax "{nest("(", "$x", ")?")}"'),
    "constraint-brackets": lambda: f"dialect t\nop t.op(x: {nest('(', 'tensor', ')')})\n",
    "constraint-chain": lambda: constraints("@ and Shaped", 20_000),
    "constraint-tree": lambda: constraints("@ and @", 100),
}

if __name__ == "__main__":
    print(CASES[sys.argv[1]]())
