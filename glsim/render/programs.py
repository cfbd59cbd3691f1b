"""The shader programs: which there are, and their source."""

import functools
from pathlib import Path

from glsim.drawing import draw_list
from glsim.render.instances import ELLIPSE, OUTLINE
from glsim.render.outlines import SHORT_EDGE

EDGES_PER_ROW = 4096

_FILES = "common edges circle line box star ellipse polygon triangle outline picture"
_KINDS = {"ELLIPSE": ELLIPSE, "OUTLINE": OUTLINE} | {
    name: getattr(draw_list, name)
    for name in ("CIRCLE", "LINE", "BOX", "STAR", "POLYGON", "TRIANGLE", "IMAGE", "PIXEL_ART")
}


def _bits(names: str) -> int:
    return sum(1 << _KINDS[name] for name in names.split())


# A program is named by the kinds that it draws, a bit for each. A GPU needs only this one.
ALL_KINDS = _bits("CIRCLE LINE BOX STAR ELLIPSE POLYGON TRIANGLE OUTLINE IMAGE")
# A software renderer pays even for branches not taken, so it gets the first that will do.
PROGRAMS = (
    *map(_bits, ["CIRCLE", "LINE", "BOX", "STAR", "ELLIPSE", "POLYGON", "OUTLINE", "IMAGE"]),
    *map(_bits, ["CIRCLE LINE BOX STAR", "CIRCLE LINE BOX IMAGE", "CIRCLE LINE BOX TRIANGLE"]),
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
    constants = {**_KINDS, "KINDS": kinds, "SHORT_EDGE": SHORT_EDGE, "EDGES_PER_ROW": EDGES_PER_ROW}
    constants["VERTEX_SHADER" if stage == "vert" else "FRAGMENT_SHADER"] = 1
    defines = [f"#define {name} {value}" for name, value in constants.items()]
    files = [_read(f"{name}.glsl") for name in _FILES.split()]
    return "\n".join(["#version 330 core", *defines, *files, _read(f"main.{stage}")])
