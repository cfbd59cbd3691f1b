"""Turning the core's modules into C, for whichever compiler builds the binary.

It imports nothing of glsim: pip runs it before glsim's dependencies are installed.
"""

import contextlib
import shutil
from pathlib import Path

# Classes that a program can add methods to, as it can to Python's.
MACROS = {"CYTHON_USE_TYPE_SPECS": "1"}
# For gcc and clang: no debugging tables, shorter calls into Python, and no fused multiply-add,
# which would round differently from Python.
FLAGS = ["-O2", "-g0", "-fno-plt", "-ffp-contract=off"]

_DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # Annotations are for mypy. The .pxd files hold the C types.
    "auto_pickle": False,  # Pickles are the same, compiled or not.
    "autotestdict": False,
}


def copy_package(package: Path, folder: Path) -> None:
    """Make `folder`/glsim, so that a build leaves nothing in the real package."""
    ignored = shutil.ignore_patterns("__pycache__", "_core_*")
    shutil.copytree(package, folder / "glsim", ignore=ignored)


def translate_to_c(module: str, folder: Path) -> str:
    """Translate a module of the copy in `folder`. Return the C file's path from there."""
    from Cython.Build import cythonize

    source = Path("glsim", *module.split(".")).with_suffix(".py")
    with contextlib.chdir(folder):
        text = source.read_text("utf-8")
        text = text.replace("from glsim.support import no_cython as", "import")
        source.write_text(text, "utf-8")
        cythonize(str(source), compiler_directives=_DIRECTIVES, quiet=True)  # type: ignore[no-untyped-call]
    return str(source.with_suffix(".c"))


def remove_outdated(binary: Path) -> None:
    """Delete the binaries that this Python built from other sources."""
    for other in binary.parent.glob("_core_????????" + "".join(binary.suffixes)):
        if other != binary:
            with contextlib.suppress(PermissionError):  # Windows keeps one that a game is using.
                other.unlink()
