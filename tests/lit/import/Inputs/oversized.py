"""oversized.py CASE: writes IRDL or TableGen's records that are far past a definition's limits."""

import json
import sys


def irdl(op_count: int, operand_count: int, constraint: str) -> str:
    operands = ", ".join(f"a{i}: %1" for i in range(operand_count))
    body = f"%0 = irdl.is i8 %1 = {constraint} irdl.operands({operands})"
    ops = "".join(f"irdl.operation @o{i} {{ {body} }}\n" for i in range(op_count))
    return f"irdl.dialect @d {{\n{ops}}}"


def ods(ops: list[dict[str, object]], **others: object) -> str:
    common = {"opDialect": {"def": "D"}, "!superclasses": ["Op"]}
    records = {f"D_O{i}": {"!name": f"D_O{i}", **common, **op} for i, op in enumerate(ops)}
    instances = {"Dialect": ["D"], "Op": list(records)}
    return json.dumps({"!instanceof": instances, "D": {"name": "d"}, **records, **others})


def distant_parent() -> str:
    """The first op names the last, and those between have a format that is refused."""
    child: dict[str, object] = {"opName": "child", "traits": [{"def": "T"}]}
    others: list[dict[str, object]] = [
        {"opName": f"o{i}", "assemblyFormat": "$absent"} for i in range(300)
    ]
    trait = {"!superclasses": ["NativeOpTrait", "NativeTrait"], "trait": "HasParent<O301>::Impl"}
    return ods([child, *others, {"opName": "parent"}], T=trait)


CASES = {
    "operands": lambda: irdl(500, 65, "irdl.any"),
    "one-op": lambda: irdl(1, 30000, "irdl.any"),
    "choices": lambda: irdl(1, 1, f"irdl.any_of({', '.join(['%0'] * 30000)})"),
    "constraints": lambda: irdl(10000, 1, 'irdl.base "!absent.type"'),
    "format": lambda: ods([{"opName": "o", "assemblyFormat": "`,` " * 30000 + "attr-dict"}]),
    "parent": distant_parent,
}

print(CASES[sys.argv[1]]())
