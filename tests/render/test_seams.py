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


def specks(rng):
    lines = list(pairwise(np.linspace(-1.8, 1.8, 90)))
    return [(box, x0, y0, x1, y1) for x0, x1 in lines for y0, y1 in lines]


def thin_columns(rng):
    return [(box, x0, -2, x1, rng.uniform(2, 3)) for x0, x1 in pairwise(np.arange(-2, 2, 0.031))]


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
    "specks": specks,
    "thin columns": thin_columns,
    "mesh": mesh,
    "pie": pie,
    "hexagons": hexagons,
    "countries": countries,
}


@pytest.mark.usefixtures("either_path")
@pytest.mark.parametrize("alpha", [255, 128])
@pytest.mark.parametrize("name", TILINGS)
def test_a_tiling_is_one_even_coat(name, alpha):
    for seed in range(4):
        rng = np.random.default_rng(seed)
        tiles, far = TILINGS[name](rng), rng.uniform(-50, 50, 2) * 500**seed

        def draw():
            translate(far)
            drawFilledBox(Colors.white, 9, 9)
            rotate(rng.uniform(0, 360) * (seed % 2))
            scale(1, (-1) ** (seed // 2))
            for index in rng.permutation(len(tiles)) if seed else range(len(tiles)):
                tiles[index][0]((0, 0, 0, alpha), *tiles[index][1:])

        view = View(SIZE, 1.5, Camera(*far + rng.uniform(-0.2, 0.2, 2), rng.uniform(1, 1.5)))
        assert difference(rendered(draw, view), 255 - alpha) <= 8, f"seed {seed}"


@pytest.mark.parametrize("slices", [100, 360, 1000])
def test_a_fan_of_slivers_has_no_hole_in_its_middle(slices):
    rim = around([2] * slices)

    def draw():
        for n in range(slices):
            drawFilledTriangle(Colors.black, (0.01, 0.02), rim[n - 1], rim[n])

    assert rendered(draw, View(SIZE)).max() <= 8


@pytest.mark.parametrize("degrees", [0, 10])
def test_thin_columns_that_share_no_corner_have_no_seams(degrees):
    def draw():
        rotate(degrees)
        for n, (left, right) in enumerate(pairwise(np.arange(-1.1, 1.1, 0.031))):
            box(Colors.black, left, -0.5 - n / 200, right, 0.5 + n / 200)

    assert rendered(draw, View(SIZE))[36:60, 9:-9].max() <= 8


def on_paper(degrees, *sides):
    left, bottom, right, top = sides
    corners = (
        rectangle(right - left, top - bottom) @ [1, 1j] + complex(left + right, bottom + top) / 2
    )
    corners = 48 * (corners * np.exp(1j * np.radians(degrees)) + 1 + 1j)
    return [np.column_stack([corners.real, corners.imag])]


@pytest.mark.parametrize("tile", TILES[:3])
def test_a_lone_turned_shape_keeps_its_true_edge_among_tiles(tile):
    def draw():
        box(Colors.white, -1, -1, 0, 1)
        box(Colors.white, 0, -1, 1, 1)
        rotate(20)
        tile(Colors.black, -0.6, -0.5, 0.55, 0.57)

    covered = ink(rendered(draw, View(SIZE)))
    expected = Paper(SIZE).coverage(on_paper(20, -0.6, -0.5, 0.55, 0.57))[..., 0]
    assert covered.sum() == pytest.approx(1.15 * 1.07 * 48**2, abs=2)
    assert abs(covered - expected).max() < 0.2


@pytest.mark.parametrize("degrees", [0, 20])
@pytest.mark.parametrize("tile", TILES)
def test_the_outline_of_tiles_is_about_a_quarter_pixel_bolder(tile, degrees):
    xs, ys = np.linspace(-0.613, 0.551, 6), np.linspace(-0.49, 0.573, 5)

    def draw():
        rotate(degrees)
        for (x0, x1), (y0, y1) in ((x, y) for x in pairwise(xs) for y in pairwise(ys)):
            tile(Colors.black, x0, y0, x1, y1)

    width, height = 48 * np.ptp(xs), 48 * np.ptp(ys)
    bolder = (ink(rendered(draw, View(SIZE))).sum() - width * height) / (2 * (width + height))
    assert 0 < bolder < 0.42  # The most, for an edge that covers 0.35 of its pixels


def test_a_gap_of_a_pixel_shows():
    def draw():
        box(Colors.black, -1, -1, 0, 1)
        box(Colors.black, 1 / 48, -1, 1, 1)

    assert ink(rendered(draw, View(SIZE)))[:, 48].max() < 0.01


def test_fog_over_tiles_is_even():
    tiles = grid(np.random.default_rng(1), TILES[:1])

    def draw():
        for color in (RGB(0, 200, 0), RGB(0, 0, 0, 128), RGB(0, 0, 0, 128)):
            for _, *sides in tiles:
                box(color, *sides)

    assert difference(rendered(draw, View(SIZE)), (0, 50, 0)) <= 4  # Opaque seams let 2% through.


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

    assert rendered(draw, View(SIZE))[:, :60].max() <= 8
