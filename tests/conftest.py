from pathlib import Path

import pytest

from glsim.drawing import pen
from glsim.frame.current import Run, current
from glsim.rewind.side_effects import watch
from glsim.running.cleanup import Cleanup
from glsim.support.errors import forget_warnings
from tests.desktop import WINDOWS, Desktop, virtual_display
from tests.player import Player

collect_ignore = [] if WINDOWS else ["windows"]

# These take long, or need a compiler or Debian's packages.
NOT_QUICK = """
    cli core hosts physics port running viewer windows
    drawing/test_fonts.py drawing/test_line_breaks.py drawing/test_text.py
    examples/test_double_slit.py examples/test_physics_examples.py examples/test_platformer.py
    export/test_recording.py released/test_stored.py rewind/test_files.py
    render/test_any_transform.py render/test_reference_scenes.py render/test_shaders.py
    test_docs.py test_game.py test_grading.py test_notebook.py test_package.py
    test_pyinstaller.py test_run_script.py test_saving.py
"""
SLOW_PATHS = {Path(__file__).parent / name for name in NOT_QUICK.split()}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only fast tests that need only pip")


def pytest_ignore_collect(collection_path, config):
    if config.getoption("quick") and collection_path in SLOW_PATHS:
        return True
    return None


def pytest_configure(config):
    config.addinivalue_line("markers", "desktop: opens a window on a virtual display")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "display" in item.fixturenames:
            item.add_marker("desktop")
    if config.getoption("quick"):
        items[:] = [item for item in items if not {"display", "player"} & set(item.fixturenames)]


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
