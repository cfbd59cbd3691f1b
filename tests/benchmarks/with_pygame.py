"""The drawing workloads in pygame-ce. Pixel positions are worked out before the clock starts."""

import os

import numpy as np

from tests.benchmarks.workloads import (
    BALL_RADIUS,
    BOX,
    DISC_RADIUS,
    DOT_RADIUS,
    INNER,
    LINE,
    OUTER,
    SIZE,
    pixels,
)

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame
from pygame import draw


def _star_corners(places, degrees):
    angles = np.radians(degrees[:, None] + 90.0 + 36.0 * np.arange(10))
    radii = pixels(np.tile([OUTER, INNER], 5))
    offsets = np.stack([radii * np.cos(angles), -radii * np.sin(angles)], axis=-1)
    return (places[:, None] + offsets).tolist()


def frame_of(workload, scene, smooth):
    surface = pygame.Surface(SIZE)
    places = scene.in_pixels(y_down=True)
    colors = [pygame.Color(*color) for color in scene.colors.tolist()]
    items = list(zip(colors, map(tuple, places.tolist()), strict=True))
    circle, line = (draw.aacircle, draw.aaline) if smooth else (draw.circle, draw.line)
    black, angles = pygame.Color("black"), scene.angles.copy()
    upright_stars = _star_corners(places, 0.0 * angles) if workload == "mixed" else None

    def star(color, corners):
        draw.polygon(surface, color, corners)
        if smooth:
            draw.aalines(surface, color, True, corners)

    def balls():
        fill, rim = pixels(BALL_RADIUS - 1e-3) + 1, pixels(BALL_RADIUS) + 1
        for color, place in items:
            circle(surface, color, place, fill)
            circle(surface, black, place, rim, 2)

    def stars():
        angles[:] += 1.0
        for color, corners in zip(colors, _star_corners(places, angles), strict=True):
            star(color, corners)

    def mixed():
        radius = pixels(DISC_RADIUS) + 1
        (width, height), (across, up) = map(pixels, BOX), map(pixels, LINE)
        for index, (color, (x, y)) in enumerate(items):
            kind = index % 4
            if kind == 0:
                circle(surface, color, (x, y), radius)
            elif kind == 1:
                draw.rect(surface, color, (x - width / 2, y - height / 2, width, height))
            elif kind == 2:
                line(surface, color, (x, y), (x + across, y - up), 2)
            else:
                star(color, upright_stars[index])

    def array():
        radius = pixels(DOT_RADIUS) + 0.5
        for color, place in items:
            circle(surface, color, place, radius)

    draw_all = {"balls": balls, "stars": stars, "mixed": mixed, "array": array}[workload]

    def frame():
        surface.fill("white")
        draw_all()

    return frame
