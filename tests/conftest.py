import pytest

from glsim.drawing import pen
from glsim.frame.current import Run, current
from glsim.rewind.side_effects import watch
from glsim.running.cleanup import Cleanup
from glsim.support.errors import forget_warnings
from tests.desktop import WINDOWS, Desktop, virtual_display
from tests.player import Player

collect_ignore = [] if WINDOWS else ["windows"]


def pytest_configure(config):
    config.addinivalue_line("markers", "desktop: opens a window on a virtual display")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "display" in item.fixturenames:
            item.add_marker("desktop")


@pytest.fixture(autouse=True)
def _fresh_process_state():
    forget_warnings()
    pen.take_style()
    current.run = current.idle = Run()
    watch.listener = Cleanup.current = None


@pytest.fixture
def player(tmp_path, tmp_path_factory):
    with Player(tmp_path, tmp_path_factory.getbasetemp()) as player:
        yield player


@pytest.fixture(scope="session")
def display():
    with virtual_display() as name:
        yield name


@pytest.fixture
def desktop(display, tmp_path):
    with Desktop(display, tmp_path) as desktop:
        yield desktop
