"""Going back and going on, as a user sees it."""

import shutil
import time
from pathlib import Path

import pytest

from glsim import examples
from tests.player import HOSTS, program


def printed(player):
    return player.output.splitlines()


def pictures(player, frames):
    return [player.turn().shown["picture"] for _ in range(frames)]


def play_a_little(player):
    player.hold("RIGHT").click(600, 500).key("SPACE", "ENTER").hold("RIGHT", False)
    player.turn(("cursor", 700, 300)).play(3)


@pytest.mark.parametrize("name", [*examples.names(), "a port"])
def test_every_example_goes_on_byte_for_byte(player, name):
    if name == "a port":
        name = player.folder / "ported.py"
        shutil.copy(Path(__file__).parents[1] / "released" / "ports" / "two_balls.txt", name)
    player.start(None, "-m", "glsim", "run", name, host=None)
    play_a_little(player)
    play_a_little(player)
    last, old = player.pause(), []
    for frame in range(last, 7, -1):
        old.insert(0, player.rewind_to(frame).shown["picture"])
    player.key("LEFT")
    new = [player.key("F3").key("F4").shown["picture"] for _ in old]
    assert new == old
    assert "differs" not in player.errors


CHANCE = """
import random, numpy as np
from numpy.random import default_rng
from random import Random
dice, own, theirs = RandomNumberGenerator(), default_rng(), Random()
early = [random.random(), np.random.rand(), dice.getFloat(0, 1), np.random.RandomState().rand()]
random.seed()
timer, count = Timer(), iter(range(10**9))
Colors.blue = Colors.blue * 0.5
print("started")
"""
EVERYTHING = """
print(*early, random.random(), np.random.rand(), RandomNumberGenerator().getInt(0, 999),
      own.random(), theirs.random(), default_rng().random(), next(count), timer.getElapsedMilli(),
      self.getTypedText(), self.getMouseWheel(), *self.getCursorPos(), self.width, Colors.blue.b,
      slider("a", 0, 1, 0.5), button("go"))
"""


@pytest.mark.parametrize("host", HOSTS)
def test_chance_time_and_globals_come_back_and_nothing_is_printed_twice(player, host):
    player.start(program(EVERYTHING, CHANCE, "game.run()\nprint('ended')"), host=host).play(2)
    player.turn(("Typed", "g")).turn(("Scroll", 1.0)).drag((40, 40), (90, 40))
    player.click_on("go").play(2)
    last, first = player.pause(), printed(player)
    assert sum(line.endswith("True") for line in first) == 1
    for _ in range(2):
        player.rewind_to(1).key("ENTER").play(last - 3).pause()
    assert player.quit() == 0
    assert printed(player) == first + first[2:] * 2 + ["ended"]
    assert "glsim" not in player.errors


def test_a_seed_fixes_unseeded_generators_too(player):
    def numbers(seed):
        player.start(program("print(own.random(), theirs.random())", CHANCE), "--seed", seed)
        player.play(1).quit()
        return player.output

    assert numbers(1) == numbers(1) != numbers(2)


def test_f3_steps_from_the_past_again_and_again_and_f2_resumes_from_the_present(player):
    player.start(program("print(self.n, random.random())", "import random")).play(19)
    player.pause()
    player.rewind_to(5).key("F2")
    assert printed(player)[-1].startswith("21 ")
    player.pause()
    first = printed(player)
    for frame in range(15, 5, -1):
        assert player.rewind_to(frame).key("F3").frame == frame + 1
        assert printed(player)[-1] == first[frame]
    assert (player.quit(), player.errors) == (0, "")


def test_the_old_input_plays_on_until_a_key_takes_over(player):
    player.start(program("print(int(self.isKeyPressed(GLFW_KEY_A)), end='')")).play(5)
    player.hold("A").play(5).hold("A", False).pause()
    assert player.output == "0000011111100"
    player.rewind_to(2).key("ENTER").play(4).key("B").play(4)
    assert player.output[13:] == "00011" + "00000"


def test_a_key_typed_as_the_game_pauses_is_not_typed_into_the_past(player):
    player.start(program("print(self.n, self.isKeyPressed(GLFW_KEY_D), self.getTypedText())"))
    player.play(3).key("D").play(3)
    d, f2 = [("Press", 68, True), ("Typed", "d"), ("Press", 68, False)], ("Press", 291, True)
    first = printed(player.turn(*d, *d, f2, *d))
    player.rewind_to(1).key("ENTER").play(len(first) - 2)
    assert printed(player) == first + first[1:]


def test_the_wall_clock_is_reported_with_the_frame_at_which_it_differs(player):
    player.start(program("if self.n > 6: rotate(time.time() * 1e6)", "import time")).play(15)
    player.key("F2", "LEFT", "ENTER")
    assert player.errors.count("the replay differs from the first run from frame 7.") == 1


THROW = """
def __init__(self, *window):
    super().__init__(*window)
    self.angle = slider("angle", 0.0, 90.0, 30.0)
"""


@pytest.mark.parametrize("host", ["python", "glsim run"])
@pytest.mark.parametrize("keys", [["DOWN", "ENTER"], ["F5"]])
def test_a_slider_read_at_the_start_can_be_changed_beside_a_ghost(player, host, keys):
    update = "print(self.angle); translate(self.angle / 90, 0)"
    player.start(program(update, members=THROW), host=host).play(5).pause()
    player.key(*keys[:-1]).drag((40, 40), (900, 40)).key(keys[-1]).play(1)
    assert printed(player)[-1] == "90.0"
    old, new = player.pixels()[400, [666, 933]].tolist()
    assert (new, 150 < old[1] < 230) == ([255, 0, 0], True)
    assert player.key("F4").pixels()[400, 666].tolist() == [255, 255, 255]


def test_a_timer_stands_still_in_a_pause(player):
    player.start(program("print(timer.getElapsedMilli())", "timer = Timer()")).play(2).pause()
    for key in ("F3", "F2"):
        time.sleep(1.0)
        before, after = map(float, printed(player.key(key))[-2:])
        assert 16 < after - before < 900


def test_esc_stops_a_long_replay_where_it_is(player, tmp_path_factory):
    slow = tmp_path_factory.mktemp("flag") / "slow"
    player.start(program(f"time.sleep(0.3 * os.path.exists({str(slow)!r}))", "import os, time"))
    player.play(60).key("F2", "LEFT")
    slow.touch()
    player.send(("Press", 257, True))
    while "Esc stops here" not in player.text:
        player.send()
    assert player.key("ESCAPE").frame < 20


def test_watch_pauses_on_an_error_and_a_save_replays_to_the_same_frame(player):
    keys = "print({}, self.n, self.isKeyPressed(GLFW_KEY_A))"
    player.start(program("1 / (self.n < 21)\n" + keys.format(1)), "--watch", "--press", "A@11-12")
    assert "ZeroDivisionError" in player.play(22).text
    player.rewind_to(10).save("def (")
    assert "frame 10 of 20" in player.until_shown("SyntaxError").text
    player.save(program("1 / (self.n < 6)"))
    assert player.until_shown("ZeroDivisionError").frame == 5
    player.save(program(keys.format(2)))
    assert player.until(lambda: "Error" not in player.text).frame == 5
    assert printed(player)[20:] == ["2 5 False"]  # What the frame shown prints, and no other.
    player.key("F2").play(9)
    held = [line for line in printed(player)[20:] if line.endswith("True")]
    assert (held, player.quit()) == (["2 11 True", "2 12 True"], 0)


MENU = """
print(self.inner, self.n, random.random())
if self.isKeyJustPressed(GLFW_KEY_SPACE) and not self.inner:
    inner = Game("game", 1067, 800)
    inner.inner = True
    inner.run()
"""


@pytest.mark.parametrize("host", ["python", "glsim run"])
def test_a_game_under_a_menu_goes_on_and_returns_to_the_menu(player, host):
    player.start(program(MENU, "import random", members="inner = False"), host=host)
    player.key("SPACE").play(3).key("ESCAPE").play(3).key("SPACE").play(5).pause()
    old = printed(player)[-3:]
    player.key("LEFT", "LEFT", "LEFT", "F3", "F3", "F3")
    assert (printed(player)[-6:], old[0][:4]) == (old + old, "True")
    player.key("ESCAPE").play(5).pause()
    old = printed(player)[-3:]
    player.key("LEFT", "LEFT", "LEFT", "F3", "F3", "F3")
    assert (printed(player)[-6:], old[0][:5]) == (old + old, "False")
    assert (player.quit(), player.errors) == (0, "")


def test_the_second_game_of_a_program_goes_on_after_the_first_is_played_again(player):
    title = (
        "import random\nclass Title(Game2D):\n  def update(self): random.random()\nTitle().run()"
    )
    player.start(program("print(random.random())", title), host="python")
    player.play(3).key("ESCAPE").play(4).key("F2", "LEFT", "LEFT", "F3", "F3")
    assert printed(player)[-4:-2] == printed(player)[-2:]
    assert (player.quit(), player.errors) == (0, "")


@pytest.mark.parametrize("host", ["python", "glsim run"])
def test_what_was_typed_in_the_terminal_is_not_asked_for_again(player, host):
    asking = "import sys\nname, rest = input('name? '), [line.strip() for line in sys.stdin]"
    player.start(program("print(name, *rest)", asking), host=host, typed="Kim\n1\n2\n")
    player.play(1).key("F2", "LEFT", "F3")
    assert printed(player) == ["name? Kim 1 2", "Kim 1 2", "Kim 1 2"]


@pytest.mark.parametrize("part", ["buffer", "detach()"])
def test_a_program_that_changes_the_encoding_of_its_output_can_run_again(player, part):
    wrap = f"import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.{part}, 'utf-8')"
    player.start(program("print(self.n, flush=True)", wrap)).play(2)
    player.key("F5", "F2", "LEFT", "F3", "F5")
    assert (player.quit(), player.errors) == (0, "")
    assert player.output.split() == ["1", "2", "1", "2", "2", "1"]


def test_f10_hides_the_panels_and_reaches_the_game_too(player):
    player.start(program("plot('height', 1)\nif self.isKeyJustPressed(GLFW_KEY_F10): print('F10')"))
    assert "height" in player.play(2).text
    assert "height" not in player.key("F10").text
    assert printed(player) == ["F10"]
