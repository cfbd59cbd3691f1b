"""Where glsim differs from the C++ engine on purpose, a port does as the C++ did, or warns."""

import pytest

from glsim import GLFW_KEY_SPACE, GLFW_MOUSE_BUTTON_LEFT, Headless
from glsim.port.compiler import port
from tests.pictures import where


def game(update, members=""):
    return (
        '#include "Game2D.h"\nusing namespace jm; using std::cout;\n'
        f"struct Play : Game2D {{ {members}\nvoid update() override {{ {update} }} }};\n"
        "int main() { Play().run(); }"
    )


RELEASE = "isKeyPressedAndReleased(GLFW_KEY_SPACE)"
CLICK = "isMouseButtonPressedAndReleased(GLFW_MOUSE_BUTTON_LEFT)"


# Each prints for four frames: up, down, just released, and up.
@pytest.mark.parametrize(
    ("update", "printed"),
    [
        (f"cout << {RELEASE};", "0 0 1 0"),
        ("ask(); ask();", "00 00 10 00"),
        ("for (int i = 0; i < 2; i++) ask();", "00 00 10 00"),
        (f"cout << {CLICK} << isMouseButtonPressedAndReleased(0);", "00 00 10 00"),
        (f"cout << isKeyPressed(32) << {RELEASE};", "00 10 00 00"),
        (f"cout << {RELEASE} << isKeyPressed(GLFW_KEY_SPACE);", "00 01 10 00"),
        (f"int key = 32; cout << isKeyPressed(key) << {RELEASE};", "00 10 00 00"),
        (f"cout << isMouseButtonReleased(0) << {CLICK};", "00 10 00 00"),
        (f"if (!{CLICK}) cout << {RELEASE};", "0 0  1"),
        (f"cout << ({CLICK} || {RELEASE});", "0 0 1 1"),
        (f"if ({CLICK}) return; ask();", "0 0 1"),
        ("cout << isKeyReleased(GLFW_KEY_SPACE);", "0 1 0 0"),
    ],
)
def test_a_question_uses_a_release_up(workshop, capsys, update, printed):
    ask = f"void ask() {{ cout << {RELEASE}; }}" if "ask" in update else ""
    run = Headless(workshop.load(workshop.port(game(update + 'cout << " ";', ask)))["Play"]())
    for change in (run.release, run.press, run.release, run.release):
        change(GLFW_KEY_SPACE)
        change(GLFW_MOUSE_BUTTON_LEFT)
        run.step()
    assert capsys.readouterr().out.strip() == printed


def test_a_program_that_would_not_notice_keeps_the_plain_calls(workshop):
    update = f"if ({RELEASE} || isKeyPressed(GLFW_KEY_A)) setLineWidth(2); if ({CLICK}) return;"
    assert "jm." not in workshop.port(game(update))


@pytest.mark.parametrize(
    "thinner", ["setLineWidth((int)0.3f)", "setLineWidth(thin)", "glLineWidth(thin - 1)"]
)
def test_a_line_width_that_opengl_refuses_changes_nothing(workshop, thinner):
    line = "drawLine(Colors::black, vec2(-1, {0}), Colors::black, vec2(1, {0}));"
    update = f"setLineWidth(6); {line.format(0.5)} {thinner}; {line.format(-0.5)}"
    play = workshop.load(workshop.port(game(update, "int thin = 0.3f;")))["Play"]()
    pixels = Headless(play, (100, 100)).step().pixels()
    assert len(where(pixels[:50], (0, 0, 0))[0]) == len(where(pixels[50:], (0, 0, 0))[0]) > 400


@pytest.mark.parametrize(
    ("update", "speed"),
    [
        ("const float dt = getTimeStep() * 0.02f; advance(dt);", "50"),
        ("advance(0.1f * getTimeStep());", "10"),
        ("float whole = getTimeStep(); advance(whole / 8);", "8"),
        ("time += getTimeStep() * 0.05f;", "20"),
        ("const float dt = getTimeStep() * 0.4f; advance(dt);", None),
        ("x += 0.1f * getTimeStep();", None),
        ("for (int i = 0; i < 10; i++) advance(getTimeStep() / 10);", None),
    ],
)
def test_a_scaled_down_time_step_is_told_its_speed(workshop, update, speed):
    source = game(update, "float x = 0, time = 0; void advance(float dt) { x += dt; }")
    warnings = port(workshop.write("main.cpp", source)).warnings
    found = [(warning.line, warning.reason.rpartition("--speed ")[2]) for warning in warnings]
    assert found == ([(4, speed)] if speed else [])
