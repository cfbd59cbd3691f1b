import json

import pytest

import glsim
from tests.pictures import REFERENCE, assert_matches, picture

SCENES = REFERENCE / "scenes"


@pytest.mark.usefixtures("either_path")
@pytest.mark.parametrize("path", sorted(SCENES.glob("*.json")), ids=lambda path: path.stem)
def test_a_scene_is_what_the_cpp_engine_draws(path, tmp_path):
    scene = json.loads(path.read_text())

    def draw():
        for name, *arguments in scene["calls"]:
            if name == "image":
                glsim.ImageObject(SCENES / arguments[0], *arguments[1:]).draw()
            else:
                getattr(glsim, name)(*arguments)

    assert_matches(path.with_suffix(".png"), picture(draw, scene["size"]), tmp_path)
