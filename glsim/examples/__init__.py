"""Programs to run, read and copy: one for each topic of the course."""

import ast
from pathlib import Path

from glsim.support.errors import GlsimError, command, did_you_mean

_FOLDER = Path(__file__).parent
STARTER = _FOLDER / "_starter.py"  # What `glsim new` copies when no example is named.

# A new example needs only its name here, in the order of teaching.
CHAPTERS = {
    "Chapter 1: Drawing and input": "primitives face solar_system walking_figure mouse tank",
    "Chapter 2: Objects": "houses shapes commands tank_with_sound",
    "Chapter 3: Physics": "bouncing_ball two_balls many_balls springs cloth particles billiards",
    "Chapter 4: Pictures": "sprites heat platformer",
    "Beyond the course": (
        "ball_pit gas galton_board merge collision_lab integrators planets double_slit"
    ),
}


def names() -> list[str]:
    """Return the name of every example, without importing any."""
    return sorted(file.stem for file in _FOLDER.glob("[!_]*.py"))


def by_chapter() -> dict[str, list[str]]:
    """Return the examples' names under each chapter's title, in the order of teaching."""
    present = names()
    return {
        title: [name for name in listed.split() if name in present]
        for title, listed in CHAPTERS.items()
    }


def path_of(name: str) -> Path:
    """Return an example's file."""
    if name not in names():
        raise GlsimError(
            f"there is no example '{name}'.{did_you_mean(name, names())} "
            f"To list them, run  {command('examples')}"
        )
    return _FOLDER / f"{name}.py"


def lesson_of(name: str) -> str:
    """Return the first line of an example's docstring."""
    docstring = ast.get_docstring(ast.parse(path_of(name).read_bytes())) or ""
    return docstring.partition("\n")[0]
