"""Random calls of PyTorch's operators, made from their schemas.

Arguments are chosen by their types and names. The sizes of one call come from a pool of at most
three, so that they often fit each other. PyTorch itself says which calls are valid.
"""

import re
from dataclasses import dataclass
from random import Random
from typing import Any

import torch

FLOATS = [torch.float32] * 4 + [torch.float64, torch.float16, torch.bfloat16]
DTYPES = FLOATS + [torch.bool, torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64,
                   torch.int64, torch.complex64, torch.complex128]
INDEX_NAMES = {"index", "indices", "offsets", "repeats"}
MASK_NAMES = {"mask", "condition"}
DIMENSION = re.compile(r"dim|axis|source$|destination|expand\d")
STRINGS = {
    "approximate": ["none", "tanh"],
    "rounding_mode": ["floor", "trunc"],
    "padding": ["same", "valid"],
    "mode": ["constant", "reflect", "replicate", "circular", "reduced", "complete", "r", "nearest"],
    "pad_mode": ["reflect", "constant"],
    "reduce": ["sum", "add", "amax", "multiply", "prod"],
    "indexing": ["ij", "xy"],
    "equation": ["ij,jk", "ij,kj->ik", "...a,...a->...", "ii", "bij->ji",
                 "a...,b", "Ba,aA", "i,i,i"],
    "ord": ["fro"],
    "UPLO": ["L"],
}


@dataclass(frozen=True)
class Tensor:
    """Stands for one, which is made afresh for each run."""

    shape: tuple[int, ...]
    dtype: torch.dtype
    fill: int = 1


def materialize(argument: Any, device: str) -> Any:
    if isinstance(argument, Tensor):
        return torch.full(argument.shape, argument.fill, dtype=argument.dtype, device=device)
    if isinstance(argument, list):
        return [materialize(item, device) for item in argument]
    return argument


class Call:
    """The choices that the arguments of one call share."""

    def __init__(self, random: Random, name: str) -> None:
        self.random = random
        self.name = name
        self.pool = random.choices([1, 2, 2, 3, 3, 4, 5, 6, 8, 9], k=random.randint(1, 3))
        if random.random() < 0.04:
            self.pool.append(0)
        spatial = re.search(r"([123])d(?!et)", name)
        self.spatial = int(spatial[1]) if spatial else random.randint(1, 2)
        is_image = spatial or re.search("convolution|2col|col2|grid_s|pixel", name)
        rank = self.spatial + random.choice([1, 2, 2]) if is_image else random.randint(0, 4)
        self.shape = self.sizes(rank)
        self.dtype = random.choice(random.choice([FLOATS, DTYPES]))

    def sizes(self, count: int) -> tuple[int, ...]:
        return tuple(self.random.choice(self.pool) for _ in range(count))

    def related_shape(self, name: str) -> tuple[int, ...]:
        shape, random = self.shape, self.random
        if "conv" in self.name and name == "weight":
            return self.sizes(2) + tuple(random.randint(1, 3) for _ in range(self.spatial))
        if re.search("weight|bias|running|save", name) and random.random() < 0.7:
            return self.sizes(1)
        return random.choice([
            shape, shape, shape, self.sizes(len(shape)), self.sizes(random.randint(0, 3)),
            shape[:1] + shape[2:], shape[:-2] + shape[:-3:-1],
            tuple(random.choice([1, size]) for size in shape[random.randint(0, len(shape)):]),
        ])

    def tensor(self, name: str, is_first: bool = False) -> Tensor:
        shape = self.shape if is_first else self.related_shape(name)
        if name in MASK_NAMES or (name == "indices" and self.random.random() < 0.15):
            return Tensor(shape, torch.bool)
        if name in INDEX_NAMES or (name == "target" and self.random.random() < 0.4):
            return Tensor(shape, torch.int64, fill=0)
        mixes = self.random.random() < 0.25 and not is_first
        return Tensor(shape, self.random.choice(DTYPES) if mixes else self.dtype)

    def integer(self, name: str) -> int:
        random, rank = self.random, max(len(self.shape), 1)
        if DIMENSION.search(name):
            return random.randint(-rank, rank if random.random() < 0.2 else rank - 1)
        if re.search("stride|dilation|groups?$|step$|kernel|factor", name):
            return random.choice([1, 1, 1, 2, 2, 3])
        if re.search("padding|reduction|mode", name):
            return random.choice([0, 0, 1, 2])
        if name in ("start", "end") and random.random() < 0.2:
            return random.choice([2**63 - 1, -2**63, 2**31]) if "slice" in self.name else -7
        return random.choice([*self.pool, *self.pool, 1, 1, -1, random.randint(-4, 7)])

    def integers(self, name: str) -> list[int]:
        random, rank = self.random, len(self.shape)
        if re.search("kernel|dilation|output_|stride$", name) or "conv" in self.name:
            count = random.choice([self.spatial] * 4 + [1, rank])
        elif name in ("pad", "padding"):
            count = self.spatial * (2 if "pad" in self.name else 1)
        elif name == "normalized_shape":
            return list(self.shape[random.randint(0, rank):])
        elif DIMENSION.search(name):
            return [d - random.choice([0, rank]) for d in random.sample(range(rank), random.choice(
                [rank, random.randint(0, rank)]))]
        else:
            count = random.choice([rank, random.randint(0, 4)])
        return [self.integer(name) for _ in range(count)]

    def argument(self, name: str, sort: str, is_first: bool) -> Any:
        random = self.random
        if optional := re.fullmatch(r"Optional\[(.*)\]", sort):
            is_left_out = re.search("layout|device|pin_|memory_f|generator|norm$|driver|path", name)
            return None if is_left_out or random.random() < 0.5 else self.argument(
                name, optional[1], is_first)
        if sort == "List[int]":
            return self.integers(name)
        if listed := re.fullmatch(r"List\[(.*)\]", sort):
            count = {"bool": 3, "float": self.spatial}.get(listed[1], random.randint(1, 3))
            return [self.argument(name, listed[1], False) for _ in range(count)]
        if sort == "Tensor":
            return self.tensor(name, is_first)
        if "dtype" in name:
            return random.choice([self.dtype, random.choice(DTYPES)])
        if sort == "int":
            return 0 if name == "memory_format" else self.integer(name)
        if sort == "number":
            return random.choice([1, 1, 2, 5, 1.0, 0.5, 2.5, -3])
        if sort == "float":
            return random.choice([0.5, 1.0, 1.3, 2.0] if "scale" in name else [0.0, 0.5, 1.0])
        if sort == "bool":
            return random.random() < 0.5 and name not in ("sparse", "requires_grad")
        if sort == "str":
            return random.choice(STRINGS.get(name, [""]))
        if sort == "Device":
            return torch.device("cpu")
        raise NotImplementedError(sort)


def random_arguments(random: Random, operator: Any) -> list[Any]:
    call = Call(random, operator.name())
    arguments = operator._schema.arguments
    first = next((each for each in arguments if str(each.type) == "Tensor"), None)
    return [call.argument(each.name, str(each.type), each is first) for each in arguments]


def run(operator: Any, arguments: list[Any], device: str = "cpu") -> Any:
    """The results, with a `Tensor` for each tensor; `None` if PyTorch refuses the call."""

    def describe(result: Any) -> Any:
        if isinstance(result, torch.Tensor):
            return Tensor(tuple(result.shape), result.dtype)
        return [describe(item) for item in result] if isinstance(result, list | tuple) else result

    made = zip(operator._schema.arguments, materialize(arguments, device), strict=True)
    try:
        results = describe(operator(**{each.name: argument for each, argument in made}))
    except Exception:
        return None
    count = len(operator._schema.returns)
    return [results] if count == 1 else results if count else []
