"""What students add to their copy of the engine is ported; the engine itself is not."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import glsim
from glsim import *
from glsim.port.compiler import port
from glsim.port.reading.engine_edits import fingerprint
from tests.pictures import where

ENGINE = """
#pragma once
#include <GLFW/glfw3.h>
#include <iostream>
#include <string>
namespace mine {
template <class T> struct Vector2 {
    union { struct { T x, y; }; T data[2]; };
    Vector2() {}
    Vector2(const T& x, const T& y) : x(x), y(y) {}
    Vector2(T both) : x(both), y(both) {}
    Vector2 operator+(const Vector2& v) const;
    bool operator<=(const Vector2& v) const { return x <= v.x && y <= v.y; }
    Vector2 operator*(const Vector2& v) const { return Vector2(x * v.x, y * v.y); }
    void flip() { *this = Vector2(y, x); }
    T unused() const { return misspelt; }
    friend Vector2 operator*(T s, const Vector2& v) { return Vector2(s * v.x, s * v.y); }
};
template <class T> struct Vector3 { T data[3]; const T& operator[](int) const; };
struct RGB : Vector3<float> { RGB(int, int, int); };
using vec2 = Vector2<float>;
namespace Colors { const RGB red(255, 0, 0), blue(0, 0, 99), coal(1, 2, 3), spare(4, 5, 6); }

class Game2D {
    int width = 640, height = 480, frames = 0;
    float spf = STEP;
    bool draw_grid = GRID;
    std::vector<int> notes;
public:
    Game2D() {}
    Game2D& Init(const std::string&, int, int, bool = false, int = 0);
    float GetTimeStep() { return spf; }
    void setTimeStep(float step) { spf = step; }
    float aspect() const { return (float)width / height; }
    int note(int n) { notes.push_back(n); return notes.size(); }
    int frame() { return frames; }
    virtual void Update() {}
    void Run() { RUN; glNoSuchCall(); frames++; Update(); }
};
}
"""
DRAWING = """
#include "Game2D.h"
namespace mine {
void DrawFilledCircle(const RGB& color, float radius) { CIRCLE; }
void scale(float both) { glScalef(both, both, 1); }
void drawSlab(const RGB& color, const vec2& corner) {
    glColor3fv(&color[0]);
    glBegin(GL_QUADS);
    glVertex2f(0, 0); glVertex2f(corner.x, 0); glVertex2fv(corner.data); glVertex2f(0, corner.y);
    glEnd();
}
}
"""


@pytest.fixture(autouse=True)
def _colors_are_put_back(monkeypatch):
    for name in ("blue", "coal"):
        monkeypatch.setattr(type(Colors), name, vars(type(Colors)).get(name), raising=False)


def project(workshop, update, step="1.0f / 60.0f", grid="false", run="", circle=""):
    engine = ENGINE.replace("STEP", step).replace("GRID", grid).replace("RUN", run)
    workshop.write("Engine/Game2D.h", engine)
    workshop.write("Engine/DrawFunctions.h", DRAWING.replace("CIRCLE", circle))
    return workshop.write(
        "main.cpp",
        '#include "DrawFunctions.h"\nusing namespace mine;\nusing std::cout;\n'
        f"struct Play : Game2D {{ void Update() override {{ {update} }} }};\n"
        "int main() { Play().Run(); }",
    )


def first_frame(workshop, source, size=None):
    return Headless(workshop.load(workshop.port(source))["Play"](), size).step()


def test_an_untouched_engine_leaves_no_trace(workshop):
    python = workshop.port(project(workshop, "DrawFilledCircle(Colors::red, GetTimeStep());"))
    assert "drawFilledCircle(Colors.red, self.getTimeStep())" in python
    assert [
        line for line in python.splitlines() if line.startswith(("class", "def", "Colors"))
    ] == ["class Play(Game2D):"]


def test_added_vector_operations(workshop, capsys):
    update = """
        vec2 a(1, 2), b = a;
        b.flip();
        vec2 c = 2.0f * (a * b + vec2(10));
        cout << (a <= c) << (a <= b) << a.x << b.x << " " << c.x;
    """
    first_frame(workshop, project(workshop, update))
    assert capsys.readouterr().out == "1012 24"


def test_added_and_changed_colours_and_an_added_drawing_function(workshop):
    update = "drawSlab(Colors::coal, { 1, 1 }); scale(0.5f); drawSlab(Colors::blue, { -2, -1 });"
    pixels = first_frame(workshop, project(workshop, update), (100, 100)).pixels()
    rows, columns = where(pixels, (1, 2, 3))
    assert (rows.max(), columns.min()) == (49, 50)
    assert len(where(pixels, (0, 0, 99))[0]) == pytest.approx(50 * 25, abs=80)


@pytest.mark.parametrize(
    ("settings", "update", "printed"),
    [
        ({"step": "1.0f / 200"}, "cout << GetTimeStep();", "0.005"),
        ({}, "setTimeStep(0.25f); cout << GetTimeStep();", "0.25"),
        ({"step": "0", "run": "spf = glfwGetTime()"}, "cout << GetTimeStep() * 60;", "1"),
        ({}, "cout << aspect() << note(5) << note(6);", "1.3333312"),
    ],
)
def test_additions_to_game2d(workshop, capsys, settings, update, printed):
    first_frame(workshop, project(workshop, update, **settings))
    assert capsys.readouterr().out == printed


def test_the_grid_the_window_and_the_background(workshop):
    run = 'Init("Mine", 300, 200); glClearColor(0, 0, 1, 1)'
    workshop.command("port", project(workshop, "", grid="true", run=run), "-o", "game.py")
    workshop.command("run", "game.py", "--headless", "--frames", 2, "--screenshot", "shot.png")
    pixels = np.asarray(Image.open("shot.png").convert("RGB"))
    assert pixels.shape == (200, 300, 3)
    assert tuple(pixels[20, 20]) == (0, 0, 255)
    assert pixels[99:101, 20, 0].max() > 30


def test_edits_that_are_left_out_are_reported(workshop):
    update = "DrawFilledCircle(Colors::red, 1); cout << frame();"
    result = port(project(workshop, update, run="note(1)", circle="glLineWidth(radius * 7)"))
    assert [str(warning) for warning in result.warnings] == [
        "Engine/DrawFunctions.h:4: warning: DrawFilledCircle() differs from the course's engine;"
        " glsim's version is used",
        "Engine/Game2D.h:38: warning: the call of note() that was added to run() is left out",
    ]
    assert [problem.reason for problem in result.problems] == [
        "cannot translate 'frames', which is set in the engine's own Run()"
    ]


def test_a_changed_view_is_reported(workshop):
    (warning,) = port(project(workshop, "", run="glOrtho(-4, 4, -3, 3, -1, 1)")).warnings
    assert "the view that glOrtho() sets is left out" in warning.reason


def test_a_class_that_only_shares_an_engine_name_is_the_students(workshop):
    source = "struct Timer { int n = 4; void start() { n++; } };\n"
    source += "int main() { Timer t; t.start(); std::cout << t.n; }"
    assert workshop.run(workshop.port(source)) == "5"


def test_fmod_plays_through_the_sound_engine(workshop, capsys):
    sound = next((Path(glsim.__file__).parent / "examples" / "assets").glob("*.wav"))
    shutil.copyfile(sound, "bang.wav")
    source = """
        #include "Game2D.h"
        #include "fmod.hpp"
        struct Play : jm::Game2D {
            FMOD::System* system; FMOD::Sound* sound; FMOD::Channel* channel = nullptr;
            void report() { bool on = false; channel->isPlaying(&on); std::cout << on; }
            void update() override {
                if (FMOD::System_Create(&system) != FMOD_OK) exit(1);
                FMOD_RESULT result = system->init(32, FMOD_INIT_NORMAL, nullptr);
                result = system->createSound("bang.wav", FMOD_LOOP_NORMAL, 0, &sound);
                if (result != FMOD_OK) exit(1);
                report();
                system->playSound(sound, 0, false, &channel);
                system->update();
                report();
                channel->stop();
                report();
            }
        };
        int main() { Play().run(); }
    """
    first_frame(workshop, source).close()
    assert capsys.readouterr() == ("010", "")


def edited_engine(workshop, members, update=""):
    engine = f"""
        #include <GLFW/glfw3.h>
        struct RGB; namespace Colors {{ extern const RGB &gray, &red; }}
        void setLineWidth(int); void drawGrid(const RGB&, float);
        class Game2D {{ public: virtual void update() {{}}
        {members}
        {"" if "void run" in members else "void run();"} }};
    """
    workshop.write("Game2D.h", engine)
    main = f'#include "Game2D.h"\nstruct Play : Game2D {{ void update() {{ {update} }} }};'
    return port(workshop.write("main.cpp", main + "int main() { Play().run(); }"))


LOOP = "void run() { glClear(1); glPushMatrix(); update(); glPopMatrix(); glfwSwapBuffers(0); }"


@pytest.mark.parametrize(
    ("members", "update", "reason"),
    [
        ("void drawGrid() { ::drawGrid(Colors::red, 0.5f); }", "", "drawGrid() differs from"),
        ("bool isKeyReleased(int) { return true; }", "isKeyReleased(1);", "isKeyReleased() diff"),
        ("void run() { glScalef(2, 2, 1); }", "", "glScalef() that was added to run()"),
        (LOOP, "", "run() has GLFW_KEY_ESCAPE 0 times"),
        ("float spf = 1.0f / 600; float getTimeStep() { return spf; }", "", "--speed 10"),
    ],
)
def test_an_edited_method_is_reported_at_its_line(workshop, members, update, reason):
    (warning,) = edited_engine(workshop, members, update).warnings
    assert (warning.file, warning.line) == ("Game2D.h", 6)
    assert reason in warning.reason


def test_an_edited_method_that_never_runs_is_not_reported(workshop):
    assert edited_engine(workshop, "bool isKeyReleased(int) { return true; }").warnings == []


def test_a_fingerprint_sees_every_edit_but_layout_and_names():
    body = "{ if (on) jm::drawGrid(Colors::gray, 0.5f * size); on = true; }"
    same = "{ if (this->Shown) { gb::DrawGrid (Colors::gray, .50 * n); } Shown = true; /* 1 */ }"
    assert fingerprint(body, []) == fingerprint(same, [])
    edits = [("gray", "red"), ("0.5f", "0.25f"), ("*", "/"), ("true", "false"), ("(on)", "(!on)")]
    assert len({fingerprint(body.replace(*edit), []) for edit in [("", ""), *edits]}) == 6
    assert fingerprint("{ f(a, b); }", ["a", "b"]) != fingerprint("{ f(b, a); }", ["a", "b"])
