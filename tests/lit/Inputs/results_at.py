#!/usr/bin/env python3
"""Reads `infimum shapes --json`, and prints the results of @main at each `b=2,t=5` given."""

import json
import operator
import re
import sys


def type_at(type_text: str, point: str) -> str:
    sizes = {name: int(size) for name, size in re.findall(r"(\w+)=(\d+)", point)}
    names = {"floordiv": operator.floordiv, "mod": operator.mod, **sizes}
    return re.sub(r"\{(.*?)\}", lambda match: str(eval(match[1], names)), type_text)


def main() -> None:
    functions = json.load(sys.stdin)["functions"]
    results = next(
        function["results"] for function in functions if function["name"] == "main"
    )
    for point in sys.argv[1:]:
        print(", ".join(type_at(result, point) for result in results))


if __name__ == "__main__":
    main()
