"""Configures lit. `-Dbuild=DIRECTORY` names the build whose command is tested."""

import os
from pathlib import Path
from typing import Any

import lit.formats

config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

here = Path(__file__).resolve().parent
build = Path(lit_config.params.get("build", "build")).resolve()
if not (build / "infimum").exists():
    lit_config.fatal(f"there is no command in {build}; run make, or name another build")

config.name = "infimum"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(here)
config.test_exec_root = str(build / "tests" / "lit")

tools = [str(build), str(here / "Inputs"), "/usr/lib/llvm-22/bin"]
config.environment["PATH"] = os.pathsep.join([*tools, config.environment["PATH"]])
config.substitutions.append(("%{root}", str(here.parents[1])))
config.substitutions.append(("%{build}", str(build)))

# `not` would take a sanitizer's usual exit status for that of a diagnostic.
config.environment["ASAN_OPTIONS"] = "abort_on_error=1"
config.environment["UBSAN_OPTIONS"] = "abort_on_error=1:print_stacktrace=1"

# A sanitizer reserves terabytes of addresses, and makes frames several times larger.
is_sanitized = b"__asan_init" in (build / "infimum").read_bytes()
confinement = "-s 8192" if is_sanitized else "-v 1000000 -s 512"

if not is_sanitized and "CMAKE_BUILD_TYPE:STRING=Release" in (build / "CMakeCache.txt").read_text():
    confinement += " -t 2"  # seconds of processor time: twice the goal, for slow machines

config.substitutions.append(("%{confinement}", confinement))
