"""Code that was copied from a web page."""

import pytest

from tests.port.programs import HERE

CODE = """#include <iostream>

int area(int w, int h) // in tiles
{
    int inner = (w - 2) * (h - 2);

    return inner;
}

int main() { std::cout << "area is" << ' ' << area(4, 5); }
"""


@pytest.mark.parametrize(
    ("plain", "pasted"),
    [
        (" ", "\u00a0"),
        ("    ", "\u3000\u3000"),
        ("\n", "\u200b\n"),
        ("inner", "in\u200cner"),
        ("\n\n", "\n\ufeff\n"),
    ],
)
def test_invisible_letters_change_nothing(workshop, plain, pasted):
    assert workshop.port(CODE.replace(plain, pasted)) == workshop.port(CODE)


def test_one_that_is_only_in_a_string_is_meant(workshop):
    assert workshop.run(workshop.port(CODE.replace("area is", "a\u00a0b"))) == "a\u00a0b 6"


def test_a_header_and_its_main_in_one_file(workshop):
    folder = HERE / "two_balls"
    pasted = b"\n".join((folder / name).read_bytes() for name in ("Ball.h", "main.cpp"))
    status, messages = workshop.command("port", workshop.write("main.cpp", pasted))
    python = (workshop.folder / "game.py").read_text(encoding="utf-8")
    assert (status, "skipped the #include of Ball.h" in messages) == (0, True)
    assert python.splitlines()[1:] == workshop.port(folder).splitlines()[1:]
    assert "float32" not in python


def test_a_missing_file_of_data_is_an_error(workshop):
    source = workshop.write("main.cpp", 'int map[9] = {\n#include "map.inc"\n};\nint main() {}')
    status, messages = workshop.command("port", source)
    assert (status, "main.cpp:2: 'map.inc' file not found" in messages) == (1, True)


def test_prose_is_named_by_its_lines(workshop):
    code = CODE.replace("\n\n    return", "\n여기서 넓이를 돌려준다.\n    return")
    post = f"[C++] 넓이 구하기\n\nmain.cpp\n{code}\nThat's all for today (see you soon)\n"
    status, messages = workshop.command("port", workshop.write("main.cpp", post))
    first, *lines, _ = messages.splitlines()
    assert (status, "these lines are not C++" in first) == (1, True)
    assert [line.split(":")[1] for line in lines] == ["1-3", "9", "15"]


def test_an_ordinary_mistake_is_not_called_prose(workshop):
    source = workshop.write("main.cpp", CODE.replace("return inner;", "return inner"))
    assert "expected ';'" in workshop.command("port", source)[1]


@pytest.mark.parametrize(
    ("code", "is_missing"),
    [
        ("struct Ball {};\nT size() const { return x; }\nint main() { Ball ball; }", False),
        ("int main() { Ball ball; }\nstruct Ball {};", True),
        ("int main() { return 1 1; }", False),
    ],
)
def test_a_header_is_blamed_only_if_it_could_be_the_cause(workshop, code, is_missing):
    source = workshop.write("main.cpp", f'#include "Ball.h"\n{code}')
    status, messages = workshop.command("port", source)
    assert (status, "'Ball.h' is missing" in messages) == (1, is_missing)
