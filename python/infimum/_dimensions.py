"""The dimensions of other libraries' shapes, in the syntax of sizes.

JAX, PyTorch and ONNX all write a symbolic dimension much as Python writes an expression.
"""

import ast
import re

from ._jobs import wrong_kind
from ._sizes import Size

OPERATORS = {
    ast.Add: "({} + {})",
    ast.Sub: "({} - {})",
    ast.Mult: "({} * {})",
    ast.FloorDiv: "floordiv({}, {})",
    ast.Mod: "mod({}, {})",
}
FUNCTIONS = {name: name for name in ("floordiv", "ceildiv", "mod", "min", "max")}
FUNCTIONS |= {"Mod": "mod", "PythonMod": "mod", "Min": "min", "Max": "max"}  # PyTorch's
HIGHEST_POWER = 64


def quoted(name: str) -> str:
    escaped = re.sub(r'["\\\0-\x1f]', lambda found: f"\\{ord(found[0]):02X}", name)
    return f'"{escaped}"'


def spell(node: ast.expr) -> str:
    """Raises SyntaxError for an expression that is no size."""
    match node:
        case ast.Name(name) | ast.Constant(str(name)):
            return quoted(name)
        case ast.Constant(int(number)):
            return str(int(number))
        case ast.UnaryOp(ast.USub(), operand):
            return f"(0 - {spell(operand)})"
        case ast.BinOp(base, ast.Pow(), ast.Constant(int(power))) if 0 < power <= HIGHEST_POWER:
            return f"({' * '.join([spell(base)] * power)})"
        case ast.BinOp(left, operator, right) if type(operator) in OPERATORS:
            return OPERATORS[type(operator)].format(spell(left), spell(right))
        case ast.Call(ast.Name(name), operands, []) if name in FUNCTIONS:
            return f"{FUNCTIONS[name]}({', '.join(map(spell, operands))})"
    raise SyntaxError


def dimension_text(size: object) -> str:
    """Goes by the text, since asking PyTorch for the integer would fix a symbolic size."""
    text = str(int(size) if isinstance(size, int) else size)
    if isinstance(size, Size):
        return f"{{{text}}}"
    if text in ("None", "-1", "?", ""):
        return "?"
    if text.isascii() and text.isdigit():
        return text
    try:
        expression = ast.Name(text) if text.isidentifier() else parse(text)
        return f"{{{spell(expression)}}}"
    except (SyntaxError, ValueError):
        if not isinstance(size, str):
            raise wrong_kind("a dimension is an integer, a name or None", size) from None
        return f"{{{quoted(text)}}}"


def parse(text: str) -> ast.expr:
    """JAX writes a power as `b^2`."""
    return ast.parse(text.replace("^", "**"), mode="eval").body
