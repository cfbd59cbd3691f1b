"""List the examples by chapter."""

import argparse

from glsim import examples
from glsim.support.errors import command


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Run one with 'glsim run NAME'; copy one with 'glsim new FILE.py --from NAME'."


def execute(args: argparse.Namespace) -> int:
    width = max(map(len, examples.names()))
    for title, names in examples.by_chapter().items():
        print(title)
        for name in names:
            print(f"  {name:{width}}  {examples.lesson_of(name)}")
        print()
    print("Run one:  ", command("run NAME"))
    print("Copy one: ", command("new my_game.py --from NAME"))
    return 0
