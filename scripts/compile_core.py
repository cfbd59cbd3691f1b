"""Compile the modules that glsim/support/compiled.py lists into one binary.

This uses the system's C compiler, where `glsim compile` uses Zig's.
pip runs this as a build hook. After editing one of them, run it yourself to compile again.
"""

import contextlib
import os
import runpy
import shutil
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Not imported, since importing glsim needs packages that a build does not have.
_SUPPORT = Path(__file__).resolve().parents[1] / "glsim" / "support"
CORE = SimpleNamespace(**runpy.run_path(str(_SUPPORT / "compiled.py")))
BUILD = SimpleNamespace(**runpy.run_path(str(_SUPPORT / "core_build.py")))


def compile_core(binary: Path) -> None:
    from setuptools import Distribution, Extension

    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        BUILD.copy_package(CORE.PACKAGE, Path(folder))
        core = Extension(
            "vectors",  # One of its modules, because Windows' linker looks for that entry point.
            [BUILD.translate_to_c(module, Path(folder)) for module in CORE.MODULES],
            define_macros=list(BUILD.MACROS.items()),
            extra_compile_args=[] if sys.platform == "win32" else BUILD.FLAGS,
        )
        build: Any = Distribution({"ext_modules": [core]}).get_command_obj("build_ext")
        build.ensure_finalized()
        build.run()
        # In two steps, so that no program finds half a binary.
        partial = binary.with_stem(f"{binary.stem}.partial-{os.getpid()}")
        shutil.move(build.get_ext_fullpath("vectors"), partial)
        partial.replace(binary)


def compile_in_place() -> Path:
    binary: Path = CORE.binary_path()
    if not binary.exists():
        compile_core(binary)
        BUILD.remove_outdated(binary)
    return binary


class CompileCore(BuildHookInterface):  # type: ignore[type-arg]
    """Puts the binary in the wheel, if this machine can compile it."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        try:
            binary = compile_in_place()
        except Exception as error:  # Each system has its own way of lacking a compiler.
            self.app.display_warning(
                f"glsim's core stays uncompiled until you run {CORE.COMMAND}: {error}"
            )
            return
        if version != "editable":
            build_data["force_include"][str(binary)] = f"glsim/{binary.name}"
            build_data.update(pure_python=False, infer_tag=True)


if __name__ == "__main__":
    print(compile_in_place())
