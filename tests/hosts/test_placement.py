"""A window shows whole, on the monitor that was asked for."""

import random

import pytest

from glsim.hosts.placement import Rectangle, fitted
from tests.desktop import Desktop, reporting_game, virtual_display

# Xvfb has one monitor and no window manager, so GLFW is made to report two, with panels.
TWO_MONITORS = """
import glfw
areas = {"first": (0, 30, 700, 1020), "second": (760, 0, 640, 440)}
glfw.get_monitors, glfw.get_primary_monitor = lambda: list(areas), lambda: "first"
glfw.get_monitor_workarea = areas.get
glfw.get_window_frame_size = lambda _: (5, 35, 5, 5)
"""
REPORT = 'seen["size"] = [self.width, self.height]'


def test_any_window_ends_in_the_room_in_shape_and_as_large_as_fits():
    rng = random.Random(1)
    for _ in range(2000):
        window, room = (
            Rectangle(*rng.choices(range(-500, 500), k=2), *rng.choices(range(1, 3000), k=2))
            for _ in range(2)
        )
        place = fitted(window, room)
        assert room.left <= place.left <= room.left + room.width - place.width
        assert room.top <= place.top <= room.top + room.height - place.height
        scale = min(room.width / window.width, room.height / window.height, 1)
        assert place[2:] == pytest.approx((window.width * scale, window.height * scale), abs=1)
        assert fitted(place, room) == place


@pytest.mark.desktop
@pytest.mark.parametrize("screen", [(1366, 768), (800, 1280)])
def test_on_a_small_screen_the_window_fits(screen, tmp_path):
    with virtual_display(screen) as display, Desktop(display, tmp_path) as desktop:
        desktop.play(reporting_game(REPORT, size=(1280, 960)))
        place = Rectangle(*desktop.geometry)
        assert place.shared_area(Rectangle(0, 0, *screen)) == place.width * place.height
        assert place.width / place.height == pytest.approx(4 / 3, abs=0.002)
        assert min(screen[0] - place.width, screen[1] - place.height) <= 32  # Wine's frame
        assert desktop.reports[0]["size"] == [place.width, place.height]


@pytest.mark.parametrize(
    ("size", "display_ix", "geometry"),
    [
        ((1280, 960), 0, (5, 296, 690, 518)),
        ((1280, 960), 1, (813, 35, 533, 400)),
        ((400, 300), 1, (880, 85, 400, 300)),
        ((400, 300), 2, (150, 405, 400, 300)),
    ],
)
def test_it_keeps_clear_of_the_panels_of_its_own_monitor(desktop, size, display_ix, geometry):
    desktop.play(TWO_MONITORS + reporting_game(REPORT, size=(*size, False, display_ix)))
    assert desktop.geometry == geometry
    assert desktop.reports[0]["size"] == list(geometry[2:])
