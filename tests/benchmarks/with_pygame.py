"""The drawing workloads in pygame-ce. Pixel positions are worked out before the clock starts."""

import os

import numpy as np

from tests.benchmarks import workloads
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


def _in_pixels(offsets, x, y):
    return [(x + pixels(right), y - pixels(up)) for right, up in offsets]


def _boxes(surface, items):
    side = workloads.BOX_SIDE
    boxes = [(color, (x - side / 2, y - side / 2, side, side)) for color, (x, y) in items]

    def draw_all():
        for color, box in boxes:
            draw.rect(surface, color, box)

    return draw_all


def _sprites(surface, items):
    side = workloads.SPRITE_SIDE
    image = pygame.Surface((side, side), pygame.SRCALPHA)  # in the format that blits fastest
    image.blit(pygame.image.frombytes(workloads.sprite().tobytes(), (side, side), "RGBA"))

    def draw_all():
        for _, place in items:
            surface.blit(image, place)

    return draw_all


def _triangles(surface, items):
    triangles = [(color, _in_pixels(workloads.TRIANGLE, *place)) for color, place in items]

    def draw_all():
        for color, corners in triangles:
            draw.polygon(surface, color, corners)

    return draw_all


def _arrows(surface, items):
    """Each head is worked out in the frame, as drawArrow does."""
    ends = [(0, 0), workloads.ARROW]
    arrows = [(color, *map(pygame.Vector2, _in_pixels(ends, *place))) for color, place in items]
    length = pixels(workloads.ARROW_HEAD)

    def draw_all():
        for color, tail, tip in arrows:
            head = (tip - tail).normalize() * length
            base, across = tip - head, pygame.Vector2(-head.y, head.x) * 0.4
            draw.line(surface, color, tail, base)
            draw.polygon(surface, color, (tip, base + across, base - across))

    return draw_all


def _labels(surface, items):
    pygame.font.init()
    # pygame shrinks its default font to 0.6875 of the size asked for.
    font = pygame.font.Font(None, round(workloads.LABEL_EM / 0.6875))
    texts = workloads.new_labels(len(items))

    def draw_all():
        for (color, place), text in zip(items, next(texts), strict=True):
            surface.blit(font.render(text, True, color), place)

    return draw_all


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

    makers = {
        "balls": balls,
        "rigid_circles": balls,
        "stars": stars,
        "mixed": mixed,
        "array": array,
    }
    draw_all = makers.get(workload) or globals()[f"_{workload}"](surface, items)

    def frame():
        surface.fill("white")
        draw_all()

    return frame
