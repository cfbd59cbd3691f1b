"""The shader programs: few, valid, and on a GPU built before the game starts."""

import subprocess

import moderngl
import numpy as np
import pytest

from glsim import *
from glsim.drawing.viewport import View
from glsim.hosts.offscreen import offscreen
from glsim.render.programs import PROGRAMS, shader_source
from glsim.render.renderer import Layer, Renderer
from tests.desktop import not_on_windows
from tests.pictures import recorded
from tests.render.test_any_transform import SHAPES, Case


@not_on_windows("it takes glslangValidator")
@pytest.mark.parametrize("program", PROGRAMS)
def test_the_reference_compiler_links_each_program(program, tmp_path):
    """Mesa forgives GLSL that other drivers refuse."""
    names = ["shape.vert", "shape.frag"]
    for name in names:
        (tmp_path / name).write_text(shader_source(name[-4:], program), "utf-8")
    done = subprocess.run(
        ["glslangValidator", "-l", *names], cwd=tmp_path, capture_output=True, text=True
    )
    complaints = [line for line in done.stdout.splitlines() if line not in names]
    assert (done.returncode, "".join(complaints)) == (0, "")


def test_a_gpu_builds_no_program_in_mid_game_and_cuts_a_frame_only_at_textures(monkeypatch):
    large = [ImageObject(np.full((700, 700), level)) for level in (0.0, 0.5)]

    def everything():
        for shape in SHAPES.values():
            with transformation():
                Case(2).draw(shape)
            drawText(Colors.black, "a")

    def large_pictures():
        for picture in (large[0], large[0], large[1], large[0]):
            picture.draw()
            drawFilledCircle(Colors.red, 0.1)

    assert len(PROGRAMS) <= 12
    with offscreen().context as context:
        renderer = Renderer(context, software=False)
        monkeypatch.delattr(moderngl.Context, "program")
        renderer.draw([Layer(recorded(everything), Case(2).view)])
        assert renderer.draw_calls == 1
        renderer.draw([Layer(recorded(large_pictures), View((8, 1400)))])
        assert renderer.draw_calls == 3
        renderer.release()
