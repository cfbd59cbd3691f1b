"""`glsim port`: what it writes, what it says and what it refuses."""

import sys
from unittest import mock

import pytest

HELLO = '#include <iostream>\nint main() { std::cout << "hello"; }\n'


def test_an_existing_output_needs_force(workshop):
    source, output = workshop.write("main.cpp", HELLO), workshop.write("game.py", "mine")
    status, messages = workshop.command("port", source, "-o", output)
    assert (status, output.read_text()) == (1, "mine")
    assert "--force" in messages
    assert workshop.command("port", source, "-o", output, "--force")[0] == 0
    assert workshop.run(output.read_text()) == "hello"


def test_porting_again_keeps_the_scores_that_the_port_has_saved(workshop):
    workshop.write("game/scores.txt", "0")
    source = workshop.write("game/main.cpp", 'int main() { std::string name = "scores.txt"; }')
    assert workshop.command("port", source, "-o", "out/game.py")[0] == 0
    scores = workshop.write("out/scores.txt", "9000")
    status, messages = workshop.command("port", source, "-o", "out/game.py", "--force")
    assert (status, scores.read_text()) == (0, "9000")
    assert "kept out" in messages


def test_the_files_that_the_program_names_are_copied(workshop):
    for name in ("Images/Car.PNG", "keys.txt", "walk1.bmp", "walk2.bmp", "unused.png"):
        workshop.write(f"game/{name}", name)
    workshop.write("sounds/bang.wav", "bang")
    names = r'"images\\car.png", "keys.txt", "../sounds/bang.wav", "gone.mp3", "a.b"'
    names += ', "walk" + std::to_string(rand()) + ".bmp"'
    source = workshop.write("game/main.cpp", f"int main() {{ std::string all[] = {{ {names} }}; }}")
    status, messages = workshop.command("port", source, "-o", "새 폴더/game.py")
    folder = workshop.folder / "새 폴더"
    copied = {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")}
    assert copied == {"game.py", "Images/Car.PNG", "keys.txt", "walk1.bmp", "walk2.bmp", "bang.wav"}
    assert '"bang.wav"' in (folder / "game.py").read_text(encoding="utf-8")
    assert status == 0
    assert "no 'gone.mp3'" in messages


def test_a_different_file_of_the_same_name_is_not_overwritten(workshop):
    workshop.write("game/car.png", "theirs")
    mine = workshop.write("out/car.png", "mine")
    source = workshop.write("game/main.cpp", 'int main() { puts("car.png"); }')
    status, messages = workshop.command("port", source, "-o", "out/game.py")
    assert (status, mine.read_text()) == (1, "mine")
    assert "car.png exists already" in messages
    assert not (mine.parent / "game.py").exists()


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("again: goto again;", "a label for goto"),
        ("cells[0] = *(pointer + 1);", "indexing a pointer that may be to one item"),
        ("missing();", "a call of missing(), which no file of the project defines"),
        ('system("del \\"x\\"");', "system(), which runs a Windows command"),
        ('printf("%d", 1.5);', "printf()'s %d with a float"),
        ("Either either;", "the class Either: a union's members share memory"),
    ],
)
def test_what_cannot_be_translated_is_reported_marked_and_raises(workshop, statement, reason):
    source = workshop.write(
        "main.cpp",
        "void missing(); int one, cells[2], *pointer = &one;\n"
        f"union Either {{ int a; float b; }}; int main() {{ {statement} }}",
    )
    status, messages = workshop.command("port", source, "-o", "game.py")
    python = (workshop.folder / "game.py").read_text()
    assert status == 1
    assert f"main.cpp:2: cannot translate {reason}" in messages
    assert "# NOT PORTED: " + ("union" if "Either" in statement else statement[:-1]) in python
    with pytest.raises(NotImplementedError, match=r"main\.cpp:2: cannot translate"):
        workshop.run(python)


def test_erasing_inside_a_range_for_is_a_warning(workshop):
    loop = "std::vector<int> v(3);\nfor (int n : v) if (n) v.erase(v.begin());"
    source = workshop.write("main.cpp", f"int main() {{ {loop} }}")
    status, messages = workshop.command("port", source, "-o", "game.py")
    assert status == 0
    assert "main.cpp:2: warning: this loop may resize" in messages


def nested_loops(depth):
    return "int main() { int n = 0; " + "while (n < 1) " * depth + "n++; }"


BAD_INPUT = {
    "syntax": ("int main() {\n  int n = 1\n}", "main.cpp:2: expected ';'"),
    "unused and wrong": ("void f() { nope(); }\nint main() {}", "main.cpp:1: use of undeclared"),
    "header": ('\n#include "Tank.h"\nTank tank;', "main.cpp:2: the header 'Tank.h' is missing"),
    "library": ("int main() { std::regex r; }", "only part of each library"),
    "no main": ("int n;", "has no main()"),
    "empty": ("", "has no main()"),
    "binary": (bytes(range(256)) * 9, "is not UTF-8, UTF-16 or CP949"),
    "size": (" " * 1_000_001, "larger than 1,000,000 bytes"),
    "brackets": ("int n = " + "(" * 9000 + "1" + ")" * 9000 + ";", "nest more than 60 deep"),
    "operators": ("int main() { return 1" + " + 1" * 100_000 + "; }", "more than 500 operators"),
    "just too many": ("int main() { return 1" + " + 1" * 600 + "; }", "more than 500 operators"),
    "branches": ("int main() { if (0);" + " else if (0);" * 9000 + " }", "or branches"),
    "loops": (nested_loops(25), "deeper than Python can"),
    "endless loops": (nested_loops(9000), "main.cpp:1: more than 500"),
    "signs": ("int main() { return " + "!" * 1900 + "1; }", "more than 500 operators"),
    "no mark": (HELLO.encode("utf-16-le"), "is not UTF-8, UTF-16 or CP949"),
    "self include": ('#include "main.cpp"\nint main() {}', "nested too deeply"),
}


@pytest.mark.parametrize(("content", "message"), BAD_INPUT.values(), ids=BAD_INPUT)
def test_bad_input_is_named_and_writes_nothing(workshop, content, message):
    status, messages = workshop.command(
        "port", workshop.write("main.cpp", content), "-o", "out/a.py"
    )
    assert status == 1
    assert message in messages
    assert not (workshop.folder / "out").exists()


@pytest.mark.parametrize(
    ("link", "count"), [("!", 999), ("(int)!", 333), ("n = ", 999), ("n ? n : ", 999)]
)
def test_the_longest_chains_that_reach_clang_fit_its_stack(workshop, link, count):
    source = workshop.write("main.cpp", "int main() { int n = 0; " + link * count + "n; }")
    status, messages = workshop.command("port", source, "-o", "a.py")
    assert status == 1
    assert "more than 500 operators" in messages


def test_a_statement_just_within_the_limits(workshop):
    total = "1" + " + n" * 450
    chain = "".join(f"if (n == {n}) std::cout << {n}; else " for n in range(450, 0, -1))
    source = f"int main() {{ int n = 1; {chain}; std::cout << {total}; }}"
    assert workshop.run(workshop.port(source)) == "1451"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.cpp", "-o", "a.py"], "absent.cpp does not exist"),
        (["main.cpp", "-o", "main.cpp", "--force"], "must be a Python file"),
        (["main.cpp", "-o", "long" * 99 + ".py"], "cannot write"),
        (["main.cpp", "-o", "random.py"], "would hide Python's module 'random'"),
        (["main.cpp", "-o", "a.py", "--encoding", "korean-ish"], "unknown encoding: korean-ish"),
        (["main.cpp", "-o", "a.py", "--encoding", "utf-32"], "with --encoding utf-32"),
        (["main.cpp", "-o", "main.cpp/a.py"], "cannot write"),
    ],
)
def test_bad_paths(workshop, arguments, message):
    source = workshop.write("main.cpp", HELLO)
    status, messages = workshop.command("port", *arguments)
    assert (status, source.read_text()) == (1, HELLO)
    assert message in messages


def test_without_the_extra_it_says_what_to_install(workshop, monkeypatch):
    for name in [name for name in sys.modules if name.startswith(("glsim.port", "clang"))]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "clang", None)
    status, messages = workshop.command("port", "main.cpp", "-o", "a.py")
    assert status == 1
    assert "the extra 'port'" in messages


@pytest.mark.parametrize(
    ("statement", "name"),
    [
        ("std::regex r;", "std::regex"),
        ("using namespace std; valarray<int> v;", "valarray"),
        ("std::vector<int> v; v.get_allocator();", "std::vector::get_allocator"),
        ('std::string s; s.shrink_to_fit("a");', "std::string::shrink_to_fit"),
        ('char s[9]; int n = strtoul(s, 0, 2); n.unknown = "follows";', "strtoul"),
        ("jm::RGB c = jm::Colors::mine;", "jm::Colors::mine"),
        ("glTexCoord2f(0, 0);", "glTexCoord2f"),
        ("SetConsoleTitleA(0);", "SetConsoleTitleA"),
        ("std::mt19937 a; std::mt19937 b(a, 1, 2);", "std::mt19937::mt19937 in this form"),
        ('std::string s; s.compare(0, 1, "a", 0, 1);', "std::string::compare in this form"),
    ],
)
def test_a_gap_in_the_stubs_is_reported_as_ours(workshop, statement, name):
    includes = '#include <Windows.h>\n#include "Game2D.h"\n'
    source = workshop.write("main.cpp", f"{includes}int main() {{ {statement} }}")
    status, messages = workshop.command("port", source, "-o", "game.py")
    first, gap, _ = messages.splitlines()
    assert status == 1
    assert "glsim port knows only part of each library" in first
    assert gap.startswith(f"main.cpp:3: {name}")


def test_a_fault_in_the_porter_is_owned_without_a_traceback(workshop):
    source = workshop.write("main.cpp", HELLO)
    with mock.patch("glsim.port.compiler.translate", side_effect=KeyError("lost")):
        status, messages = workshop.command("port", source, "-o", "game.py")
    assert status == 1
    assert "This is a bug in glsim (KeyError('lost'))" in messages


def test_an_encoding_that_is_given_replaces_the_guess(workshop):
    """In CP949, the bytes of this word are also good UTF-8."""
    workshop.write("word.h", "// 표시가 있는 파일\n".encode("utf-16"))
    source = workshop.write(
        "main.cpp", '#include "word.h"\nint main() { puts("치킨"); }'.encode("cp949")
    )
    status, messages = workshop.command("port", source, "-o", "game.py", "--encoding", "cp949")
    assert status == 0
    assert "read main.cpp as CP949" in messages
    assert "read word.h as UTF-16" in messages
    assert workshop.run((workshop.folder / "game.py").read_text(encoding="utf-8")) == "치킨\n"


@pytest.mark.parametrize(
    ("encoding", "said"), [("cp949", True), ("utf-8", False), ("utf-8-sig", False)]
)
def test_a_guess_other_than_utf8_is_told(workshop, encoding, said):
    source = workshop.write("main.cpp", f"// 안녕하세요\n{HELLO}".encode(encoding))
    assert ("read main.cpp as" in workshop.command("port", source, "-o", "game.py")[1]) == said
