"""Drawing a few calls, and measuring the pixels."""

from pathlib import Path

import numpy as np
from PIL import Image

from glsim import Game2D, Headless
from glsim.drawing import pen
from glsim.hosts.offscreen import offscreen
from glsim.render.renderer import Layer
from tests.reference.compare import compare

REFERENCE = Path(__file__).parent / "reference"
FAILURES = Path(__file__).parents[1] / ".failures"


def game_of(draw):
    return type("Sketch", (Game2D,), {"update": lambda self: draw()})()


def picture(draw, size=(200, 200)):
    return Headless(game_of(draw), size).step().pixels()


def recorded(draw):
    return pen.record(draw)[0]


def rendered(draw, view):
    return offscreen().pixels([Layer(recorded(draw), view)])


def ink(pixels):
    """How much of each pixel is covered, for black or a primary colour on white."""
    return 1.0 - pixels.min(axis=-1) / 255.0


def where(pixels, color):
    """The rows and columns of the pixels of exactly this colour."""
    return np.nonzero((pixels == color).all(axis=-1))


def difference(a, b):
    return np.abs(a.astype(int) - b).max()


def assert_matches(reference, pixels, folder):
    Image.fromarray(pixels).save(folder / "actual.png")
    same, verdict = compare(reference, folder / "actual.png")
    if not same:
        expected = np.asarray(Image.open(reference).convert("RGB"))
        FAILURES.mkdir(exist_ok=True)
        if expected.shape == pixels.shape:
            pixels = np.hstack([expected, pixels])
        Image.fromarray(pixels).save(FAILURES / reference.name)
    assert same, f"{verdict}: see {FAILURES / reference.name}"
