import re

import numpy as np
import pytest

from glsim.cli import check, main
from glsim.render import preparation
from glsim.support.errors import GlsimError


@pytest.fixture(autouse=True)
def _few_frames(monkeypatch):
    monkeypatch.setattr(check, "_FRAMES", 1)


def test_it_reports_the_machine_and_right_pictures(capsys):
    assert main(["check"]) == 0
    out, err = capsys.readouterr()
    assert err == ""
    report = {line[:14].strip(): line[14:] for line in out.splitlines()}
    assert "compiled core" in report["glsim"]
    assert f"numpy {np.__version__}" in report["packages"]
    assert report["renderer"] and report["Hangul"] == "yes"
    assert all(report[name].startswith("right") for name in check.SCENES)
    assert re.fullmatch(r"[\d.]+ ms to record, [\d.]+ ms to draw", report["10,000 balls"])


def test_a_wrong_picture_is_named_and_fails(monkeypatch, capsys):
    monkeypatch.setattr(preparation, "find_tiles", lambda quads, *_: np.zeros(quads.count, bool))
    assert main(["check"]) == 1
    out, err = capsys.readouterr()
    assert re.findall(r"(\w+) +WRONG", out) == ["tiles"]
    assert "draws tiles wrongly" in err


def test_without_opengl_it_still_gives_the_versions(monkeypatch, capsys):
    def refuse():
        raise GlsimError("OpenGL 3.3 is not available")

    monkeypatch.setattr(check, "offscreen", refuse)
    assert main(["check"]) == 1
    out, err = capsys.readouterr()
    assert "moderngl " in out
    assert err == "glsim: OpenGL 3.3 is not available\n"
