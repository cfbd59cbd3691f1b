"""An installation with a part that is absent, damaged or off the PATH."""

import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES

import pytest

from glsim import examples
from glsim.cli import main
from tests.desktop import environment

# Leads the system's own loader to a file that is no library.
DAMAGE = """
import importlib.util, os
os.environ["LIBCLANG_LIBRARY_FILE"] = damaged = os.path.abspath({file!r})
class Finder:
    def find_spec(name, *_):
        if name in {binary!r}.split():
            return importlib.util.spec_from_file_location(name, damaged)
sys.meta_path.insert(0, Finder)
"""
RUN = "run {} --headless --frames 1"
# For each package: its binary module (in any version), its extra, and a command that needs it.
USES = {
    "numba": ("numba.core.typeconv._typeconv", "physics", RUN.format("ball_pit")),
    "av": ("av._core av._bundle", "video", RUN.format("two_balls --record a.mp4")),
    "clang": ("", "port", "port main.cpp -o a.py"),
    "miniaudio": ("_miniaudio", None, RUN.format("tank_with_sound")),
}


def complaint(folder, before, package):
    start = f"import sys\n{before}\nfrom glsim.cli import main\nsys.exit(main())"
    done = subprocess.run(
        [sys.executable, "-c", start, *USES[package][2].split()],
        cwd=folder,
        env=environment(),
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    return done.stderr


@pytest.mark.parametrize("package", USES)
def test_a_library_that_does_not_load_gives_the_systems_reason(tmp_path, package):
    file, binary = f"damaged{EXTENSION_SUFFIXES[-1]}", USES[package][0]
    (tmp_path / file).write_text("no library")
    line = complaint(tmp_path, DAMAGE.format(file=file, binary=binary), package)
    assert f"cannot load {package}: " in line
    assert any(word in line for word in (file, "DLL load failed", "WinError 193"))
    assert ("Visual C++ runtime" in line) == (sys.platform == "win32")
    assert "extra" not in line
    assert len(line) < 400


@pytest.mark.parametrize("package", ["numba", "av", "clang"])
def test_only_an_absent_one_asks_for_its_extra(tmp_path, package):
    line = complaint(tmp_path, f"sys.modules[{package!r}] = None", package)
    assert f'python -m pip install ".[{USES[package][1]}]"' in line


@pytest.mark.parametrize("on_path", [False, True])
def test_a_suggested_command_is_one_that_the_shell_finds(tmp_path, monkeypatch, capsys, on_path):
    if on_path:
        (tmp_path / ("glsim.exe" if sys.platform == "win32" else "glsim")).touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    main(["new", str(tmp_path / "a.py")])
    main(["new", str(tmp_path / "b.py"), "--from", "nothing"])
    main(["run", "nothing"])
    main(["examples"])
    with pytest.raises(SystemExit):
        main([examples.names()[-1]])
    said = "".join(capsys.readouterr())
    assert sum(said.count(f"glsim {word}") for word in ("run ", "new ", "examples")) == 6
    assert said.count("python -m glsim ") == (0 if on_path else 6)
