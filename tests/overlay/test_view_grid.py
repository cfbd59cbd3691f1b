from fractions import Fraction

import numpy as np
import pytest

from glsim import *
from glsim.drawing.draw_list import BOX, TEXT, WHITE, SceneView
from glsim.drawing.view_grid import SceneGrid, draw_view_grid
from glsim.drawing.viewport import Camera, View
from glsim.overlay.canvas import Canvas
from glsim.overlay.grid_labels import draw_grid_labels, labels_of
from tests.pictures import ink, recorded, rendered


def pixels_with_grid(draw, size=(400, 300)):
    game = type("Sketch", (Game2D,), {"update": draw, "draw_grid": True})()
    return Headless(game, size).step().pixels()


def test_the_usual_view_has_the_lectures_grid_and_no_numbers():
    expected = rendered(lambda: drawGrid(Colors.gray, 0.5), View((400, 300)))
    assert (pixels_with_grid(lambda _: None) == expected).all()


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ("-0.5 0 0.5", "-0.5 0 0.5"),
        ("0 20000 120000", "0 20000 120000"),
        ("-5e10 0 1.5e11", "-5e10 0 1.5e11"),
        ("0 5e-10 1e-9", "0 5e-10 1e-9"),
        ("778500000000 778500000000.2", "778500000000 778500000000.2"),
    ],
)
def test_numbers_are_written_exactly_and_alike(values, labels):
    assert labels_of([Fraction(value) for value in values.split()]) == labels.split()


@pytest.mark.parametrize(("x", "height"), [(0, 3e-9), (7, 12), (1e11, 5e11), (7.785e11 + 0.37, 1)])
@pytest.mark.parametrize("zoom", [0.3, 1, 40])
def test_a_line_lies_where_the_program_draws_that_number(x, height, zoom):
    scene, view = SceneView(x, -x, height), View((400, 300), camera=Camera(0.3, 0.1, zoom))
    grid = SceneGrid.of(scene, view)
    drawing = recorded(lambda: draw_view_grid(scene, view))
    assert len(drawing.shapes) == len(grid.columns) + len(grid.rows)
    for line, shape in zip(grid.columns, drawing.shapes, strict=False):
        point = recorded(
            lambda line=line: (setView((x, -x), height), drawPoint(Colors.red, (line.value, 0), 1))
        )
        assert abs(point.shapes["origin"][0, 0] - shape["origin"][0]) < 2e-4 * height
    inked = ink(rendered(lambda: draw_view_grid(scene, view), view)) > 0.1
    assert inked.all(axis=0).sum() >= len(grid.columns) - 3  # They cross the whole window.
    assert inked.all(axis=1).sum() >= len(grid.rows) - 3


@pytest.mark.parametrize("seed", range(40))
def test_in_any_view_the_numbers_are_round_true_apart_and_on_screen(seed):
    rng = np.random.default_rng(seed)
    height = 10 ** rng.uniform(-12, 14)
    scene = SceneView(*(height * rng.normal(size=2) * 10 ** rng.uniform(0, 12)).tolist(), height)
    camera = Camera(*rng.normal(size=2).tolist(), 10 ** rng.uniform(-1, 3))
    view = View([(640, 480), (600, 900), (2560, 1440)][seed % 3], 1.0 + seed % 3 // 2, camera)
    canvas = Canvas(view)
    drawing = canvas.layer(lambda: draw_grid_labels(scene, view, canvas, WHITE, 52.0)).drawing
    boxes, texts = (drawing.shapes[drawing.shapes["kind"] == kind] for kind in (BOX, TEXT))

    middles = boxes["origin"]
    halves = 0.5 * abs(boxes["x_axis"] + boxes["y_axis"])
    assert (abs(middles) + halves <= (view.size[0] / view.size[1] + 1e-3, 1.001)).all()
    assert (middles[:, 1] - halves[:, 1] > -1 + 2 * 52 / canvas.height).all()
    overlaps = (abs(middles[:, None] - middles) < halves[:, None] + halves - 1e-9).all(axis=2)
    assert overlaps.sum() == len(boxes)

    axes = (middles[:, 1] > middles[:, 1].min()).astype(int)
    assert min(np.bincount(axes)) >= 2
    step = SceneGrid.of(scene, view).step
    assert f"{float(step):e}"[:5] in ("1.000", "2.000", "5.000")
    for middle, text, axis in zip(middles, texts, axes, strict=True):
        value = Fraction(drawing.assets[text["index"]].text)
        usual = 2 * float(value - Fraction(scene[axis])) / height
        assert value % step == 0
        assert (usual - (camera.x, camera.y)[axis]) * camera.zoom == pytest.approx(
            middle[axis], abs=2e-3
        )


def test_draw_grid_puts_the_same_lines_on_top_and_leaves_the_pen_as_it_was():
    def scene(game, covered):
        setView((1.5e11, 0), 4e10)
        setLineWidth(5)
        translate(1.5e11, 3e9)
        if covered:
            drawFilledBox(Colors.white, 1e12, 1e12)
            game.drawGrid()
        drawWiredCircle(Colors.red, 4e9)

    under = pixels_with_grid(lambda game: scene(game, False))
    assert (np.diff((ink(under[5]) > 0.02).astype(int)) == 1).sum() == 11  # one every 5e9
    assert (pixels_with_grid(lambda game: scene(game, True)) == under).all()
