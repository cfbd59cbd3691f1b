"""A laptop's 1920x1080 screen, at the scalings that people choose."""

import pytest

from tests.desktop import WINDOWS, Desktop, reporting_game, until, virtual_display
from tests.hosts.test_window import CURSOR_AND_SHAPES, KEYS, disc_size
from tests.pictures import ink

pytestmark = pytest.mark.desktop
SCREEN = (1920, 1080)
WINDOWS_FRAME = 32  # logical pixels at most, which Wine draws by itself


@pytest.fixture(scope="module", params=[1, 1.5, 2])
def scaled(request, tmp_path_factory):
    with virtual_display(SCREEN) as display:
        setup = Desktop(display, tmp_path_factory.mktemp("scaling"))
        setup.set_scaling(request.param)
        yield display, request.param
        setup.set_scaling(1)


@pytest.fixture
def scale(scaled):
    return scaled[1]


@pytest.fixture
def desktop(scaled, tmp_path):
    with Desktop(scaled[0], tmp_path) as desktop:
        yield desktop


def test_sizes_the_cursor_and_sliders_are_in_logical_pixels(desktop, scale):
    desktop.play(reporting_game(CURSOR_AND_SHAPES + KEYS))
    assert desktop.geometry[2:] == (400 * scale, 300 * scale)
    desktop.point_at(200 * scale, 150 * scale)
    centre = pytest.approx([0, 0, 200, 150], abs=0.005)
    until(lambda: desktop.reports[-1]["cursor"] == centre, "the cursor at the centre")
    until(lambda: disc_size(desktop)[0], "the first picture")
    assert ink(desktop.pixels())[:, 3].sum() == pytest.approx(10 * scale, abs=0.05)
    desktop.do("key", "r")
    until(lambda: any(report["came_up"] for report in desktop.reports), "the key")
    assert desktop.quit() == 0

    desktop.play(reporting_game('seen["value"] = slider("size", 0.0, 2.0, 0.5)'))
    desktop.drag((40 * scale, 30 * scale), (63 * scale, 200))
    until(lambda: desktop.reports[-1]["value"] == pytest.approx(1.0, abs=0.02), "the slider")


def assert_fits(desktop, scale):
    """The lecture's 1280x960, as large as fits. With no window manager, it has no frame."""
    left, top, width, height = desktop.geometry
    assert width / height == pytest.approx(4 / 3, abs=0.002)
    frame = WINDOWS_FRAME * scale if WINDOWS else 0
    assert min(960 * scale, SCREEN[1] - frame) <= height <= 960 * scale
    assert left + width <= SCREEN[0]
    assert top + height <= SCREEN[1]
    assert min(left, top) >= 0


def test_a_large_window_keeps_its_shape_and_fits_the_screen(desktop, scale):
    desktop.play(reporting_game(size=(1280, 960)))
    assert_fits(desktop, scale)


def test_so_does_one_that_a_restart_enlarges(desktop, scale):
    desktop.play(reporting_game())
    (desktop.folder / "game.py").write_text(reporting_game('seen["new"] = 1', size=(1280, 960)))
    desktop.do("key", "F5")
    until(lambda: "new" in desktop.reports[-1], "the restart")
    assert_fits(desktop, scale)


def test_a_full_screen_game_knows_its_size_in_init_and_after_a_restart(desktop, scale):
    early = """
def __init__(self, *arguments):
    super().__init__(*arguments)
    self.early = [self.width, self.height]
"""
    sizes = 'seen["sizes"] = self.early, [self.width, self.height]'
    desktop.play(reporting_game(sizes, early, size=(400, 300, True)))
    desktop.do("key", "F5")
    until(lambda: [report["frame"] for report in desktop.reports].count(1) == 2, "the restart")
    screen = [SCREEN[0] / scale, SCREEN[1] / scale]
    assert all(report["sizes"] == [screen, screen] for report in desktop.reports)
