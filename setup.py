"""Has CMake build the package's extension module and the command.

CMAKE_ARGS adds options for CMake. INFIMUM_BUILD names a build folder to use as it is configured.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from setuptools import Command, Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent
GIVEN_BUILD = os.environ.get("INFIMUM_BUILD")
SCRATCH = Path(GIVEN_BUILD or "build", "setuptools")


@cache
def built() -> Path:
    folder = Path(GIVEN_BUILD) if GIVEN_BUILD else SCRATCH / "cmake"
    if not shutil.which("cmake"):
        sys.exit("Building Infimum needs CMake: see the `build` line of scripts/packages.txt.")
    options = [f"-DINFIMUM_PYTHON={sys.executable}"]
    if not GIVEN_BUILD:
        options += ["-DINFIMUM_TRAIN=OFF", *(["-GNinja"] if shutil.which("ninja") else [])]
    options += shlex.split(os.environ.get("CMAKE_ARGS", ""))
    subprocess.run(["cmake", "-S", str(ROOT), "-B", str(folder), *options], check=True)
    targets = ["--target", "infimum", "infimum_python", "--parallel", str(os.cpu_count() or 1)]
    subprocess.run(["cmake", "--build", str(folder), *targets], check=True)
    return folder


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


class BuildExtension(build_ext):  # type: ignore[misc, unused-ignore]
    def build_extension(self, ext: Extension) -> None:
        copy(built() / "python/infimum/_native.abi3.so", Path(self.get_ext_fullpath(ext.name)))


class BuildCommand(Command):  # type: ignore[misc, unused-ignore]
    """The command is installed as it is, so that it starts without Python."""

    def initialize_options(self) -> None:
        self.build_dir = ""

    def finalize_options(self) -> None:
        self.build_dir = self.get_finalized_command("build").build_scripts

    def get_source_files(self) -> list[str]:
        return []

    def run(self) -> None:
        copy(built() / "infimum", Path(self.build_dir, "infimum"))


setup(
    version=re.findall(r"project\(infimum VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    package_dir={"": "python"},
    packages=["infimum"],
    package_data={"infimum": ["py.typed", "*.pyi"]},
    ext_modules=[Extension("infimum._native", [], py_limited_api=True)],
    scripts=["infimum"],
    cmdclass={"build_ext": BuildExtension, "build_scripts": BuildCommand},
    options={"build": {"build_base": str(SCRATCH)}, "bdist_wheel": {"py_limited_api": "cp310"}},
)
