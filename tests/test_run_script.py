"""scripts/run, with a setup.sh that installs nothing and uses the Python of the tests."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from tests.desktop import environment, not_on_windows
from tests.pictures import where

pytestmark = not_on_windows("it is a bash script")


@pytest.fixture
def script(tmp_path):
    (tmp_path / "bin").mkdir()
    for name, words in (("python", ""), ("glsim", "-m glsim")):
        (tmp_path / "bin" / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" {words} "$@"\n')
        (tmp_path / "bin" / name).chmod(0o755)
    setup = f'venv="{tmp_path}"\nprepare() {{ :; }}\nsay() {{ echo "$*" >&2; }}\n'
    (tmp_path / "setup.sh").write_text(setup)
    return shutil.copy(Path(__file__).parents[1] / "scripts" / "run", tmp_path)


def test_with_no_display_it_records_a_reset_to_a_new_gif_and_says_where(script, tmp_path):
    folder = tmp_path / "내 폴더 100%"
    folder.mkdir()
    (folder / "two_balls-001.gif").write_text("mine")
    done = subprocess.run([script], cwd=folder, env=environment(), capture_output=True, text=True)
    gif = folder / "two_balls-002.gif"
    assert (done.returncode, str(gif) in done.stderr) == (0, True)
    assert (folder / "two_balls-001.gif").read_text() == "mine"
    with Image.open(gif) as recording:
        pictures = (np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(recording))
        rows = [where(picture, (255, 255, 0))[0].mean() for picture in pictures]
    assert np.count_nonzero(np.diff(rows) < -100) == 1  # The yellow ball jumps back up.


def test_arguments_go_to_glsim_and_nothing_is_recorded(script, tmp_path):
    done = subprocess.run(
        [script, "examples"], cwd=tmp_path, env=environment(), capture_output=True
    )
    assert (done.returncode, b"two_balls" in done.stdout) == (0, True)
    assert not list(tmp_path.glob("*.gif"))
