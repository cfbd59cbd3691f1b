"""Compile the modules that glsim/support/compiled.py lists into one binary.

pip runs this as a build hook. After editing one of them, run it yourself to compile again.
"""

import contextlib
import runpy
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Not imported, since importing glsim needs packages that a build does not have.
CORE = runpy.run_path(str(Path(__file__).resolve().parents[1] / "glsim/support/compiled.py"))

_DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # Annotations are for mypy. The .pxd files hold the C types.
    "auto_pickle": False,  # Pickles are the same, compiled or not.
    "autotestdict": False,
}
# Classes that a program can add methods to, as it can to Python's.
_MACROS: Any = [("CYTHON_USE_TYPE_SPECS", "1")]
# No debugging tables, and no fused multiply-add, which would round differently from Python.
_FLAGS = [] if sys.platform == "win32" else ["-O2", "-g0", "-ffp-contract=off"]


def _translate(module: str) -> str:
    """Turn a module's source, copied into the current folder, into C. Return that file."""
    from Cython.Build import cythonize

    source = CORE["source_of"](module).relative_to(CORE["PACKAGE"].parent)
    text = source.read_text("utf-8")
    source.write_text(text.replace("from glsim.support import no_cython as", "import"), "utf-8")
    cythonize(str(source), compiler_directives=_DIRECTIVES, quiet=True)  # type: ignore[no-untyped-call]
    return str(source.with_suffix(".c"))


def compile_core(binary: Path) -> None:
    from setuptools import Distribution, Extension

    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(CORE["PACKAGE"], "glsim", ignore=shutil.ignore_patterns("__pycache__"))
        c_files = [_translate(module) for module in CORE["MODULES"]]
        # Named after one of its modules, because Windows' linker looks for that one's entry point.
        core = Extension("vectors", c_files, define_macros=_MACROS, extra_compile_args=_FLAGS)
        build: Any = Distribution({"ext_modules": [core]}).get_command_obj("build_ext")
        build.ensure_finalized()
        build.run()
        shutil.move(build.get_ext_fullpath("vectors"), binary)


def compile_in_place() -> Path:
    binary: Path = CORE["binary_path"]()
    if not binary.exists():
        for stale in binary.parent.glob("_core_????????" + "".join(binary.suffixes)):
            stale.unlink()
        compile_core(binary)
    return binary


class CompileCore(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        try:
            binary = compile_in_place()
        except Exception as error:  # Each system has its own way of lacking a compiler.
            self.app.display_warning(f"glsim's core stays uncompiled, and slower: {error}")
            return
        if version != "editable":
            build_data["force_include"][str(binary)] = f"glsim/{binary.name}"
            build_data.update(pure_python=False, infer_tag=True)


if __name__ == "__main__":
    print(compile_in_place())
