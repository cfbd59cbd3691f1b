"""Start a program of your own, from a small game or from an example."""

import argparse
import os
import re
import sys
from pathlib import Path

from glsim import examples
from glsim.support.errors import GlsimError, command, tell
from glsim.support.saving import save

# Python looks beside a program first, so a file of one of these names would hide the real module.
_MODULE_NAMES = sys.stdlib_module_names | {
    *("glsim", "av", "cffi", "glcontext", "glfw", "glm", "llvmlite", "miniaudio", "moderngl"),
    *("moderngl_window", "numba", "numpy", "PIL", "pyglet", "pyglm"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.py", help="the program to create")
    parser.add_argument(
        "--from", dest="example", metavar="EXAMPLE", help="copy this example, with its assets"
    )


def execute(args: argparse.Namespace) -> int:
    target: Path = args.file
    check_program_name(target)
    source = examples.STARTER if args.example is None else examples.path_of(args.example)
    if os.path.lexists(target):
        raise GlsimError(f"{target} already exists, and is unchanged. Choose another name.")
    # The program comes last, so that the same command can be tried again after a failure.
    for asset in re.findall(r'"(assets/[^"]+)"', source.read_text(encoding="utf-8")):
        _bring_asset(source.parent / asset, target.parent / asset)
    save(target, source.read_bytes(), make_folder=True)
    shown = str(target) if re.fullmatch(r"[\w./\\:-]+", str(target)) else f'"{target}"'
    tell(f"created {target}. To play it, run  {command(f'run {shown}')}")
    return 0


def check_program_name(target: Path) -> None:
    """Refuse a name that Python could not run, or that would break its imports."""
    if target.suffix.lower() != ".py":
        raise GlsimError(
            f"a program's name ends in .py: try '{target.stem or 'my_game'}.py', not '{target}'."
        )
    if target.stem in _MODULE_NAMES:
        raise GlsimError(
            f"'{target.name}' would hide Python's module '{target.stem}': try 'my_{target.name}'."
        )


def _bring_asset(source: Path, target: Path) -> None:
    if not os.path.isfile(target):  # noqa: PTH113 - Path.is_file() raises for a name too long.
        save(target, source.read_bytes(), make_folder=True)
    elif target.read_bytes() != source.read_bytes():
        tell(f"kept your own {target}, which the program will use in place of the example's")
