"""A game frozen by plain `pyinstaller game.py` runs from anywhere, with only what it needs."""

import shutil
import subprocess
import sys

import pytest

from glsim import examples
from glsim._pyinstaller.assets import named_media
from glsim.support import compiled
from tests.desktop import environment

GAME = """
import importlib.util
from glsim import *
from glsim.support.compiled import describe
from parts import bird

class Game(Game2D):
    def update(self):
        bird.draw()
        drawText(Colors.black, "점수", 0.05)
        self.quit()

SoundEngine().createSound("assets/cannon.wav", "shot")
print(Headless(Game(), (100, 100)).step().pixels()[45, 60].tolist())
Game().run()
print(describe())
print([name for name in ("av", "numba", "clang", "glsim.port") if importlib.util.find_spec(name)])
"""


def test_a_frozen_game_runs_with_its_assets_and_no_extras(tmp_path, display):
    folder = tmp_path / "내 게임"
    shutil.copytree(examples.STARTER.parent / "assets", folder / "assets")
    (folder / "game.py").write_text(GAME, encoding="utf-8")
    (folder / "parts.py").write_text(
        "import glsim\nbird = glsim.ImageObject('Assets/BIRD_down.png')"
    )
    build = [sys.executable, "-m", "PyInstaller", "game.py"]
    built = subprocess.run(build, cwd=folder, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    given = shutil.move(folder / "dist" / "game", tmp_path / "a friend's")
    shutil.rmtree(folder)

    done = subprocess.run(
        [given / "game"], env=environment(display), capture_output=True, text=True, timeout=60
    )
    assert done.stdout.splitlines() == ["[232, 72, 60]", compiled.describe(), "[]"], done.stderr
    packed = {file.name for file in (given / "_internal" / "assets").iterdir()}
    assert packed == {"bird_down.png", "cannon.wav"}


FILES = ["me.png", "notes.txt", "art/Walk1.PNG", "art/walk2.png", "art/소리/총 [1].wav", "b/c.png"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("'ME.png', 'notes.txt', 'gone.png', 'b'", "me.png"),
        (r"'.\\art\\walk1.png'", "Walk1.PNG"),
        ("f'art/walk{n}.png'", "Walk1.PNG, walk2.png"),
        ("'art/walk%d.png' % n", "Walk1.PNG, walk2.png"),
        ("'art/walk{}.png'.format(n)", "Walk1.PNG, walk2.png"),
        ("'art/walk' + str(n) + '.png'", "Walk1.PNG, walk2.png"),
        ("f'art/{name}.png'", "Walk1.PNG, walk2.png"),
        ("'art/' + name + '.png'", "Walk1.PNG, walk2.png"),
        ("ART = 'art'; f'{ART}/walk2.png'", "walk2.png"),
        ("HERE / 'art' / '소리' / '총 [1].wav'", "총 [1].wav"),
        ("(Path(__file__).parent / 'b').glob('*.png')", "c.png"),
        ("Path('art').rglob('*.wav')", "총 [1].wav"),
        ("for p in (HERE / 'b').iterdir(): load(p)", "c.png"),
        ("for name in os.listdir('b'): load(os.path.join('b', name))", "c.png"),
        ("os.path.join(os.path.dirname(__file__), 'b', 'c.png')", "c.png"),
        ("def load(name): ImageObject(f'art/{name}.png')\nload('walk2')", "walk2.png"),
        ("for name in ['me', 'you']: load(name + '.png')", "me.png"),
        ("for n in range(3): load(f'm{n}.png')", ""),
        ("load(HERE / 'art' / 'me.png'); 'b', 'c.png'", ""),
        ("load(input() + '.png'); name.endswith('.png'); os.listdir('.')", ""),
        ("p = 'b/'; p += 'c.png'; load(p)", "c.png"),
        (
            "def art(): return HERE / 'art'\nload((art() / 'walk2').with_suffix('.png'))",
            "walk2.png",
        ),
        ("A = ['me.png']; load(A + ['b/c.png'])", "c.png, me.png"),
        ("'../outside.png', '/b/c.png', 'C:/b/c.png'", ""),
    ],
)
def test_only_the_media_that_a_game_names_are_packed(tmp_path, code, expected):
    folder = tmp_path / "game"
    for name in [*FILES, "../outside.png"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    (folder / "game.py").write_text(code, encoding="utf-8-sig")
    packed = named_media(folder, [folder / "game.py"])
    assert ", ".join(sorted(file.name for file in packed)) == expected
