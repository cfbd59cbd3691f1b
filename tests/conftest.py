import pytest

from glsim.drawing import pen
from glsim.errors import forget_warnings
from glsim.frame.current import Run, current
from tests.desktop import Desktop, virtual_display


@pytest.fixture(autouse=True)
def _fresh_process_state():
    forget_warnings()
    pen.take_style()
    current.run = current.idle = Run()


@pytest.fixture(scope="session")
def display():
    with virtual_display() as name:
        yield name


@pytest.fixture
def desktop(display, tmp_path):
    with Desktop(display, tmp_path) as desktop:
        yield desktop
