"""Polygons with many edges: bounded work, and the same picture as without cells."""

import numpy as np
import pytest

from glsim import *
from glsim.drawing.viewport import View
from glsim.render import outlines
from glsim.render.instances import clamped
from glsim.render.preparation import prepare
from tests.pictures import difference, recorded, rendered
from tests.render.rasteriser import around


def waveform(count, rng):
    x = np.linspace(-1.3, 1.3, count - 2)
    return np.vstack([(1.3, -1), (-1.3, -1), np.column_stack([x, rng.uniform(-0.9, 0.9, len(x))])])


POLYGONS = {
    "waveform": waveform,
    "waveform on its side": lambda count, rng: waveform(count, rng)[:, ::-1],
    "burst": lambda count, rng: around(np.resize([1.7, 0.05], count)),
    "scribble": lambda count, rng: rng.uniform(-1.5, 1.5, (count, 2)),
    "stairs": lambda count, rng: np.round(around([0.9] * count) * 6) / 6,
}


@pytest.mark.parametrize("name", POLYGONS)
def test_no_polygon_takes_a_billion_visits_of_a_pixel_to_an_edge(name):
    corners = POLYGONS[name](10_000, np.random.default_rng(0))
    drawing = recorded(lambda: drawFilledPolygon(Colors.blue, corners))
    quads, _ = prepare(drawing, View((1920, 1440), 1.5), None)
    half = 0.5 * (quads["x_axis"] + quads["y_axis"])
    low, high = (clamped(quads["origin"] + side, 0j, 1920 + 1440j) for side in (-half, half))
    assert 0 < ((high - low).real * (high - low).imag * quads["edges"][:, 1]).sum() < 1e9


@pytest.mark.usefixtures("either_path")
@pytest.mark.parametrize("most_visits", [9e8, 1])
@pytest.mark.parametrize("name", POLYGONS)
def test_cells_change_no_pixel(name, most_visits, monkeypatch):
    def draw():
        rng = np.random.default_rng(1)
        for color in (RGB(255, 0, 0), RGB(0, 0, 255, 100), RGB(0, 90, 0, 200)):
            drawFilledPolygon(color, POLYGONS[name](40, rng))
            rotate(rng.uniform(0, 360))
            translate(rng.uniform(-0.6, 0.6, 2))

    monkeypatch.setattr(outlines, "_MOST_VISITS", most_visits)
    in_cells = rendered(draw, View((125, 96)))
    monkeypatch.setattr(outlines, "_FEW_EDGES", 40)
    assert difference(in_cells, rendered(draw, View((125, 96)))) <= 1
