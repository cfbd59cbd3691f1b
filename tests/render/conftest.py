import pytest

from glsim.hosts.offscreen import offscreen
from glsim.render.renderer import Renderer


@pytest.fixture(scope="session")
def _renderers():
    with offscreen().context as context:
        return {"software": Renderer(context, True), "GPU": Renderer(context, False)}


@pytest.fixture(params=["software", "GPU"])
def either_path(request, _renderers, monkeypatch):
    """Draw as for a software renderer, and then as for a GPU, whichever this machine has."""
    monkeypatch.setattr(offscreen(), "renderer", _renderers[request.param])
    return request.param
