"""Compares `summary`'s multiply-adds with PyTorch's FlopCounterMode: run_flops.py INFIMUM

Each model is exported once with open sizes, and written in the `torch` dialect and as ONNX. Both
formulas must then give half of PyTorch's count of a real run, at two choices of sizes.
"""

import argparse
import json
import operator
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import torch
import torchvision
import transformers
from torch import nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.flop_counter import FlopCounterMode
from torch_text import DTYPES, PLAIN, Function, Value, plain_type, tensor_type

Sizes = dict[str, int]


class Case(NamedTuple):
    build: Callable[[], nn.Module]
    shape: list[str | int]
    dtype: torch.dtype
    points: list[Sizes]

    def input(self, sizes: Sizes) -> torch.Tensor:
        return torch.ones([sizes.get(size, size) for size in self.shape], dtype=self.dtype)


class FirstOutput(nn.Module):
    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor) -> Any:
        return self.model(ids)[0]


class UNet(nn.Module):
    """With depthwise, dilated and transposed convolutions."""

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.Sequential(nn.Conv2d(3, 8, 3, padding=1), nn.ReLU())
        self.inner = nn.Sequential(
            nn.MaxPool2d(2), nn.Conv2d(8, 8, 3, padding=2, dilation=2, groups=8),
            nn.Conv2d(8, 16, 1), nn.ConvTranspose2d(16, 8, 2, stride=2, groups=2))
        self.out = nn.Conv2d(16, 2, 3)

    def forward(self, image: torch.Tensor) -> Any:
        skipped = self.down(image)
        return self.out(torch.cat([skipped, self.inner(skipped)], 1))


TINY = {"num_hidden_layers": 2, "hidden_size": 32, "num_attention_heads": 4,
        "intermediate_size": 48, "vocab_size": 99}
PICTURES = [{"b": 2, "h": 64, "w": 96}, {"b": 3, "h": 102, "w": 70}]
TEXTS = [{"b": 2, "t": 7}, {"b": 3, "t": 20}]
CASES = {
    "resnet18": Case(torchvision.models.resnet18, ["b", 3, "h", "w"], torch.float32, PICTURES),
    "unet": Case(UNet, ["b", 3, 64, 48], torch.float32, [{"b": 2}, {"b": 5}]),
    "vit": Case(lambda: torchvision.models.VisionTransformer(32, 8, 2, 4, 32, 48),
                ["b", 3, 32, 32], torch.float32, [{"b": 2}, {"b": 5}]),
    "bert": Case(lambda: FirstOutput(transformers.BertModel(
        transformers.BertConfig(**TINY), add_pooling_layer=False)), ["b", "t"], torch.int64, TEXTS),
    "llama": Case(lambda: FirstOutput(transformers.LlamaForCausalLM(transformers.LlamaConfig(
        **TINY, num_key_value_heads=2, use_cache=False))), ["b", "t"], torch.int64, TEXTS),
}

# ---- The `torch` dialect. Only weights and the input have their types, so all else is inferred.

ARITHMETIC = {operator.add: "add.int", operator.sub: "sub.int", operator.mul: "mul.int",
              operator.floordiv: "floordiv.int", operator.mod: "remainder.int"}


class Importer(Function):
    def __init__(self) -> None:
        super().__init__()
        self.values: dict[torch.fx.Node, Any] = {}

    def operand(self, given: Any, sort: str) -> Value:
        if isinstance(given, torch.fx.Node):
            return self.values[given]
        if isinstance(given, list | tuple):
            return self.listed([self.operand(item, "int") for item in given], sort)
        if isinstance(given, torch.layout | torch.memory_format):
            return self.constant(None)
        if sort == "Tensor":
            scalar = torch.tensor(given)
            return self.argument(tensor_type([], scalar.dtype))
        return self.constant(float(given) if sort == "float" else given)

    def run(self, node: torch.fx.Node) -> Any:
        if node.target is operator.getitem:
            return self.values[node.args[0]][node.args[1]]
        if node.target in ARITHMETIC:
            operands = [self.operand(given, "int") for given in node.args]
            return self.call(f"torch.aten.{ARITHMETIC[node.target]}", operands, ["!torch.int"])[0]
        schema = node.target._schema
        given = dict(zip([each.name for each in schema.arguments], node.args, strict=False))
        given |= node.kwargs
        operands = [self.operand(given.get(each.name, each.default_value), str(each.type))
                    for each in schema.arguments]
        name = "torch." + str(node.target).removesuffix(".default")
        results = self.call(name, operands, [plain_type(str(each.type)) for each in schema.returns])
        if len(results) == 1 and isinstance(node.meta["val"], list):
            return self.unpack(results[0], [PLAIN] * len(node.meta["val"]))
        return results[0] if len(results) == 1 else results


def torch_dialect(program: torch.export.ExportedProgram, case: Case) -> str:
    importer = Importer()
    sizes = ",".join(f"{{{size}}}" if isinstance(size, str) else str(size) for size in case.shape)
    program.graph.eliminate_dead_code(lambda node: node.op != "call_function")
    for node in program.graph.nodes:
        if node.name in program.graph_signature.user_inputs:
            importer.values[node] = importer.argument(f"{PLAIN}<[{sizes}],{DTYPES[case.dtype]}>")
        elif node.op == "placeholder":
            weight = node.meta["val"]
            importer.values[node] = importer.argument(tensor_type(weight.shape, weight.dtype))
        elif node.op == "call_function":
            importer.values[node] = importer.run(node)
    return importer.text()


# ---- The comparison


def export(case: Case, stem: Path) -> list[int]:
    """Writes both files, and gives PyTorch's counts."""
    model = case.build().eval()
    counts = []
    for sizes in case.points:
        # PyTorch does not count its fused attention for the CPU.
        with sdpa_kernel(SDPBackend.MATH), FlopCounterMode(display=False) as counter:
            model(case.input(sizes))
        counts.append(counter.get_total_flops() // 2)
    names = {d: size for d, size in enumerate(case.shape) if isinstance(size, str)}
    program = torch.export.export(model, (case.input(case.points[0]),),
                                  dynamic_shapes=[dict.fromkeys(names, torch.export.Dim.DYNAMIC)])
    stem.with_suffix(".mlir").write_text(torch_dialect(program.run_decompositions({}), case))
    torch.onnx.export(program, (), stem.with_suffix(".onnx"), dynamic_shapes=[names], verbose=False)
    return counts


def counted(infimum: str, path: Path, points: list[Sizes]) -> list[int | None]:
    run = subprocess.run([infimum, "summary", "--json", path], stdout=subprocess.PIPE, check=False)
    formula = json.loads(run.stdout)["multiply_adds"] if not run.returncode else None
    functions = {"floordiv": operator.floordiv, "mod": operator.mod, "min": min, "max": max}
    return [formula and eval(formula, {"__builtins__": functions}, sizes) for sizes in points]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("infimum")
    parser.add_argument("models", nargs="*", default=CASES, help=", ".join(CASES))
    parser.add_argument("--keep", type=Path, help="a folder for the exported files")
    options = parser.parse_args()
    failures = 0
    with tempfile.TemporaryDirectory() as temporary:
        for name in options.models:
            stem = Path(options.keep or temporary, name)
            wanted = export(CASES[name], stem)
            for path in [stem.with_suffix(".mlir"), stem.with_suffix(".onnx")]:
                got = counted(options.infimum, path, CASES[name].points)
                failures += got != wanted
                print(f"{path.name:14} {got}", "agrees" if got == wanted else f"but {wanted}")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
