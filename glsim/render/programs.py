"""The shader programs: which there are, and their source."""

import functools
from pathlib import Path
from typing import NamedTuple

from glsim.drawing import draw_list
from glsim.render.instances import ELLIPSE, OUTLINE
from glsim.render.outlines import SHORT_EDGE

EDGES_PER_ROW = 4096

_FILES = "common edges circle line box star ellipse polygon triangle outline picture"
_KINDS = {"ELLIPSE": ELLIPSE, "OUTLINE": OUTLINE} | {
    name: getattr(draw_list, name)
    for name in ("CIRCLE", "LINE", "BOX", "STAR", "POLYGON", "TRIANGLE", "IMAGE", "PIXEL_ART")
}


class Program(NamedTuple):
    """What one program can draw."""

    kinds: int  # a bit for each
    rings: bool = True

    @classmethod
    def of(cls, names: str, rings: bool = True) -> "Program":
        return cls(sum(1 << _KINDS[name] for name in names.split()), rings)

    def covers(self, other: "Program") -> bool:
        return self.kinds & other.kinds == other.kinds and (self.rings or not other.rings)


# A GPU needs only this one.
EVERYTHING = Program.of("CIRCLE LINE BOX STAR ELLIPSE POLYGON TRIANGLE OUTLINE IMAGE")
# A software renderer pays even for branches not taken, so it gets the first that will do.
PROGRAMS = (
    Program.of("CIRCLE", rings=False),
    *map(Program.of, ["CIRCLE", "LINE BOX", "STAR", "ELLIPSE", "POLYGON", "OUTLINE", "IMAGE"]),
    *(Program.of(f"CIRCLE LINE BOX {name}") for name in ("STAR", "IMAGE", "TRIANGLE")),
    EVERYTHING,
)


@functools.cache
def _read(name: str) -> str:
    package = Path(__file__).resolve().parents[1]
    # A wheel has the shaders inside the package, and a checkout has them beside it.
    in_wheel = package / "shaders" / name
    path = in_wheel if in_wheel.exists() else package.parent / "shaders" / name
    return path.read_text(encoding="utf-8")


def shader_source(stage: str, program: Program) -> str:
    """Return a program's "vert" or "frag" shader."""
    constants = {**_KINDS, "KINDS": program.kinds, "RINGS": str(program.rings).lower()}
    constants |= {"SHORT_EDGE": SHORT_EDGE, "EDGES_PER_ROW": EDGES_PER_ROW}
    constants["VERTEX_SHADER" if stage == "vert" else "FRAGMENT_SHADER"] = 1
    defines = [f"#define {name} {value}" for name, value in constants.items()]
    files = [_read(f"{name}.glsl") for name in _FILES.split()]
    return "\n".join(["#version 330 core", *defines, *files, _read(f"main.{stage}")])
