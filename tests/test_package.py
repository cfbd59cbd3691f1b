import subprocess
import sys
import zipfile
from pathlib import Path

from tests.desktop import environment

ROOT = Path(__file__).parents[1]


def test_a_wheel_runs_from_any_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site = tmp_path / "설치 폴더"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    assert (site / "glsim" / "py.typed").exists()

    program = (
        "import glsim.cli; print(glsim.cli.__file__);"
        "glsim.cli.main('run sprites --headless --frames 1 --screenshot a.png'.split())"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=tmp_path,
        env=environment() | {"PYTHONPATH": str(site)},
        encoding="utf-8",
    )
    assert output.startswith(str(site))
    assert (tmp_path / "a.png").stat().st_size > 1000
