"""Shapes that abut show nothing of what lies behind them, and lone edges stay smooth."""

from itertools import pairwise

import numpy as np
import pytest

from glsim import *
from glsim.drawing.viewport import Camera, View
from tests.pictures import difference, ink, rendered
from tests.render.rasteriser import Paper, around, rectangle

SIZE = (96, 96)
SOLID = ImageObject(np.ones((4, 4)))
HOLED = np.full((16, 16, 4), 255, np.uint8)
HOLED[7:9, 7:9, 3] = 254
HOLED = ImageObject(HOLED, smooth=False)


def box(color, left, bottom, right, top):
    with transformation():
        translate((left + right) / 2, (bottom + top) / 2)
        drawFilledBox(color, right - left, top - bottom)


def stretched(image):
    def draw(color, left, bottom, right, top):
        with transformation():
            translate((left + right) / 2, (bottom + top) / 2)
            scale(left - right, top - bottom)
            image.draw(color)

    return draw


def halves(color, left, bottom, right, top):
    drawFilledTriangle(color, (left, bottom), (right, bottom), (right, top))
    drawFilledTriangle(color, (left, bottom), (left, top), (right, top))


TILES = [box, stretched(SOLID), stretched(HOLED), halves]


def grid(rng, tiles):
    side = rng.uniform(0.1, 0.4)
    lines = list(pairwise(np.arange(-2, 2 + side, side)))
    return [(rng.choice(tiles), x0, y0, x1, y1) for x0, x1 in lines for y0, y1 in lines]


def bricks(rng, tiles):
    def cuts():
        return pairwise([-2, *np.arange(-1.7, 1.8, 0.3) + rng.uniform(-0.1, 0.1, 12), 2])

    return [(rng.choice(tiles), x0, y0, x1, y1) for y0, y1 in cuts() for x0, x1 in cuts()]


def mesh(rng):
    points = np.dstack(np.mgrid[-2:2.1:0.25, -2:2.1:0.25]) + rng.uniform(-0.06, 0.06, (17, 17, 2))
    return [
        (drawFilledTriangle, points[i, j], points[i + 1, j + 1], points[i + side, j + 1 - side])
        for i, j, side in np.ndindex(16, 16, 2)
    ]


def pie(rng):
    rim = around([4] * 23, rng.uniform(0, 90))
    return [(drawFilledPolygon, [(0, 0), rim[n - 1], rim[n]]) for n in range(23)]


def hexagons(rng):
    def hexagon(color, column, row):
        with transformation():
            translate(0.3 * column, 0.2 * 3**0.5 * (row + column % 2 / 2))
            drawFilledRegularConvexPolygon(color, 0.2, 0, 6)

    return [(hexagon, column - 7, row - 7) for column, row in np.ndindex(15, 15)]


def countries(rng):
    y = np.linspace(-2, 2, 70)
    borders = [np.column_stack([x + rng.uniform(-0.1, 0.1, 70), y]) for x in (-2, -0.4, 0.3, 2)]
    return [(drawFilledPolygon, [*west, *east[::-1]]) for west, east in pairwise(borders)]


TILINGS = {
    "boxes": lambda rng: grid(rng, TILES[:1]),
    "pictures": lambda rng: grid(rng, TILES[1:2]),
    "pictures with holes": lambda rng: grid(rng, TILES[2:3]),
    "all kinds": lambda rng: grid(rng, TILES),
    "bricks": lambda rng: bricks(rng, TILES[:1]),
    "bricks of all kinds": lambda rng: bricks(rng, TILES),
    "mesh": mesh,
    "pie": pie,
    "hexagons": hexagons,
    "countries": countries,
}


@pytest.mark.parametrize("alpha", [255, 128])
@pytest.mark.parametrize("name", TILINGS)
def test_a_tiling_is_one_even_coat(name, alpha):
    for seed in range(4):
        rng = np.random.default_rng(seed)
        tiles, far = TILINGS[name](rng), rng.uniform(-50, 50, 2)

        def draw():
            translate(far)
            drawFilledBox(Colors.white, 9, 9)
            rotate(rng.uniform(0, 360) * (seed % 2))
            scale(1, (-1) ** (seed // 2))
            for index in rng.permutation(len(tiles)) if seed else range(len(tiles)):
                tiles[index][0]((0, 0, 0, alpha), *tiles[index][1:])

        view = View(SIZE, 1.5, Camera(*far + rng.uniform(-0.2, 0.2, 2), rng.uniform(1, 1.5)))
        assert difference(rendered(draw, view), 255 - alpha) <= 8, f"seed {seed}"


@pytest.mark.parametrize("degrees", [0, 20])
@pytest.mark.parametrize("alpha", [255, 128])
@pytest.mark.parametrize("tile", TILES)
def test_tiles_have_the_smooth_outline_of_one_shape(tile, alpha, degrees):
    def drawn(xs, ys):
        rotate(degrees)
        for (x0, x1), (y0, y1) in ((x, y) for x in pairwise(xs) for y in pairwise(ys)):
            tile((0, 0, 0, alpha), x0, y0, x1, y1)

    xs, ys = np.linspace(-0.613, 0.551, 6), np.linspace(-0.49, 0.573, 5)
    parts = ink(rendered(lambda: drawn(xs, ys), View(SIZE)))
    whole = ink(rendered(lambda: drawn(xs[[0, -1]], ys[[0, -1]]), View(SIZE)))
    assert abs(parts - whole).max() <= (0.2 if tile is halves else 0.04)


@pytest.mark.parametrize("tile", [TILES[0], TILES[1], TILES[3]])
def test_the_edge_between_two_colours_is_smooth(tile):
    colors, paper = [(200, 0, 0, 255), (0, 0, 200, 255)], Paper(SIZE)

    def draw():
        rotate(20)
        tile(colors[0], -3, -3, 0, 9)
        tile(colors[1], 0, -3, 3, 9)

    turn = np.exp(1j * np.radians(20))
    right = (rectangle(200, 400) @ [1, 1j] + 100) * turn + 48 + 48j
    paper.pixels[:] = colors[0][:3]
    paper.paint([np.column_stack([right.real, right.imag])], colors[1])
    assert difference(rendered(draw, View(SIZE)), paper.pixels) <= 20


@pytest.mark.parametrize("crates", [[-0.5], [-0.5, 0.5]])
@pytest.mark.parametrize("tile", TILES)
def test_a_floor_is_joined_only_under_what_stands_on_it(tile, crates):
    top = 0.3 / 48

    def draw():
        tile(Colors.black, -2, -2, 2, top)
        for x in crates:
            tile(Colors.black, x - 0.25, top, x + 0.25, 0.5)

    under = (abs((np.arange(96) - 47.5)[:, None] / 48 - crates) < 0.25).any(axis=1)
    row = ink(rendered(draw, View(SIZE)))[47]
    assert row[under] == pytest.approx(1, abs=0.01)
    if tile is not TILES[2] or len(crates) == 1:  # A picture with holes cannot leave the work.
        assert row[~under] == pytest.approx(0.3, abs=0.01)


def test_a_gap_that_is_meant_stays():
    def draw():
        box(Colors.black, -1, -1, 0.2 / 48, 1)
        box(Colors.black, 0.8 / 48, -1, 1, 1)

    assert ink(rendered(draw, View(SIZE)))[:, 48].max() < 0.45


def test_fog_over_tiles_is_even():
    tiles = grid(np.random.default_rng(1), TILES[:1])

    def draw():
        for color in (RGB(0, 200, 0), RGB(0, 0, 0, 128), RGB(0, 0, 0, 128)):
            for _, *sides in tiles:
                box(color, *sides)

    assert difference(rendered(draw, View(SIZE)), (0, 50, 0)) <= 2


def test_a_crowd_of_boxes_does_not_chain_distant_edges_into_joints():
    def draw():
        for n in range(200):
            box(Colors.black, 0.5, n / 1000, 0.6, 1)
        box(Colors.black, -1, -1, 0, 0.3 / 48)
        box(Colors.black, -1, 0.15, 0, 1)

    assert ink(rendered(draw, View(SIZE)))[47, :40] == pytest.approx(0.3, abs=0.01)


def test_thousands_of_boxes_on_a_floor_are_joined_to_it():
    def draw():
        box(Colors.black, -2, -2, 2, 0.3 / 48)
        for x in np.random.default_rng(2).uniform(-1, -0.5, 2500):
            box(Colors.black, x, 0.3 / 48, x + 0.5, 1.3 / 48)

    row = ink(rendered(draw, View(SIZE)))[47]
    assert (row[:44].min(), row[52:].max()) == pytest.approx((1, 0.3), abs=0.01)


@pytest.mark.parametrize(("rows", "gap"), [(1, 0.0), (4, 0.03)])
def test_a_pair_and_rounded_tiles_are_joined_among_a_crowd(rows, gap):
    def draw():
        for x, y in np.random.default_rng(3).uniform((0.5, -1), (0.9, 1), (400, 2)):
            with transformation():
                translate(x, y)
                rotate(1000 * x)
                drawFilledSquare(Colors.red, 0.05)
        for bottom, top in pairwise(np.linspace(-1, 1, rows + 1)):
            box(Colors.black, -1, bottom, 0.5 / 48, top)
            box(Colors.black, (0.5 + gap) / 48, bottom, 0.4, top)

    assert rendered(draw, View(SIZE))[:, :60].max() == 0
