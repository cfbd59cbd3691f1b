"""A second renderer, which shares nothing with glsim's: Pillow's hard polygons, much enlarged."""

import numpy as np
from PIL import Image, ImageDraw

FINE = 12  # samples along the side of a pixel


def around(radii, degrees=0.0):
    angles = np.radians(degrees + np.arange(len(radii)) * 360 / len(radii))
    return np.column_stack([np.cos(angles), np.sin(angles)]) * np.array(radii)[:, None]


def rectangle(width, height):
    return np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (width / 2, height / 2)


def bar(start, end, width):
    along = end - start
    side = np.array([-along[1], along[0]]) * 0.5 * width / max(np.hypot(*along), 1e-30)
    return np.array([start - side, end - side, end + side, start + side])


def stroke(corners, width, closed=True):
    """The polygons that together make a line through the corners, with round joins."""
    ends = np.roll(corners, -1, axis=0) if closed else corners[1:]
    nib = around([width / 2] * 24)
    bars = [bar(start, end, width) for start, end in zip(corners, ends, strict=False)]
    return [*bars, *(corner + nib for corner in corners)] if width else []


def coat(coverage, alpha, seamless):
    """How much paint a pixel gets. Seamless shapes' coverages that add up to 1 give one coat."""
    if not seamless:
        return alpha * coverage
    held = np.minimum(alpha, 0.98)
    return alpha * (1 - (1 - held) ** coverage) / held


class Paper:
    """Positions are in pixels from the bottom left, and colours from 0 to 255."""

    def __init__(self, size, background=(255, 255, 255)):
        self.size = size
        self.pixels = np.full((size[1], size[0], 3), background, float)

    def coverage(self, polygons):
        mask = Image.new("L", (FINE * self.size[0], FINE * self.size[1]))
        pen = ImageDraw.Draw(mask)
        for corners in polygons:
            pen.polygon(np.floor(FINE * corners).ravel().tolist(), 255)
        return np.asarray(mask.reduce(FINE))[::-1, :, None] / 255

    def paint(self, polygons, color, seamless=False):
        """Give the polygons one coat of an RGBA colour, or of one for each pixel."""
        color = np.asarray(color, float)
        alpha = coat(self.coverage(polygons), color[..., 3:] / 255, seamless)
        self.pixels += alpha * (color[..., :3] - self.pixels)

    def centres(self):
        width, height = self.size
        return np.dstack(np.meshgrid(np.arange(width), np.arange(height)[::-1])) + 0.5
