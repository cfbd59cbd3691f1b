"""Each example runs for 600 frames, and shows what it sets out to teach."""

import ast
import importlib
import math
import re
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image

from glsim import *
from glsim import examples
from glsim.examples import (
    bouncing_ball,
    cloth,
    commands,
    mouse,
    particles,
    primitives,
    solar_system,
    springs,
    tank,
    walking_figure,
)
from glsim.random_numbers import seed_run
from glsim.sound import output
from glsim.support.errors import forget_warnings
from scripts import make_assets, make_gallery

FRAMES = 600
WIDTH, HEIGHT = 640, 480
PIXEL = 2 / HEIGHT
STILL = ["primitives", "face"]
# These have test files of their own.
TESTED_ELSEWHERE = [
    "two_balls",
    "many_balls",
    "ball_pit",
    "gas",
    "heat",
    "collision_lab",
    "platformer",
    "integrators",
    "galton_board",
    "merge",
    "planets",
    "double_slit",
    "billiards",
]
COURSE = [name for name in examples.names() if name not in TESTED_ELSEWHERE]


class Play(Headless):
    def __init__(self, name):
        seed_run(1)
        module = importlib.import_module(f"glsim.examples.{name}")  # Some tests patch it.
        (game,) = (kind for kind in Game2D.__subclasses__() if kind.__module__ == module.__name__)
        super().__init__(game(), (WIDTH, HEIGHT))

    def hold(self, key, frames):
        make_gallery.hold(self, key, frames)
        return self.step()

    def tap(self, *keys):
        for key in keys:
            self.hold(key, 1)

    def to(self, frame):
        return self.step(frame - self.frame)

    def places_of(self, color):
        """Return the position of every pixel that has exactly this colour."""
        wanted = [round(255 * channel) for channel in color]
        rows, columns = np.nonzero((self.pixels() == wanted).all(axis=2))
        return np.column_stack([columns + 0.5 - WIDTH / 2, HEIGHT / 2 - rows - 0.5]) * PIXEL

    def centre_of(self, color):
        return tuple(self.places_of(color).mean(axis=0))


@pytest.fixture(autouse=True)
def says_nothing(capsys):
    forget_warnings()
    yield
    output.stop_all()
    assert capsys.readouterr() == ("", "")


@pytest.fixture
def play(request):
    """Runs the example that the test is named after, and sees that it gets to the last frame."""
    (name,) = (name for name in COURSE if request.node.name.startswith(f"test_{name}__"))
    run = Play(name)
    yield run
    assert run.frame >= FRAMES


def near(x, y):
    return pytest.approx((x, y), abs=PIXEL)


def test_primitives__each_label_names_the_call_that_draws_its_cell(play):
    pixels = play.to(FRAMES).pixels().astype(int)
    for index, (name, draw) in enumerate(primitives.SHAPES.items()):
        assert name in draw.__code__.co_names
        x, y = -0.96 + 0.64 * (index % 4), 0.66 - 0.62 * (index // 4)
        row, column = round(HEIGHT / 2 - y / PIXEL), round(WIDTH / 2 + x / PIXEL)
        cell = pixels[row - 55 : row + 55, column - 70 : column + 70]
        assert (np.ptp(cell, axis=2) > 60).sum() > 200, name
    assert play.centre_of(Colors.tomato) == near(-0.96, 0.66)


def test_face__the_halves_mirror_and_scale_makes_an_oval(play):
    pixels = play.to(FRAMES).pixels().astype(int)
    assert (np.abs(pixels - pixels[:, ::-1]).max(axis=2) > 8).mean() < 0.001
    cheeks = np.abs(play.places_of(Colors.lightpink))
    assert tuple(np.ptp(cheeks, axis=0)) == pytest.approx((0.22, 0.14), abs=2 * PIXEL)


def test_solar_system__the_moons_turn_adds_to_the_earths(play):
    for frame in 70, 333, FRAMES:
        play.to(frame)
        year = 2 * math.pi * frame / 60 / solar_system.YEAR
        month = year + 2 * math.pi * frame / 60 / solar_system.MONTH
        earth = vec2(math.cos(year), math.sin(year)) * 0.62
        moon = earth + vec2(math.cos(month), math.sin(month)) * 0.14
        assert play.centre_of(Colors.dodgerblue) == near(*earth)
        assert play.centre_of(Colors.silver) == near(*moon)


def test_walking_figure__the_feet_swap_every_half_stride_and_stay_near_the_road(play):
    stride = round(60 * walking_figure.STRIDE)
    near_shoe, far_shoe = Colors.saddlebrown, Colors.saddlebrown * 0.75
    for frame in stride // 4, 7 * stride + stride // 4:
        in_front = play.to(frame).centre_of(near_shoe)
        assert in_front[0] > 0.25
        assert play.step(stride // 2).centre_of(far_shoe) == near(*in_front)
        assert play.centre_of(near_shoe)[0] < -0.15
    while play.frame < FRAMES:
        soles = [play.places_of(shoe)[:, 1].min(initial=1.0) for shoe in (near_shoe, far_shoe)]
        assert min(soles) == pytest.approx(walking_figure.GROUND, abs=0.06)
        play.step(6)


def test_mouse__paint_lands_under_the_cursor_only_while_the_button_is_down(play):
    play.move_cursor((-1.0, 0.5))
    play.hold(GLFW_MOUSE_BUTTON_LEFT, 30)
    play.move_cursor((0.7, -0.3))
    play.tap(GLFW_MOUSE_BUTTON_RIGHT, GLFW_MOUSE_BUTTON_LEFT, GLFW_MOUSE_BUTTON_RIGHT)
    play.move_cursor((0.0, 0.0))
    play.to(FRAMES)
    assert len(play.game.dots) == 2
    assert play.centre_of(mouse.PAINTS[0]) == near(-1.0, 0.5)
    assert play.centre_of(mouse.PAINTS[1]) == near(0.7, -0.3)


def test_tank__a_shell_flies_its_parabola_and_leaves_the_tank_where_it_was(play):
    play.hold(GLFW_KEY_RIGHT, 60).hold(GLFW_KEY_UP, 20).tap(GLFW_KEY_SPACE)
    (shell,), fired = play.game.shells, play.frame - 1
    direction = vec2(0.5, math.sqrt(3) / 2)
    muzzle = vec2(-0.4, -0.5) + direction * tank.BARREL_LENGTH
    play.to(fired + 90)
    expected = muzzle + direction * tank.SHELL_SPEED * 1.5 + tank.GRAVITY * (1.5**2 / 2)
    first_order_error = tank.GRAVITY * (1.5 / 60 / 2)
    assert tuple(shell.position) == pytest.approx(tuple(expected + first_order_error))
    play.to(FRAMES)
    assert play.game.shells == []
    assert tuple(play.game.tank.turret) == pytest.approx((-0.4, -0.5))


def test_houses__each_has_values_of_its_own_and_keeps_them(play):
    first = play.step().pixels().copy()
    assert (play.to(FRAMES).pixels() == first).all()
    houses = play.game.houses
    assert len({house.position for house in houses}) == len({h.wall for h in houses}) == 20
    assert {house.floors for house in houses} == {1, 2, 3}
    play.tap(GLFW_KEY_SPACE)
    assert len(houses) == 21


def test_shapes__each_kind_covers_the_area_that_it_reports(play):
    shapes = play.game.shapes
    play.to(FRAMES)
    for shape in shapes:
        for other in shapes:
            other.color = Colors.blue if other is shape else Colors.white
        pixels = play.step().pixels().astype(int)
        covered = (pixels[..., 2] - pixels[..., 0]).sum() / 255 * PIXEL**2
        assert covered == pytest.approx(shape.area(), rel=0.05)  # A disc grows by half a pixel.
    assert len({type(shape) for shape in shapes}) == 3


def test_commands__they_go_to_the_chosen_piece_and_undo_in_reverse(play, monkeypatch):
    red, blue = play.game.chosen, play.game.other
    monkeypatch.setitem(commands.BINDINGS, GLFW_KEY_J, commands.Move(vec2(0, 3)))
    play.tap(GLFW_KEY_RIGHT, GLFW_KEY_SPACE, GLFW_KEY_TAB, GLFW_KEY_J)
    assert (red.cell, red.angle, blue.cell) == ((-1, 0), 90, (2, 3))
    keys = [*commands.BINDINGS, GLFW_KEY_TAB]
    play.tap(*np.random.default_rng(0).choice(keys, 150))
    play.tap(*[GLFW_KEY_Z] * 155)
    assert (red.cell, red.angle, blue.cell, blue.angle) == ((-2, 0), 0, (2, 0), 0)


def test_tank_with_sound__the_motor_loops_while_driving_and_effects_play_once(play):
    def playing():
        return {name for name in ("motor", "cannon", "crash") if play.game.sounds.isPlaying(name)}

    play.tap(GLFW_KEY_SPACE)
    assert playing() == {"cannon"}
    play.press(GLFW_KEY_UP)
    play.step(45)
    assert (playing(), play.game.hits) == ({"motor", "crash"}, 1)
    play.to(FRAMES)
    assert playing() == {"motor"}
    play.hold(GLFW_KEY_UP, 1)
    assert playing() == set()


def test_bouncing_ball__each_height_is_e_squared_of_the_last(play):
    heights = []
    for _ in range(FRAMES):
        position = play.step().game.ball.position
        heights.append(position.y - bouncing_ball.FLOOR - bouncing_ball.RADIUS)
        assert abs(position.x) < bouncing_ball.WALL - bouncing_ball.RADIUS + 1e-3
    peaks = [b for a, b, c in zip(heights, heights[1:], heights[2:], strict=False) if a < b >= c]
    expected = [bouncing_ball.DROP * bouncing_ball.RESTITUTION ** (2 * n) for n in range(1, 9)]
    assert peaks[:8] == pytest.approx(expected, abs=PIXEL)
    assert min(heights) >= -1e-12


def test_springs__the_period_is_the_formulas_and_the_swing_neither_grows_nor_dies(play):
    weights = play.game.weights
    lengths = np.array([[w.length for w in play.step().game.weights] for _ in range(FRAMES)])
    for weight, length in zip(weights, lengths.T, strict=True):
        formula = 2 * math.pi * math.sqrt(weight.mass / springs.STIFFNESS)
        offset = length - springs.REST_LENGTH - weight.mass * springs.GRAVITY / springs.STIFFNESS
        crossings = [i + a / (a - b) for i, (a, b) in enumerate(pairwise(offset)) if a < 0 <= b]
        assert np.diff(crossings) / 60 == pytest.approx(formula, rel=0.001)
        assert weight.period == pytest.approx(formula, abs=0.005)
        assert np.abs(offset[-150:]).max() == pytest.approx(0.25, rel=0.01)


def test_cloth__at_rest_the_pins_carry_its_weight_and_a_tug_does_not_tear_it(play):
    knots = play.to(FRAMES).game.knots.values()
    carried = sum((knot.force for knot in knots if knot.pinned), vec2())
    weight = cloth.GRAVITY * cloth.MASS * len(knots)
    assert (carried - weight).getMagnitude() < 0.01 * weight.getMagnitude()
    play.move_cursor((1.3, -1.0))
    play.press(GLFW_MOUSE_BUTTON_LEFT)
    assert tuple(play.step(20).game.held.position) == near(1.3, -1.0)
    play.hold(GLFW_MOUSE_BUTTON_LEFT, 1).hold(GLFW_KEY_SPACE, 60)
    assert all(knot.position.getMagnitude() < 2.0 for knot in knots)


def test_particles__their_number_settles_at_birth_rate_times_lifetime(play):
    settled = particles.BIRTHS_PER_FRAME * 60 * particles.LIFETIME
    assert len(play.to(60).game.particles) == settled / 2
    for frame in 200, FRAMES:
        assert abs(len(play.to(frame).game.particles) - settled) <= particles.BIRTHS_PER_FRAME
    assert particles.NOZZLE == (0.0, -0.8)


def test_sprites__the_key_colour_is_gone_and_the_bird_flaps_turns_and_collects(play):
    beak, wing, gold = RGB(255, 176, 32), RGB(150, 36, 32), RGB(255, 210, 60)
    pixels = play.step().pixels().astype(int)
    assert len(play.places_of(gold)) > 500
    red, green, blue = pixels[:, 180:].T  # All but the bird.
    assert (np.minimum(red, blue) <= green).all()
    assert play.centre_of(wing)[1] > play.step(15).centre_of(wing)[1] + 0.05
    assert play.centre_of(beak)[0] > play.game.bird.x
    play.hold(GLFW_KEY_RIGHT, 40).hold(GLFW_KEY_LEFT, 40).to(FRAMES)
    assert play.centre_of(beak)[0] < play.game.bird.x
    assert len(play.game.coins) == 5


@pytest.mark.parametrize("name", [name for name in COURSE if name not in STILL] + ["_starter"])
def test_r_brings_back_the_first_frame(name, monkeypatch):
    module = importlib.import_module(f"glsim.examples.{name}")
    monkeypatch.setattr(module, "RandomNumberGenerator", lambda: RandomNumberGenerator(7))
    play = Play(name)
    first = play.step().pixels().copy()
    play.tap(GLFW_KEY_SPACE, GLFW_KEY_UP, GLFW_KEY_RIGHT, GLFW_MOUSE_BUTTON_LEFT)
    assert (play.step(45).pixels() != first).any()
    play.tap(GLFW_KEY_R)
    assert (play.pixels() == first).all()


@pytest.mark.parametrize("name", COURSE)
def test_a_course_example_has_a_lesson_test_and_lists_its_keys(name):
    assert any(test.startswith(f"test_{name}__") for test in globals())
    source = examples.path_of(name).read_text(encoding="utf-8")
    manual = ast.get_docstring(ast.parse(source)).partition("\n")[2].upper()
    manual = manual.replace("ARROW KEYS", "LEFT RIGHT UP DOWN")
    keys = re.findall(r"GLFW_(?:KEY|MOUSE_BUTTON)_(\w+)", source)
    assert set(keys) <= set(re.findall(r"\w+", manual))
    assert re.findall(r"^(?:from|import) glsim.*", source, re.M) == ["from glsim import *"]


def test_every_file_has_one_chapter_and_a_thumbnail_in_the_gallery():
    listed = " ".join(examples.CHAPTERS.values()).split()
    assert sorted(name for name in listed if name in examples.names()) == examples.names()
    remedy = "run python scripts/make_gallery.py"
    thumbnails = sorted(file.stem for file in (make_gallery.DOCS / "gallery").iterdir())
    assert thumbnails == examples.names(), remedy
    assert (make_gallery.DOCS / "gallery.md").read_text("utf-8") == make_gallery.page(), remedy


def test_the_assets_are_what_their_script_makes(tmp_path):
    def content(path):
        if path.suffix == ".wav":
            return np.frombuffer(path.read_bytes(), "<i2").astype(int)
        with Image.open(path) as picture:
            return np.array(picture.convert("RGBA"), int)

    make_assets.main(tmp_path)
    assert {f.name for f in tmp_path.iterdir()} == {f.name for f in make_assets.ASSETS.iterdir()}
    for made in tmp_path.iterdir():
        assert np.abs(content(made) - content(make_assets.ASSETS / made.name)).mean() < 0.5
