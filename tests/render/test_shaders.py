"""Mesa forgives GLSL that other drivers refuse, so the reference compiler reads it too."""

import subprocess

from glsim.render.batches import FAMILIES, Joined, Variant
from glsim.render.shader_source import shader_source
from tests.desktop import not_on_windows

pytestmark = not_on_windows("it takes glslangValidator")

ALL = 2 ** len(FAMILIES) - 1
STAGES = ("vert", "frag")


def glslang(variants, folder, *options):
    names = []
    for number, variant in enumerate(variants):
        for stage in STAGES:
            names.append(f"{number}.{stage}")
            (folder / names[-1]).write_text(shader_source(f"shape.{stage}", variant), "utf-8")
    done = subprocess.run(
        ["glslangValidator", *options, *names], cwd=folder, capture_output=True, text=True
    )
    complaints = [line for line in done.stdout.splitlines() if line not in names]
    assert (done.returncode, "".join(complaints)) == (0, "")


def test_every_variant_compiles(tmp_path):
    variants = [Variant(mask, joints=joints) for mask in range(1, ALL + 1) for joints in Joined]
    variants += [Variant(1, dots, rings) for dots in (False, True) for rings in (False, True)]
    glslang(variants, tmp_path)


def test_the_stages_of_each_family_and_of_all_link(tmp_path):
    for mask in (*(1 << bit for bit in range(len(FAMILIES))), ALL):
        glslang([Variant(mask, joints=Joined.ANY if mask == ALL else Joined.NONE)], tmp_path, "-l")
