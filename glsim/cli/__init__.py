"""The `glsim` command."""

import argparse
import importlib
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from glsim.support import compiled
from glsim.support.errors import GlsimError, command, did_you_mean, tell

# Each is a module here, with add_arguments(parser) and execute(args).
_COMMANDS = {
    "run": "run an example or a .py file",
    "examples": "list the examples",
    "new": "start a program of your own",
    "port": "turn a jm C++ program into Python",
    "compile": "make glsim faster on a machine with no C compiler",
    "check": "test this machine's graphics, for a bug report",
}


class _Parser(argparse.ArgumentParser):
    """Reports a mistake in one line, without the whole usage."""

    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break when a later option shares it.
        super().__init__(allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"glsim: {message} (see {self.prog} --help)\n")


class _Version(argparse.Action):
    """--version, which looks the version up only when it is asked for."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # Slow to import.

        print(f"glsim {version('glsim')} ({compiled.describe()})")
        parser.exit()


def _parser(chosen: str) -> _Parser:
    parser = _Parser(
        prog="glsim",
        description="The jm Game2D framework in Python. With no command, it runs two_balls, "
        "and takes the options of run.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=summary)
        if name == chosen:
            module = importlib.import_module(f"{__name__}.{name}")
            module.add_arguments(subparser)
            subparser.set_defaults(execute=module.execute)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    welcome = not words
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["run", "two_balls", *words]
    parser = _parser(words[0])
    if not words[0].startswith("-") and words[0] not in _COMMANDS:
        hint = did_you_mean(words[0], _COMMANDS) or f" To run it: {command('run')} {words[0]}"
        parser.error(f"there is no command '{words[0]}'.{hint}")
    args = parser.parse_args(words, argparse.Namespace(welcome=welcome))
    try:
        return int(args.execute(args))
    except GlsimError as error:
        tell(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
