"""The port is what a person would write: a copy or a helper appears only where it is needed."""

import ast
import textwrap

import pytest

from tests.port.programs import HERE

PRELUDE = '#include "Game2D.h"\n#include <vector>\nusing namespace jm;\nusing namespace std;\n'


def test_a_small_game_word_for_word(workshop):
    source = """
        #define SPEED 0.5f // per second

        // 총알
        class Bullet
        {
        public:
            vec2 pos; // 위치
            int life = 60;
        };

        class Unused { int n; };

        class Shooter : public Game2D
        {
            vec2 gun = vec2(0.0f, -0.8f);
            vector<Bullet> bullets;

        public:
            void update() override
            {
                if (isKeyPressed(GLFW_KEY_SPACE)) // 발사
                {
                    Bullet bullet;
                    bullet.pos = gun;
                    bullets.push_back(bullet);
                }
                else if (bullets.empty()) cout << "idle at " << gun.x << endl;

                /* Move them
                   all. */
                for (int i = 0; i < bullets.size(); i++)
                    bullets[i].pos.y += SPEED * sqrt(getTimeStep()) / (i % 3 + 1);
            }
        };

        int main() { Shooter().run(); return 0; }
    """
    expected = '''\
        """Ported from main.cpp by glsim port."""

        import math

        from glsim import *

        SPEED = 0.5  # per second


        # 총알
        class Bullet:
            pos = vec2()  # 위치
            life = 60


        class Shooter(Game2D):
            gun = vec2(0.0, -0.8)
            bullets: list[Bullet]

            def __init__(self) -> None:
                super().__init__()
                self.bullets = []

            def update(self) -> None:
                if self.isKeyPressed(GLFW_KEY_SPACE):  # 발사
                    bullet = Bullet()
                    bullet.pos = self.gun
                    self.bullets.append(bullet)
                elif not self.bullets:
                    print(f"idle at {self.gun.x:g}")

                # Move them
                # all.
                for i in range(len(self.bullets)):
                    self.bullets[i].pos.y += SPEED * math.sqrt(self.getTimeStep()) / (i % 3 + 1)


        if __name__ == "__main__":
            Shooter().run()
    '''
    assert workshop.port(PRELUDE + textwrap.dedent(source)) == textwrap.dedent(expected)


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("vec2 a, b; vec2 c = a; translate(c); translate(a);", "c = a"),
        ("vec2 a, b; vec2 c = a; c.x = 1; translate(a);", "c = a.copy()"),
        ("int n = 7; n += 2; cout << n / 2;", 'print(n // 2, end="")'),
        ("int n = 7; n -= 9; cout << n / 2;", 'print(idiv(n, 2), end="")'),
        ("float m = 2; m *= 3; rotate(1 / m);", "rotate(1.0 / m)"),
        ("float m = 2; m -= 2; rotate(1 / m);", "rotate(fdiv(1.0, m))"),
        ("for (int i = 9; i >= 0; i--) rotate(i);", "for i in range(9, -1, -1):"),
        ("int a, b; a = b = 3; cout << a << b;", "a = b = 3"),
        ("const int N = 4; int a[N][2] = {}; a[0][0] = 1;", "a = [[0] * 2 for _ in range(N)]"),
        ("rotate(rand() / (float)RAND_MAX);", "RAND_MAX = 32767"),
        ("mt19937 g; rotate(uniform_int_distribution<>(1, 6)(g));", "rotate(g.randint(1, 6))"),
        ("vector<vec2> v(2), w; for (vec2 p : v) w.push_back(p);", "w.append(p.copy())"),
        ("vector<vec2> v(2), w; w = v; translate(w[0]);", "w = v"),
        ("float hp = 1; while (hp > 0) hp -= 0.1f;", "hp = float32(hp - float32(0.1))"),
        ("float t = 0; t += 0.1f; rotate(t);", "t += 0.1"),
        ("float n = 0; while (n < 9) n += 0.5f;", "n += 0.5"),
        ("vec2 v; float r = 1; r += 0.1f; if (v.x < r) rotate(r);", "r += 0.1"),
        ("vec2 v; while (v.x < 1) v.x += 0.1f;", "v.x += 0.1"),
        ("vec2 v; float s = v.x; s *= 0.7f; if (s > 0.1f) rotate(s);", "s *= 0.7"),
        ("vec2 v; float* s = &v.x; *s += 0.7f; if (*s > 1) rotate(1);", "s.value += 0.7"),
        ("map<int, int> m; int& n = m[1]; cout << m.size(); n++;", "m.setdefault(1, 0)"),
        ("int* p = new int[4]; delete[] p;", "p = [0] * 4"),
        (
            "vector<vec2> v; v.erase(remove_if(v.begin(), v.end(),"
            " [](const vec2& p) { return p.x > 1; }), v.end());",
            "v[:] = [p for p in v if not (p.x > 1.0)]",
        ),
        (
            "vector<vec2> v; sort(v.begin(), v.end(), [](auto& a, auto& b) { return a.y < b.y; });",
            "v.sort(key=lambda a: a.y)",
        ),
    ],
)
def test_a_statement_becomes(workshop, code, line):
    python = workshop.port(f"{PRELUDE}int main() {{ {code} }}")
    assert line in [row.strip() for row in python.splitlines()]


def test_spots_that_could_be_awkward(workshop):
    python = workshop.port(HERE / "faults" / "readability.cpp")
    lines = [line.strip() for line in python.splitlines()]
    awkward = ["gem_x", "Ref", "copy()", "assign", "device", "*die", "float32"]
    assert [word for word in awkward if word in python] == []
    assert "<= self.reach + neighbour.reach" in lines
    assert 'stock["nails"]' not in lines


def test_bases_keep_their_names_though_both_are_used(workshop):
    python = workshop.port(HERE / "constructs" / "clashing_bases.cpp")
    assert "_center" not in python
    assert "_x" not in python


def test_a_case_that_is_fallen_into_is_written_once(workshop):
    assert workshop.port(HERE / "faults" / "switch_without_breaks.cpp").count("water") == 1


@pytest.mark.parametrize(
    "loop",
    [
        "for (auto r : all) if (r.fuel) kept.push_back(r);",
        "for (auto r : all) { r.fuel--; if (r.fuel) kept.push_back(r); }",
        "for (const auto& r : all) if (r.fuel) kept.push_back(r);",
        "for (int i = 0; i < all.size(); i++) if (all[i].fuel) kept.push_back(all[i]);",
    ],
)
@pytest.mark.parametrize("ending", ["all = kept;", "all.swap(kept);", "all = move(kept);"])
def test_filtering_a_vector_copies_nothing(workshop, loop, ending):
    source = f"""struct Rocket {{ int fuel = 2; vector<vec2> sparks; }};
        vector<Rocket> all(3);
        void prune() {{ vector<Rocket> kept; {loop} {ending} }}
        int main() {{ prune(); all[0].fuel++; }}"""
    assert "copy" not in workshop.port(PRELUDE + source)


def test_long_lines_are_broken_and_mean_the_same(workshop):
    terms = " + ".join(f"a_long_name_for_a_number * {n}" for n in range(1, 9))
    shown = ' << " and then " << '.join(["a_long_name_for_a_number"] * 6)
    source = f"int main() {{ int a_long_name_for_a_number = 2; cout << {shown} << ({terms}); }}"
    python = workshop.port(
        PRELUDE + source.replace(f"<< ({terms})", f"; int s = {terms}; cout << s")
    )
    assert max(map(len, python.splitlines())) <= 100
    assert workshop.run(python) == " and then ".join("222222") + "72"


def test_a_long_search_is_not_broken_at_the_comma_of_its_for(workshop):
    items, wanted = "numbers_" * 6, "wanted_" * 6
    source = f"""int main() {{
        vector<int> {items} = {{ 4, 5, 6 }}; int {wanted} = 6;
        cout << find({items}.begin(), {items}.end(), {wanted}) - {items}.begin();
    }}"""
    assert workshop.run(workshop.port(PRELUDE + source)) == "2"


def test_comments_stay_comments_whatever_they_hold(workshop):
    source = '''
        // coding: ascii """ \'\'\'
        int main()
        {
            /* one */ int n = 1; /* two
            print("three")
            */
            // four \\
            n = 2;
            cout << n; // five \x0c print("six") \u2028 print("seven")
        }
    '''
    python = workshop.port(PRELUDE + source)
    assert workshop.run(python) == "1"
    code = ast.unparse(ast.parse(python))
    for word in ["ascii", "one", "two", "three", "four", "five", "six", "seven"]:
        assert word in python
        assert word not in code.replace("None", "")


def test_fmod_loses_its_status_and_the_checks_of_it(workshop):
    source = """
        #include "fmod.hpp"
        int main()
        {
            FMOD::System* system(nullptr);
            FMOD::Sound* sound(nullptr);
            FMOD::Channel* channel(nullptr);
            unsigned version;
            FMOD_RESULT result = FMOD::System_Create(&system);
            if (result != FMOD_OK) return -1;
            result = system->getVersion(&version);
            if (version < FMOD_VERSION) return -1;
            result = system->createSound("a.wav", FMOD_LOOP_OFF, 0, &sound);
            result = system->playSound(sound, 0, false, &channel);
            if (channel) result = channel->stop();
        }
    """
    python = workshop.port(PRELUDE + source)
    assert [word for word in ("result", "version", "OK", "return") if word in python] == []
    assert python.count("is not None") == 1


def test_a_parameter_that_only_picks_an_overload_is_not_copied(workshop):
    source = """
        struct Red { int n = 1; Red* self() { return this; } };
        template <class T> int strength(T) { return T().self()->n; }
        int main() { Red red; std::cout << strength(red) << red.self()->n; }
    """
    python = workshop.port(PRELUDE + source)
    assert ("copy" in python, workshop.run(python)) == (False, "11")
