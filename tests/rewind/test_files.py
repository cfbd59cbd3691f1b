"""Going back in time never costs a file."""

import sys

import pytest

from tests.player import HOSTS, program

IMPORTS = """
import atexit, csv, gzip, io, json, logging, mmap, os, pickle, shutil, sqlite3, tarfile, zipfile
import dbm.dumb, tempfile, threading
from concurrent.futures import ThreadPoolExecutor
from logging.handlers import RotatingFileHandler
from pathlib import Path
import numpy as np
from PIL import Image
"""
# Each is what runs first, and what runs in every frame. Most build on what they find on disk.
WAYS = {
    "append": ("", "with open('old.txt', 'a') as f: print(n, file=f)"),
    "header": ("open('new.csv', 'w').close()", "with open('new.csv', 'a') as f: print(n, file=f)"),
    "kept open": ("log = open('old.txt', 'a')", "print(n, file=log)"),
    "csv": ("rows = csv.writer(open('new.csv', 'w', newline=''))", "rows.writerow([n, n])"),
    "r+": ("", "with open('old.txt', 'r+') as f: f.write(f.read()[-1:] + str(n))"),
    "x": ("open('once.txt', 'x').close()", ""),
    "pathlib": ("p = Path('old.txt')", "p.write_text(str(int(p.read_text()) + n))"),
    "json": (
        "",
        "v = json.load(open('old.txt'))\nwith open('old.txt', 'w') as f: json.dump(v+1, f)",
    ),
    "pickle": ("", "with open('new.bin', 'ab') as f: pickle.dump(n, f)"),
    "os.open": ("fd = os.open('old.txt', os.O_WRONLY | os.O_APPEND)", "os.write(fd, b'%d' % n)"),
    "replace": (
        "",
        "Path('t').write_text(Path('old.txt').read_text() + str(n)); os.replace('t', 'old.txt')",
    ),
    "rename": ("os.rename('old.txt', 'backup.txt')", "Path('old.txt').write_text(str(n))"),
    "copy": ("shutil.copy('old.txt', 'backup.txt')", "Path('old.txt').write_text(str(n))"),
    "remove": ("", "if n == 12: os.remove('old.txt')"),
    "truncate": ("", "if n == 12: os.truncate('old.txt', 1)"),
    "mkdir": ("os.mkdir('frames')", "Path(f'frames/{n}.txt').write_text('x')"),
    "rmtree": ("", "if n == 12: shutil.rmtree('levels')"),
    "move a folder": ("", "if n == 3: shutil.move('levels', 'done')"),
    "copytree": ("shutil.copytree('levels', 'copy')", ""),
    "numpy": (
        "",
        "np.save(f'{len(os.listdir(\"levels\"))}.npy', n); np.array(n).tofile(f'levels/{n}')",
    ),
    "savetxt": ("", "np.savetxt('old.txt', [np.loadtxt('old.txt') + n])"),
    "memmap": ("m = np.memmap('old.txt', np.uint8, 'r+')", "m[0] += 1; m.flush()"),
    "Pillow": ("", "Image.new('L', (n, 1)).save(f'{n}.png')"),
    "screenshot": ("", "if n == 12: Headless(Game2D(), (4, 4)).screenshot('shot.png')"),
    "logging": (
        "logging.basicConfig(filename='old.txt', level=10)",
        "logging.getLogger('a').info(n)",
    ),
    "rotating": (
        "logger = logging.getLogger('b')\n"
        "logger.addHandler(RotatingFileHandler('new.log', maxBytes=8, backupCount=9))",
        "logger.error(n)",
    ),
    "sqlite": (
        "db = sqlite3.connect('new.db'); db.execute('create table t (n)')",
        "db.execute('insert into t values (?)', [n]); db.commit()",
    ),
    "dbm": ("", "with dbm.dumb.open('store') as d: d[b'n'] = d.get(b'n', b'') + b'%d' % n"),
    "gzip": ("", "with gzip.GzipFile('new.gz', 'ab', mtime=0) as f: f.write(b'%d' % n)"),
    "zip": ("", "with zipfile.ZipFile('a.zip', 'a') as z: z.writestr(zipfile.ZipInfo(str(n)), '')"),
    "thread": (
        "def add(n):\n  with open('old.txt', 'a') as f: print(n, file=f)",
        "t = threading.Thread(target=add, args=[n]); t.start(); t.join()",
    ),
    "executor": ("pool = ThreadPoolExecutor(1)", "pool.submit(np.save, f'{n}.npy', n).result()"),
    "atexit": ("atexit.register(shutil.move, Path('old.txt').resolve(), Path('b').resolve())", ""),
    "stdout": ("import sys; sys.stdout = open('old.txt', 'a')", "print(n)"),
}
FIRST_FILES = {"old.txt": "100", "levels/1.txt": "one", "levels/deep/2.txt": "two"}


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.suffix != ".py" and "__pycache__" not in path.parts
    }


def in_place(folder):
    return {name: data for name, data in files_in(folder).items() if "-kept-" not in name}


def every_way(folder):
    """One program that writes in all the ways, each in a folder of its own."""
    before, update = [IMPORTS, "top = os.getcwd()"], ["n = self.n"]
    for name, (first, each) in WAYS.items():
        for file, text in FIRST_FILES.items():
            (folder / name / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / name / file).write_text(text)
        enter = f"os.chdir(os.path.join(top, {name!r}))"
        before += [enter, first]
        update += [enter, each]
    return program("\n".join(update), "\n".join(before))


@pytest.mark.parametrize("host", HOSTS)
def test_every_way_of_writing_ends_as_in_one_run(player, tmp_path_factory, host):
    one_run, player.folder = player.folder, tmp_path_factory.mktemp("내 실험 ")
    going_back, player.folder = player.folder, one_run
    player.start(every_way(one_run), host="python").play(9)
    player.pause()
    assert (player.quit(), player.errors) == (0, "")

    player.folder = going_back
    player.start(every_way(going_back), host=host).play(15)
    player.pause()
    present = files_in(going_back)
    player.click().rewind_to(5).click().until_shown("press Left and then F3")
    assert files_in(going_back) == present
    player.rewind_to(4).key("ENTER").play(9)
    player.pause()
    player.rewind_to(9).key("F3")
    assert (player.frame, player.quit()) == (10, 0)
    assert in_place(going_back) == files_in(one_run)
    assert files_in(going_back)["game-kept-001/append/old.txt"].endswith(b"16" + NEWLINE)
    assert files_in(going_back)["game-kept-001/Pillow/16.png"] == present["Pillow/16.png"]
    assert "Traceback" not in player.errors


NEWLINE = b"\r\n" if sys.platform == "win32" else b"\n"
COINS = "from pathlib import Path\nimport atexit\nsave = Path('save.txt')"
SAVING = {
    "finally": "try: game.run()\nfinally: save.write_text(str(game.coins))",
    "atexit": "atexit.register(lambda: save.write_text(str(game.coins)))\ngame.run()",
    "after a process": "import subprocess, sys\ntry: game.run()\nfinally:\n"
    "  subprocess.run([sys.executable, '-c', ''])\n  save.write_text(str(game.coins))",
    "a bare except": "try: game.run()\nexcept: pass\nsave.write_text(str(game.coins))",
    "__del__": "class Saver:\n  def __init__(self): self.game, self.file = game, save\n"
    "  def __del__(self): self.file.write_text(str(self.game.coins))\n"
    "saver = Saver()\ngame.run()\ndel saver",
    "with": "import contextlib\nwith contextlib.ExitStack() as stack:\n"
    "  stack.callback(lambda: save.write_text(str(game.coins)))\n  game.run()",
}


@pytest.mark.parametrize("host", ["python", "glsim run"])
@pytest.mark.parametrize("saving", SAVING)
def test_coins_are_counted_once_through_a_replay_and_kept_through_a_restart(player, saving, host):
    player.save("100", "save.txt")
    earning = "self.coins += self.isKeyJustPressed(GLFW_KEY_SPACE)"
    player.start(
        program(earning, COINS, SAVING[saving], "coins = int(save.read_text())"), host=host
    )
    player.key("SPACE").play(2).key("SPACE").play(2).key("F2", "LEFT", "ENTER").play(2)
    assert str(player.folder / "game-kept-001") in player.errors
    assert player.read("game-kept-001/save.txt") == "102"
    player.key("SPACE").play(2).key("F5")
    assert player.read("save.txt") == "103"
    player.play(2).key("SPACE").play(2)
    assert (player.quit(), player.read("save.txt")) == (0, "104")


TEE = """
import sys
class Tee:
    def __init__(self): self.terminal, self.log = sys.stdout, open("log", "a")
    def write(self, text): self.terminal.write(text), self.log.write(text)
    def flush(self): pass
sys.stdout = Tee()
"""


@pytest.mark.parametrize("host", ["python", "glsim run"])
def test_a_file_that_is_never_closed_loses_no_row(player, host):
    player.start(program("print(self.n)", TEE), host=host).play(5)
    player.key("F2", "LEFT", "LEFT", "F3", "F3", "F3")
    assert (player.quit(), player.read("log").split()) == (0, list("1234567"))
    player.start(host=host).play(2)
    assert (player.quit(), player.read("log").split()) == (0, list("123456712"))


def test_asking_about_the_machine_is_no_obstacle(player):
    player.start(program(before="import platform, uuid; platform.processor(), uuid.getnode()"))
    assert player.play(3).key("F2", "LEFT", "F3").frame == 4


def test_nothing_is_kept_if_the_replay_writes_the_same_again(player):
    player.start(program("if self.n == 2: open('a.txt', 'w').write('x')")).play(5)
    player.key("F2", "LEFT", "ENTER")
    assert (player.quit(), player.errors, files_in(player.folder)) == (0, "", {"a.txt": b"x"})
    assert not list(player.folder.glob("*kept*"))


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        ("import subprocess, sys; subprocess.run([sys.executable, '-V'])", "another process"),
        ("import socket; socket.socket().bind(('127.0.0.1', 0))", "used a socket"),
        ("open('big', 'r+').close()", "past 256 MB"),
        (
            "import av; f = av.open('film.nut', 'w'); f.add_stream('rawvideo'); f.start_encoding()",
            "perhaps through av",
        ),
    ],
)
def test_what_cannot_be_undone_is_refused_before_anything_changes(player, effect, cause):
    with (player.folder / "big").open("wb") as big:
        big.truncate(257_000_000 if "big" in effect else 0)
    log = "with open('log', 'a') as f: print(self.n, file=f)"
    player.start(program(log, effect, "try: game.run()\nfinally: open('ended', 'w').close()"))
    last = player.play(5).pause()
    player.rewind_to(2).key("ENTER")
    assert cause in player.text
    assert (player.frame, (player.folder / "ended").exists()) == (2, False)
    if "av" not in cause:
        assert "(game.py, line 3)" in player.text
        player.click().until_shown("call pauseHere()")
    player.key("F2").play(1)
    assert player.read("log").split() == [str(n) for n in range(1, last + 3)]


@pytest.mark.parametrize(
    ("early", "refused"),
    [
        ("with open('log', 'a') as f: f.write('started')", True),
        ("import atexit; atexit.register(print)", True),
        ("import sys; sys.path.append('.')", False),
    ],
)
def test_lines_before_the_import_of_glsim_are_tried_out_first(player, early, refused):
    player.start(early + program(), host="python").play(3).key("F2", "LEFT", "F3")
    assert ("before it imported glsim (game.py, line 2)" in player.text) == refused
    assert player.frame == (3 if refused else 4)
    assert files_in(player.folder) in ({}, {"log": b"started"})


def test_a_save_under_watch_writes_each_row_once_and_a_failed_one_changes_no_file(player):
    def logging(word, before=""):
        return program(f"with open('log', 'a') as f: print({word!r}, self.n, file=f)", before)

    player.start(logging("old"), "--watch").play(2).pause()
    player.save(logging("new", "open('log', 'w').write('lost'); 1 / 0"))
    player.until_shown("ZeroDivisionError")
    assert player.read("log").splitlines() == ["old 1", "old 2", "old 3"]
    player.save(logging("new"))
    player.until(lambda: player.frame == 3)
    assert player.read("log").splitlines() == ["new 1", "new 2", "new 3"]
    assert player.read("game-kept-001/log").splitlines() == ["old 1", "old 2", "old 3"]
