"""What the docs of commit af2ba5f show. These tests and their data are never edited to pass.

af2ba5f.json has each documented name with its value, or its parameters as `parameters` lists them.
"""

import importlib
import inspect
import json
from operator import attrgetter
from pathlib import Path

import pytest

from glsim.cli import main

NAMES = json.loads(Path(__file__).with_name("af2ba5f.json").read_text())
FLAGS = {
    "run": "--headless --frames --size --speed --press --seed --set --screenshot --record --csv "
    "--watch --rewind-memory",
    "new": "--from",
    "port": "-o --main --force --encoding",
    "examples": "",
    "check": "",
}
EXAMPLES = (
    "ball_pit bouncing_ball cloth collision_lab commands face galton_board gas heat houses "
    "integrators many_balls merge mouse particles platformer primitives shapes solar_system "
    "springs sprites tank tank_with_sound two_balls walking_figure"
)


def parameters(function):
    """[name, kind, default] for each parameter. A default that is no literal shows as "..."."""

    def default(parameter):
        if parameter.default is parameter.empty:
            return "required"
        plain = isinstance(parameter.default, bool | int | float | str | tuple | None)
        return repr(parameter.default) if plain else "..."

    return [
        [p.name, p.kind.name, default(p)] for p in inspect.signature(function).parameters.values()
    ]


def still_accepts(released, now):
    """Every call that fitted the released parameters fits these, and means the same."""
    by_name = {name: (kind, default) for name, kind, default in now}
    for place, (name, kind, default) in enumerate(released):
        if kind.startswith("VAR_"):
            fits = any(other == kind for _, other, _ in now)
        elif kind == "KEYWORD_ONLY":
            fits = name in by_name
        else:
            fits = place < len(now) and now[place][0] == name and now[place][1] == kind
        if not fits or default not in ("required", by_name.get(name, (kind, default))[1]):
            return False
    added = [p for p in now if p[0] not in {name for name, _, _ in released}]
    return all(default != "required" or kind.startswith("VAR_") for _, kind, default in added)


def test_every_name_keeps_its_arguments_or_value():
    changed = []
    for name, was in NAMES.items():
        module, _, path = name.partition(":")
        now = attrgetter(path)(importlib.import_module(module))
        if isinstance(was, list) and not still_accepts(was, parameters(now)):
            changed.append((name, parameters(now)))
        elif isinstance(was, int) and now != was:
            changed.append((name, now))
    assert changed == []


@pytest.mark.parametrize("command", FLAGS)
def test_every_command_keeps_its_flags(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    words = capsys.readouterr().out.replace(",", " ").split()
    assert [flag for flag in FLAGS[command].split() if flag not in words] == []


def test_every_example_is_still_listed(capsys):
    assert main(["examples"]) == 0
    assert set(EXAMPLES.split()) <= set(capsys.readouterr().out.split())
