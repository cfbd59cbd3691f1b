"""`glsim port`: turn a jm C++ program into Python."""

import argparse
import filecmp
import importlib
import os
from pathlib import Path

from glsim.cli.new import check_program_name
from glsim.support.errors import GlsimError, needing_extra, tell
from glsim.support.saving import save


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", type=Path, metavar="SOURCE", help="a main.cpp, or a project's folder"
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default="game.py",
        metavar="OUT.py",
        help="the program to write (default: game.py)",
    )
    parser.add_argument("--main", metavar="CLASS", help="run this Game2D class, not main()")
    parser.add_argument(
        "--encoding",
        metavar="NAME",
        help="the encoding of the sources and data files, such as cp949",
    )
    parser.add_argument(
        "--data-encoding",
        metavar="NAME",
        help="the encoding of the data files, if it is not that of the sources",
    )
    parser.add_argument("--force", action="store_true", help="replace the program if it exists")


def execute(args: argparse.Namespace) -> int:
    with needing_extra("glsim port", "port", "charset_normalizer"):
        importlib.import_module("charset_normalizer")
    with needing_extra("glsim port", "port", "clang"):
        importlib.import_module("clang.cindex").Index.create()  # The first call loads libclang.
    from glsim.port.compiler import port

    output: Path = args.output
    if output.suffix.lower() != ".py" or os.path.isdir(output):  # noqa: PTH112 - Path's may raise.
        raise GlsimError(f"the output, {output}, must be a Python file. Try -o game.py.")
    check_program_name(output)
    if os.path.lexists(output) and not args.force:
        raise GlsimError(
            f"{output} exists already. Give another name with -o, or --force to replace it."
        )
    result = port(args.source, args.main, args.encoding, args.data_encoding)
    try:
        copies = _copies_needed(result.assets, output.parent, args.force)
        for target, original in copies.items():
            save(target, original.read_bytes(), make_folder=True)
        for name in result.folders:
            (output.parent / name).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise GlsimError(f"cannot copy {error.filename}: {error.strerror}") from None
    save(output, result.text.encode(), make_folder=True)

    for note in result.notes:
        tell(note)
    for target in copies:
        tell(f"copied {target}")
    for name in result.vague_assets:
        tell(
            f"warning: no file was copied for '{name}', since the name is known only at run time."
            f" Put the files that the program opens beside {output.name}."
        )
    for name in result.missing_assets:
        tell(f"warning: the project has no '{name}'. Put it beside {output.name}.")
    for problem in [*result.warnings, *result.problems]:
        tell(str(problem))
    if result.problems:
        tell(f"wrote {output}, where each of these lines is marked NOT PORTED and raises an error")
        return 1
    tell(f"wrote {output}")
    return 0


def _copies_needed(assets: dict[str, Path], folder: Path, force: bool) -> dict[Path, Path]:
    """A file that is there already stays, since it may hold the player's scores."""
    copies = {}
    for name, original in assets.items():
        target = folder / name
        if not target.exists():
            copies[target] = original
        elif not filecmp.cmp(original, target, shallow=False):
            if not force:
                raise GlsimError(
                    f"{target} exists already, and differs from the project's."
                    " Write to another folder, or give --force to use it as it is."
                )
            tell(f"kept {target}, which differs from {original}. Delete it to get a new copy.")
    return copies
