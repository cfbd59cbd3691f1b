"""Make docs/how-a-circle-is-drawn.png: a real circle and wall, enlarged, under their quads."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

import glsim
from glsim import RGB, Colors, vec2
from glsim.drawing import pen
from glsim.drawing.viewport import View
from glsim.hosts.offscreen import pixels_of
from glsim.render.renderer import Layer

SIDE = 16  # pixels in each enlarged picture
CENTER, RADIUS = vec2(0.2, -0.3), 5.3
START, END, WIDTH = vec2(-5.5, -2.8), vec2(5.5, 2.6), 5.0
QUAD_COLOR = RGB(220, 90, 0)


def circle() -> None:
    glsim.translate(CENTER)
    glsim.drawFilledCircle(Colors.hotpink, RADIUS)


def wall() -> None:
    glsim.setLineWidth(WIDTH)
    glsim.drawLine(Colors.royalblue, START, Colors.royalblue, END)


def enlarged(draw: Callable[[], None]) -> None:
    """Show the pixels that `draw` makes, in a view whose unit is one of them."""

    def in_pixels() -> None:
        glsim.setView((0, 0), SIDE)
        draw()

    pixels = pixels_of([Layer(pen.record(in_pixels)[0], View((SIDE, SIDE)))])
    with glsim.transformation():
        glsim.scale(SIDE, SIDE)
        glsim.ImageObject(pixels, smooth=False).draw()
    glsim.setLineWidth(1)
    grey, half = RGB(0, 0, 0, 40), SIDE / 2
    for at in np.arange(-half, half + 1):
        glsim.drawLine(grey, (at, -half), grey, (at, half))
        glsim.drawLine(grey, (-half, at), grey, (half, at))


def quad(center: vec2, x_reach: vec2, y_reach: vec2) -> None:
    corners = [center + x_reach * x + y_reach * y for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    glsim.setLineWidth(2)
    glsim.drawWiredPolygon(QUAD_COLOR, corners)
    glsim.drawFilledCircles(QUAD_COLOR, np.array(corners), 0.2)
    glsim.setLineWidth(1)
    glsim.drawLine(QUAD_COLOR, corners[1], QUAD_COLOR, corners[3])


def label(text: str, place: vec2, size: float = 0.75, color: RGB = Colors.black) -> None:
    with glsim.transformation():
        glsim.translate(place)
        glsim.drawText(color, text, size)


def figure() -> None:
    glsim.setView((9, 0.4), 19.5)
    enlarged(circle)
    reach = RADIUS + 0.5 + 0.5  # half the line width, and the fringe
    quad(CENTER, vec2(reach, 0), vec2(0, reach))
    glsim.setLineWidth(2)
    glsim.drawArrow(Colors.black, CENTER, (5.5, 1.5), 0.5)
    label("offset", vec2(2.4, 1.5))
    label("circle.glsl", vec2(0, 9), 0.9)
    label("the quad: two triangles", vec2(0, 7), color=QUAD_COLOR)

    glsim.translate(18, 0)
    enlarged(wall)
    along, middle = (END - START).getNormalized(), (START + END) * 0.5
    across = vec2(-along.y, along.x)
    quad(middle, along * (END.getDistance(START) / 2 + 0.5), across * (WIDTH / 2 + 0.5))
    glsim.setLineWidth(2)
    glsim.drawArrow(Colors.white, middle, middle + along * 4, 0.5)
    glsim.drawArrow(Colors.white, middle, middle + across * 2.2, 0.5)
    label("own_x", middle + along * 3 - across, color=Colors.white)
    label("own_y", middle + across * 1.3 + along * 1.7, color=Colors.white)
    label("line.glsl", vec2(0, 9), 0.9)


if __name__ == "__main__":
    picture = pixels_of([Layer(pen.record(figure)[0], View((900, 500)))])
    path = Path(__file__).parents[1] / "docs" / "how-a-circle-is-drawn.png"
    Image.fromarray(picture).save(path, optimize=True)
