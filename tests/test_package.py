import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.desktop import environment, not_on_windows

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    "has_compiler", [pytest.param(True, marks=not_on_windows("it takes a C compiler")), False]
)
def test_a_wheel_runs_from_any_folder(has_compiler, tmp_path):
    source = ROOT
    if not has_compiler:
        source = tmp_path / "source"
        ignored = shutil.ignore_patterns(".*", "_core_*", "__pycache__", "docs", "tests")
        shutil.copytree(ROOT, source, ignore=ignored)
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    # The first is for Unix. With the second, Windows looks for its compiler only on the PATH.
    missing = {} if has_compiler else {"CC": "missing", "DISTUTILS_USE_SDK": "1", "PATH": ""}
    subprocess.run(build, cwd=source, env=os.environ | missing, check=True, capture_output=True)
    assert has_compiler != any(tmp_path.glob("*-py3-none-any.whl"))
    site = tmp_path / "설치 폴더"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    assert (site / "glsim" / "py.typed").exists()

    program = (
        "import glsim.cli; print(glsim.cli.__file__, glsim.support.compiled.describe());"
        "glsim.cli.main('run sprites --headless --frames 1 --screenshot a.png'.split())"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=tmp_path,
        env=environment() | {"PYTHONPATH": str(site), "GLSIM_UNCOMPILED": ""},
        encoding="utf-8",
    )
    assert output.startswith(str(site))
    assert has_compiler != ("uncompiled core" in output)
    assert (tmp_path / "a.png").stat().st_size > 1000
