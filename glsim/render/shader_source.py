"""The GLSL files, set up for the families of shape that a batch holds."""

import functools
from pathlib import Path

from glsim.drawing import draw_list
from glsim.render.bands import BAND_HEIGHT
from glsim.render.batches import FAMILIES, Joined, Variant
from glsim.render.instances import CELL, ELLIPSE, OUTLINE
from glsim.render.joints import TOUCHING
from glsim.render.strokes import CELL_SIDE, SHORT_EDGE

EDGES_PER_ROW = 2048

_KINDS = ("CIRCLE", "BOX", "LINE", "POINT", "STAR", "POLYGON", "IMAGE")


@functools.cache
def _read(name: str) -> str:
    package = Path(__file__).resolve().parents[1]
    # A wheel has the shaders inside the package, and a checkout has them beside it.
    in_wheel = package / "shaders" / name
    path = in_wheel if in_wheel.exists() else package.parent / "shaders" / name
    return path.read_text(encoding="utf-8")


def shader_source(name: str, variant: Variant) -> str:
    families = variant.families
    constants = {
        **{kind: f"{getattr(draw_list, kind)}u" for kind in _KINDS},
        "ELLIPSE": f"{ELLIPSE}u",
        "OUTLINE": f"{OUTLINE}u",
        "CELL": f"{CELL}u",
        **{f"USE_{family}": families >> bit & 1 for bit, family in enumerate(FAMILIES)},
        "FAMILY_COUNT": families.bit_count(),
        "DOTS": int(variant.dots),
        "RINGS": int(variant.rings),
        "JOINTS": variant.joints.value,
        "OPAQUE_JOINTS": Joined.OPAQUE.value,
        "TOUCHING": TOUCHING,
        "SHORT_EDGE": SHORT_EDGE,
        "CELL_SIDE": float(CELL_SIDE),
        "BAND_HEIGHT": float(BAND_HEIGHT),
        "EDGES_PER_ROW": EDGES_PER_ROW,
    }
    defines = [f"#define {constant} {value}" for constant, value in constants.items()]
    return "\n".join(["#version 330 core", *defines, _read("edges.glsl"), "#line 1", _read(name)])
