"""A restart runs exactly what is saved."""

import os
import sys

import pytest

from glsim.running.program import Execution, Program


@pytest.mark.parametrize(
    ("file", "statement"),
    [
        ("game/tuning.py", "import tuning"),
        ("game/parts/tuning.py", "from parts import tuning"),
        ("game/parts/deep/tuning.py", "from parts.deep import tuning"),
        ("game/lib/tuning.py", "sys.path.append(here + '/lib'); import tuning"),
        ("common/tuning.py", "sys.path.append(here + '/../common'); import tuning"),
    ],
)
def test_a_module_is_read_again_though_its_size_and_time_are_the_same(
    tmp_path, monkeypatch, capsys, file, statement
):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    module, game = tmp_path / file, tmp_path / "game" / "main.py"
    for path in (module, game):
        path.parent.mkdir(parents=True, exist_ok=True)
    game.write_text(
        f"import os, sys\nhere = os.path.dirname(__file__)\n{statement}\nprint(tuning.N)"
    )
    search_path, program = sys.path[:], Program(game)
    for number in (1, 2, 3):
        module.write_text(f"N = {number}")
        os.utime(module, (1e9, 1e9))
        program.forget_caches()
        with (execution := Execution(program)).entered():
            execution.run_file()
    assert capsys.readouterr().out.split() == ["1", "2", "3"]
    assert (sys.path, "tuning" in sys.modules) == (search_path, False)
