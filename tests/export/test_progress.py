import sys

import pytest

from glsim.export.progress import ProgressBar


def run(total, frames):
    bar = ProgressBar(total)
    for done in range(1, frames + 1):
        bar.update(done)
    bar.close()
    bar.close()


@pytest.mark.parametrize(
    ("total", "frames", "last"),
    [
        (600, 600, "[##############################] 100% 600/600 frames"),
        (600, 200, "[##########--------------------]  33% 200/600 frames"),
        (None, 600, "frame 600"),
    ],
)
def test_a_terminal_gets_one_line_that_ends_on_the_last_count(
    capsys, monkeypatch, total, frames, last
):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    run(total, frames)
    out, err = capsys.readouterr()
    assert out == ""
    assert err.endswith(f"\rglsim: {last}\n")
    assert err.count("\n") == 1
    assert err.count("\r") >= 2


def test_a_pipe_gets_nothing(capsys):
    run(600, 600)
    assert capsys.readouterr() == ("", "")


def test_an_unused_bar_leaves_no_line(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    run(0, 0)
    assert capsys.readouterr() == ("", "")
