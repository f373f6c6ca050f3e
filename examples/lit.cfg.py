"""Runs the RUN lines of the examples, as tests/lit runs its own."""

from pathlib import Path
from typing import Any

config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

here = Path(__file__).resolve().parent
lit_config.load_config(config, str(here.parent / "tests" / "lit" / "lit.cfg.py"))

config.name = "examples"
config.suffixes = [".mlir", ".c", ".test"]
config.excludes = ["mlp", "gpt.mlir"]
config.test_source_root = str(here)
config.test_exec_root = str(Path(config.test_exec_root).parent / "examples")
