"""A restart or a replay ends the old program properly, whatever runs it."""

import json
import socket
import sys

import pytest

from tests.desktop import PATIENCE
from tests.player import HOSTS, program

LEFTOVERS = """
import atexit, logging, queue, sys, threading, time
from concurrent.futures import ThreadPoolExecutor
logging.getLogger("game").addHandler(logging.StreamHandler(sys.stdout))
atexit.register(lambda: print("exit", game.n))
stop = threading.Event()
def tick():
    while not stop.is_set():
        time.sleep(0.01)
workers = [threading.Thread(target=stop.wait), threading.Thread(target=tick, name="tick")]
for worker in workers:
    worker.start()
ThreadPoolExecutor().submit(stop.wait)
"""
REPORT = """
ticking = [thread.name for thread in threading.enumerate()].count("tick")
logging.getLogger("game").error("%s %s", self.n, ticking)
"""


@pytest.mark.parametrize("host", HOSTS)
def test_handlers_logging_and_threads_belong_to_one_run(player, host):
    player.start(program(REPORT, LEFTOVERS, "game.run()\nstop.set()\nprint('after')"), host=host)
    player.play(2).key("F5", "F2", "LEFT", "F3")
    assert player.quit() == 0
    assert player.output.splitlines() == [
        *("1 1", "2 1", "exit 2"),
        *("1 1", "2 1", "exit 2"),
        *("2 1", "after", "exit 2"),
    ]
    assert "Traceback" not in player.errors


@pytest.mark.parametrize("host", ["python", "glsim run"])
def test_a_thread_that_python_would_wait_for_is_waited_for(player, host):
    late = "threading.Timer(0.5, print, ['late']).start(); atexit.register(print, 'exit')"
    player.start(
        program(before="import atexit, threading", around=f"game.run()\n{late}"), host=host
    )
    assert (player.quit(), player.output.split()) == (0, ["late", "exit"])


@pytest.mark.parametrize("host", ["python", "glsim run"])
def test_the_old_game_and_its_timeline_are_freed(player, host):
    count = """
    import gc
    from glsim.rewind.timeline import Timeline
    gc.disable()
    kinds = [type(thing).__name__ for thing in gc.get_objects()]
    print(kinds.count("Timeline"), kinds.count("Game"))
    """
    player.start(program(before=count), host=host).play(2).key("F5", "F5", "F5")
    assert player.output.splitlines() == ["0 0"] * 4


def test_a_restart_inherits_nothing(player):
    changes = """
    import os, sys
    print(hasattr(Colors, "mine"), hasattr(vec2, "mine"), hasattr(Game2D, "mine"), Colors.red.r,
          os.environ.get("MINE"), "mine" in sys.path, os.listdir(), sys.getrecursionlimit() == 5000)
    Colors.mine = Colors.red = Colors.blue
    vec2.mine = Game2D.mine = os.environ["MINE"] = "1"
    sys.path.append("mine"); os.chdir(".."); sys.setrecursionlimit(5000)
    """
    player.start(program(before=changes), host="python").key("F5", "F5")
    assert player.output.splitlines() == ["False False False 1.0 None False ['game.py'] False"] * 3


def test_a_script_that_ipython_runs_a_second_time_replays_and_leaves_its_names(player):
    player.save(program("print(random.random())", "import random"))
    commands = "%run game.py\n%run game.py\nprint('n', game.n)"
    player.start(None, *HOSTS["IPython"][:-1], commands, host=None).play(1).key("ESCAPE")
    player.play(2).key("F2", "LEFT", "F3", "F3")
    assert player.quit() == 0
    *_, old, new, _, last = player.output.splitlines()
    assert (old, last, player.errors) == (new, "n 4", "")


class Debugger:
    """Speaks the Debug Adapter Protocol to debugpy, as VS Code does."""

    def __init__(self, connection):
        connection.settimeout(PATIENCE)
        self._stream, self._number = connection.makefile("rwb"), 0

    def send(self, command, **arguments):
        self._number += 1
        request = {"seq": self._number, "type": "request", "command": command}
        body = json.dumps(request | {"arguments": arguments}).encode()
        self._stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._stream.flush()

    def wait_for(self, event):
        while True:
            length = int(self._stream.readline().split()[1])
            self._stream.readline()
            message = json.loads(self._stream.read(length))
            if message.get("event") == event:
                return message.get("body")


def test_breakpoints_are_hit_after_a_restart_and_in_a_single_step(player):
    source = program("if self.n == 3:\n    print('here')")
    line = source.splitlines().index("            print('here')") + 1
    player.save(source)
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
    waiting = ["-m", "debugpy", "--listen", f"127.0.0.1:{port}", "game.py"]
    player.start(None, "-Xfrozen_modules=off", *waiting, host=None)
    with socket.create_connection(("127.0.0.1", port)) as connection:
        debugger = Debugger(connection)
        debugger.send("initialize", adapterID="python")
        debugger.send("attach", justMyCode=True)
        debugger.wait_for("initialized")
        source = {"path": str(player.folder / "game.py")}
        debugger.send("setBreakpoints", source=source, breakpoints=[{"line": line}])
        debugger.send("setExceptionBreakpoints", filters=["uncaught"])
        debugger.send("configurationDone")
        debugger.wait_for("process")
        player.play(1).key("F5", "F2").tell(("Press", 292, True))
        stopped = debugger.wait_for("stopped")
        assert (stopped["reason"], player.output) == ("breakpoint", "")
        debugger.send("continue", threadId=stopped["threadId"])
        assert player.listen().frame == 3
        player.key("LEFT", "LEFT").click().until_shown("Game at frame 1")
        assert (player.quit(), player.output) == (0, "here\n")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on file size to set")
def test_a_recording_that_fails_is_reported_once_and_the_game_goes_on(player):
    noise = "drawFilledCircles(np.random.random((20, 3)), np.random.uniform(-1, 1, (20, 2)), 0.2)"
    full = "import resource, numpy as np; resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))"
    player.start(program(noise, full)).key("F9").play(12)
    assert (player.quit(), player.errors.count("cannot write")) == (0, 1)


def test_tab_goes_to_the_next_example_and_plain_glsim_says_so(player):
    player.start(None, "-m", "glsim", host=None).play(1)
    assert "Tab shows the next example" in player.text
    assert "Two balls collide" in player.key("F1").text
    assert "Two balls collide" not in player.key("TAB").text
    assert (player.quit(), player.errors) == (0, "")
