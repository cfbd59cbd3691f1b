import pytest

from glsim.sound import SoundEngine, output
from glsim.support.errors import forget_warnings


@pytest.fixture
def engine(monkeypatch):
    """An engine on a fresh, silent output."""
    monkeypatch.setattr(output, "_output", output._Output())
    forget_warnings()
    output.set_silent(True)
    yield SoundEngine()
    output.set_silent(True)
