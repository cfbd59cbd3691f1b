import subprocess
import sys
from pathlib import Path

import pytest

from glsim import GLFW_KEY_R, GLFW_KEY_RIGHT, Headless, examples, vec2
from glsim.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.*"))


def test_the_list_has_every_example_and_its_lesson_under_its_chapter(capsys):
    assert main(["examples"]) == 0
    out, err = capsys.readouterr()
    assert err == ""
    assert out.isascii()  # Any Windows code page can print it.
    rows = [line.split(maxsplit=1) for line in out.splitlines() if line.startswith("  ")]
    assert sorted(name for name, _lesson in rows) == examples.names()
    assert out.index("Chapter 3") < out.index("  springs ") < out.index("Chapter 4")
    assert dict(rows)["cloth"].startswith("Cloth is a grid")


@pytest.mark.parametrize("source", [[], ["--from", "sprites"], ["--from", "tank_with_sound"]])
def test_a_new_program_runs_from_anywhere(folder, capsys, source):
    assert main(["new", "내 게임/첫 game.PY", *source]) == 0
    out, err = capsys.readouterr()
    assert out == ""
    assert f'glsim run "{Path("내 게임/첫 game.PY")}"' in err
    command = ["run", str(folder / "내 게임" / "첫 game.PY"), "--headless", "--frames", "5"]
    result = subprocess.run(
        [sys.executable, "-m", "glsim", *command],
        cwd=Path(examples.__file__).parents[2],
        capture_output=True,
    )
    assert (result.returncode, result.stderr) == (0, b"")


def test_r_still_resets_the_new_program_once_its_start_is_a_constant():
    assert main(["new", "mine.py"]) == 0
    source = Path("mine.py").read_text().replace("= vec2(0.0, 0.0)", "= START")
    Path("mine.py").write_text(source.replace("SPEED = ", "START = vec2(0.5, 0.0)\nSPEED = "))
    with Headless("mine.py") as run:
        for key in (GLFW_KEY_RIGHT, GLFW_KEY_R) * 2:
            run.press(key)
            run.step(10).release(key)
            assert (run.step().game.position == vec2(0.5, 0.0)) == (key == GLFW_KEY_R)


def test_a_copy_is_exact_and_every_asset_comes_with_some_example(folder):
    assert main(["new", "mine.py", "--from", "face"]) == 0
    assert files_in(folder) == ["mine.py"]
    for name in examples.names():
        assert main(["new", f"my_{name}.py", "--from", name]) == 0
        assert Path(f"my_{name}.py").read_bytes() == examples.path_of(name).read_bytes()
    assert files_in(folder / "assets") == files_in(examples.STARTER.parent / "assets")


def test_it_never_overwrites_a_program(folder, capsys):
    Path("mine.py").write_text("my homework")
    assert main(["new", "mine.py", "--from", "sprites"]) == 1
    assert "mine.py already exists" in capsys.readouterr().err
    assert Path("mine.py").read_text() == "my homework"
    assert files_in(folder) == ["mine.py"]


def test_it_keeps_an_asset_that_was_edited_and_says_so(capsys):
    assert main(["new", "one.py", "--from", "sprites"]) == 0
    Path("assets/coin.bmp").write_text("my coin")
    assert main(["new", "two.py", "--from", "sprites"]) == 0
    (notice,) = [line for line in capsys.readouterr().err.splitlines() if "kept" in line]
    assert "coin.bmp" in notice
    assert Path("assets/coin.bmp").read_text() == "my coin"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mine.py", "--from", "sprite"], "no example 'sprite'. Did you mean 'sprites'?"),
        (["mine.py", "--from", "../errors"], "glsim examples"),
        (["mine"], "try 'mine.py'"),
        (["."], "ends in .py"),
        (["random.py"], "try 'my_random.py'"),
        (["glsim.py"], "try 'my_glsim.py'"),
        (["notes.txt/mine.py"], "cannot write notes.txt"),
        (["x" * 300 + ".py"], "cannot write xxx"),
    ],
)
def test_bad_input_gets_one_line_and_makes_nothing(folder, capsys, arguments, message):
    Path("notes.txt").touch()
    assert main(["new", *arguments]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert files_in(folder) == ["notes.txt"]
