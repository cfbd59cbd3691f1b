"""The shader programs: which there are, and their source."""

import functools
from pathlib import Path

from glsim.drawing.draw_list import BOX, CIRCLE, IMAGE, LINE, PIXEL_ART, POLYGON, STAR
from glsim.render.instances import ELLIPSE, OUTLINE
from glsim.render.outlines import SHORT_EDGE

EDGES_PER_ROW = 4096

_FILES = "common edges circle line box star ellipse polygon outline picture"
_KINDS = {
    **{"CIRCLE": CIRCLE, "LINE": LINE, "BOX": BOX, "STAR": STAR, "ELLIPSE": ELLIPSE},
    **{"POLYGON": POLYGON, "OUTLINE": OUTLINE, "IMAGE": IMAGE},
}


def _bits(*kinds: int) -> int:
    return sum(1 << kind for kind in kinds)


# A program is named by the kinds that it draws, a bit for each. A GPU needs only this one.
ALL_KINDS = _bits(*_KINDS.values())
# A software renderer pays even for branches not taken, so it gets the first that will do.
PROGRAMS = (
    *map(_bits, _KINDS.values()),
    _bits(CIRCLE, LINE, BOX, STAR),
    _bits(CIRCLE, LINE, BOX, IMAGE),
    _bits(CIRCLE, LINE, BOX, POLYGON, OUTLINE),
    ALL_KINDS,
)


@functools.cache
def _read(name: str) -> str:
    package = Path(__file__).resolve().parents[1]
    # A wheel has the shaders inside the package, and a checkout has them beside it.
    in_wheel = package / "shaders" / name
    path = in_wheel if in_wheel.exists() else package.parent / "shaders" / name
    return path.read_text(encoding="utf-8")


def shader_source(stage: str, kinds: int) -> str:
    """Return a program's "vert" or "frag" shader."""
    constants = {**_KINDS, "PIXEL_ART": PIXEL_ART, "KINDS": kinds, "SHORT_EDGE": SHORT_EDGE}
    constants["EDGES_PER_ROW"] = EDGES_PER_ROW
    constants["VERTEX_SHADER" if stage == "vert" else "FRAGMENT_SHADER"] = 1
    defines = [f"#define {name} {value}" for name, value in constants.items()]
    files = [_read(f"{name}.glsl") for name in _FILES.split()]
    return "\n".join(["#version 330 core", *defines, *files, _read(f"main.{stage}")])
