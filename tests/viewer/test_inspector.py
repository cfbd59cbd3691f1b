"""Clicking, following, opening and plotting, as a user sees it."""

import os
import sys
from pathlib import Path

import numpy as np
import pytest

from glsim import examples
from tests.player import SIZE, program

CHANGED = bytes([110, 231, 183])
BALLS = """
class Ball:
    pos = vec2()
    hits = []
    def __init__(me, name, y):
        me.name, me.pos.y, me.steps = name, y, 0
    def draw(me):
        me.steps += 1
        with transformation():
            translate(me.pos)
            drawFilledCircle(Colors.blue, 0.1)
"""
# The first ball leaves the list, so the others change their places in it.
SHIFTING = """
if self.n == 1:
    self.balls = [Ball("a", -0.5), Ball("b", 0.5), Ball("c", 0.8)]
if self.n == 6:
    del self.balls[0]
impulse = 2 * self.n
for ball in self.balls:
    ball.draw()
"""


def at(x, y):
    """The pixel of a point in the paused picture, which is shrunk to fit above the bar."""
    half = (SIZE[1] - 52) / 2
    return SIZE[0] / 2 + x * half, half - y * half


def step_to(player, key, title):
    return player.key(key).until_shown(title)


def children(player):
    return Path(f"/proc/{player.process.pid}/task/{player.process.pid}/children").read_text()


def test_a_click_finds_the_line_and_the_members_at_that_frame_and_leaves_the_present(player):
    source = examples.path_of("two_balls").read_text().splitlines()
    line = next(n for n, text in enumerate(source, 1) if "drawFilledCircle" in text)
    player.start(None, "-m", "glsim", "--size", "1067x800", host=None).play(11).pause()
    player.rewind_to(1).click(*at(-0.7667, 0.3)).until_shown("RigidCircle at frame 1")
    assert f"two_balls.py, line {line} {source[line - 1].strip()}" in player.text
    assert player.value_of("pos") == "vec2(-0.766667, 0.299564)"
    assert player.value_of("vel") == "vec2(5.0, -0.0653333)"
    assert "(1.0, -1.0), Colors.blue, (1.0, 1.0)" in player.click(*at(1, 0.8)).text
    assert player.click(*at(0, 0.8)).value_of("epsilon") == "0.5"
    assert player.key("F2", "F2").frame == 14


def test_it_follows_and_marks_the_object_and_shows_what_has_changed(player):
    player.start(program(SHIFTING, BALLS)).play(7).pause()
    assert "Ball at frame 8" in player.click(*at(0, 0.5)).text
    for key, frame in [("F3", 9), *(("LEFT", n) for n in range(8, 3, -1)), ("RIGHT", 5)]:
        step_to(player, key, f"Ball at frame {frame}")
        assert (player.value_of("name"), player.value_of("steps")) == ("'b'", str(frame))
        assert [text for text, _, color in player.shown["texts"] if color == CHANGED] == [
            str(frame)
        ]
    rows, columns = np.nonzero((player.pixels()[:300] == (255, 209, 102)).all(axis=-1))
    middle = (columns.min() + columns.max()) / 2, (rows.min() + rows.max()) / 2
    assert middle == pytest.approx(at(0, 0.5), abs=3)
    assert "shared by every Ball" in player.text
    assert step_to(player, "F3", "Ball at frame 6").value_of("name") == "'b'"


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_click_on_the_newest_frame_runs_nothing_and_one_on_an_older_leaves_nothing(player):
    player.start(program(SHIFTING, BALLS + "print('started')")).play(7).pause()
    assert ("Ball at frame 8" in player.click(*at(0, 0.5)).text, children(player)) == (True, "")
    player.pixels()
    threads = len(os.listdir(f"/proc/{player.process.pid}/task"))  # noqa: PTH208
    player.key("LEFT").key("F2")
    assert len(os.listdir(f"/proc/{player.process.pid}/task")) == threads  # noqa: PTH208
    assert (children(player), player.output) == ("", "started\n")


def test_a_replay_for_a_click_may_not_write_even_if_the_first_run_did_not(player):
    player.start(program("if os.path.exists('flag'): open('flag', 'w')", "import os")).play(3)
    player.pause()
    player.save("mine", "flag")
    player.key("LEFT").click().until_shown("the program changed flag")
    assert player.read("flag") == "mine"


def test_the_background_has_the_variables_of_update_and_lists_open(player):
    player.start(program(SHIFTING, BALLS + "level = 3")).play(2).pause()
    player.click(*at(1, 0.5))
    assert (player.value_of("impulse"), player.value_of("level")) == ("6", "3")
    assert player.click_on("balls").click_on("[1]").value_of("pos") == "vec2(0.0, 0.5)"
    assert "[1]" not in player.click_on("balls").texts


def test_a_long_line_is_not_cut_inside_a_number(player):
    player.start(program("self.path = [vec2(1 / 3, -2 / 3)] * 4")).pause()
    text = player.click(*at(1, 0.5)).value_of("path")
    assert text.endswith((", ...", "] ...")) and set(text.split()[1:-1:2]) == {"-0.666667),"}


@pytest.mark.parametrize(
    "drawing",
    [
        "drawFilledCircles(Colors.red, self.x, 0.02)",
        "drawArrows(Colors.red, self.x - (0, 0.1), self.x + (0, 0.1))",
        "for x in self.x: drawPoint(Colors.red, x, 9)",
    ],
)
def test_a_shape_drawn_from_an_array_shows_its_own_row(player, drawing):
    arrays = (
        "x = np.column_stack([np.linspace(-1, 1, 41), np.zeros(41)]); v = x * 10; m = [*range(41)]"
    )
    player.start(program(drawing, "import numpy as np", members=arrays)).pause()
    player.click(*at(0.5, 0))
    assert [player.value_of(f"{name}[30]") for name in "xvm"] == ["[0.5, 0.0]", "[5.0, 0.0]", "30"]


@pytest.mark.parametrize(
    ("place", "name", "title", "last"),
    [((0, 0.5), "steps", "Ball: steps", "20"), ((1, 0.5), "impulse", "Game: impulse", "40")],
)
def test_a_click_on_a_number_plots_it_over_the_run(player, place, name, title, last):
    player.start(program(SHIFTING, BALLS)).play(19).pause()
    player.click(*at(*place)).click_on(name).until_shown(title)
    assert last in player.texts[: player.texts.index("Paused at frame 20")]
    assert not player.errors


ODD_VALUES = """
import array, collections, dataclasses, datetime, decimal, enum, fractions, numpy as np
from pyglm import glm
from glsim.physics import BallWorld
class Unbuilt(BallWorld):
    def __init__(self): pass
class Touchy:
    __slots__ = ("a", "__b")
    def __getattr__(self, name): raise RuntimeError
    def __eq__(self, other): raise RuntimeError
    def __bool__(self): raise RuntimeError
@dataclasses.dataclass(frozen=True)
class Point: x: float
loop = []; loop.append(loop)
rows = np.zeros(3, [("a", float), ("b", int, 2)])
odd = [
    BallWorld([(0, 0)], 0.1), Unbuilt(), Touchy(), Point(1), Point, loop,
    {Point(2): loop, (1, 2): {3}},
    rows, rows[0], rows.view(np.recarray), np.zeros((0, 2)), np.zeros(0), np.array(1.0),
    np.array(None), np.array([[None, loop]], object), np.ones(2, complex), np.array(["가", "b"]),
    np.zeros(2, "M8[s]"), np.timedelta64(1, "s"), np.ma.array([1, 2], mask=[0, 1]), np.ma.masked,
    np.float16(1), np.longdouble(1), np.str_("a"), np.zeros((2, 1, 1, 5)), 10**5000, "\\ud800\\0",
    glm.mat3(), glm.dvec2(), glm.vec3(), fractions.Fraction(1, 3), decimal.Decimal("nan"),
    datetime.date.min, array.array("f"), b"a", collections.namedtuple("N", "a")(1), iter(loop),
    collections.defaultdict(list), collections.Counter("a"), enum.IntFlag("F", "A B")(3),
    range(10**30), float("nan"), vec2(float("inf"), 0), Timer(), RandomNumberGenerator(),
]
"""


def test_no_value_makes_a_pause_or_a_click_fail(player):
    assign = "for n, value in enumerate(odd): setattr(self, f'v{n}', value)"
    player.start(program(assign, ODD_VALUES)).play(3).pause()
    assert player.click().value_of("n") == "4"
    player.rewind_to(2).until(lambda: "n" in player.texts and player.value_of("n") == "2")
    assert (player.quit(), player.errors) == (0, "")
