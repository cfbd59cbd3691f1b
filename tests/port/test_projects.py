"""Finding and reading a program's files, as Visual Studio leaves them."""

import random
import unicodedata
from pathlib import Path

import pytest

from glsim.port.compiler import port
from glsim.port.sources import read_text
from glsim.support.errors import GlsimError
from tests.port.programs import gcc

KOREAN = '#include <iostream>\n// 인사한다\nint main() { std::cout << "똠방각하 안녕"; } // 끝\n'


def says(word):
    return f'#include <iostream>\nint main() {{ std::cout << "{word}"; }}\n'


def listing(*names, more=""):
    items = "".join(f'<ClCompile Include="{name}" />' for name in names)
    return f"<Project><ItemGroup>{items}{more}</ItemGroup></Project>"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_encodings_and_line_ends_give_the_same_program(workshop, encoding, line_end):
    clean = workshop.port(KOREAN)
    saved = workshop.write("내 게임 (1)/main.cpp", KOREAN.replace("\n", line_end).encode(encoding))
    assert workshop.port(saved) == clean
    assert "# 인사한다" in clean
    assert workshop.run(clean) == "똠방각하 안녕"


def test_even_one_korean_word_tells_the_encoding(workshop):
    words = "공 벽 총알 탱크 점수 충돌 반발계수 게임 시작 끝 왼쪽 색 위치 속도 적 소리 똠"
    pick = random.Random(1)
    for _ in range(200):
        text = f"int n; // {' '.join(pick.sample(words.split(), pick.randint(1, 3)))}\n"
        for encoding in ("utf-8", "cp949"):
            assert read_text(workshop.write("a.h", text.encode(encoding))) == text


def test_includes_in_any_case_and_with_backslashes(workshop):
    workshop.write("Parts/Wheel.h", "#pragma once\n// 바퀴\nint wheels();".encode("utf-16"))
    workshop.write("Parts/Wheel.cpp", '#include "wheel.H"\nint wheels() { return 4; }')
    workshop.write("Parts/Stale.cpp", "does not compile")
    main = '#include "parts\\WHEEL.h"\n#include "Wheel.h"\n#include <IOStream>\n'
    assert workshop.run(workshop.port(main + "void main() { std::cout << wheels(); }")) == "4"


@pytest.mark.parametrize("given", [".", "main.cpp", "Game.vcxproj", "Game.sln"])
def test_the_project_file_says_what_is_compiled(workshop, given):
    excluded = (
        '<ClCompile Include="old.cpp"><ExcludedFromBuild>true</ExcludedFromBuild></ClCompile>'
    )
    workshop.write("Game.vcxproj", listing("MAIN.cpp", "R&amp;D\\new.cpp", more=excluded))
    workshop.write("Game.sln", "")
    workshop.write("main.cpp", "int version();\nint main() { std::cout << version(); }")
    workshop.write("R&D/new.cpp", "int version() { return 2; }")
    for stale in ("old.cpp", "a_stale.cpp"):
        workshop.write(stale, "int version() { return 1; } broken")
    assert workshop.run(workshop.port(workshop.folder / given)) == "2"


def test_each_file_has_its_own_static_variables(workshop):
    workshop.write("other.cpp", "static int n = 10; int other() { return ++n; }")
    workshop.write(
        "main.cpp", "static int n = 1; int other(); int main() { std::cout << other() + n; }"
    )
    assert workshop.run(workshop.port(workshop.folder)) == "12"


def test_a_solution_folder_leads_to_its_one_project(workshop):
    workshop.write("Game/Game.vcxproj", listing("main.cpp"))
    workshop.write("Game/main.cpp", says("found"))
    assert workshop.run(workshop.port(workshop.folder)) == "found"
    workshop.write("Other/Other.vcxproj", listing())
    with pytest.raises(GlsimError, match=r"several projects: Game/Game\.vcxproj, Other/Other"):
        port(workshop.folder)


def test_include_folders_may_be_beside_the_project(workshop):
    folders = "<AdditionalIncludeDirectories>$(SolutionDir)Shared</AdditionalIncludeDirectories>"
    workshop.write("Game/Game.vcxproj", listing("main.cpp", more=folders))
    workshop.write("Shared/Answer.h", "const int ANSWER = 42;")
    workshop.write("Game/main.cpp", '#include "Answer.h"\nint main() { std::cout << ANSWER; }')
    assert workshop.run(workshop.port(workshop.folder / "Game")) == "42"


def test_a_header_missing_from_the_projects_own_engine_is_named(workshop):
    workshop.write("Game2D.h", "namespace jm { class Game2D { public: void run(); }; }")
    source = workshop.write("main.cpp", '#include "Game2D.h"\n#include "Timer.h"\njm::Timer timer;')
    with pytest.raises(GlsimError, match=r"main\.cpp:2: the header 'Timer\.h' is missing"):
        port(source)


def test_two_mains_are_a_question(workshop):
    workshop.write("a.cpp", says("a"))
    workshop.write("b.cpp", says("b"))
    with pytest.raises(GlsimError, match=r"several files with a main\(\): a\.cpp, b\.cpp"):
        port(workshop.folder)
    assert workshop.run(workshop.port(workshop.folder / "b.cpp")) == "b"


def test_main_picks_a_class_even_if_its_include_is_commented_out(workshop):
    game = '#include "Game2D.h"\nclass {0} : public jm::Game2D {{ void update() {{ exit(0); }} }};'
    workshop.write("First.h", game.format("First"))
    workshop.write("Second.h", game.format("Second"))
    source = '#include "First.h"\n//#include "Second.h"\nint main() { First().run(); }'
    python = workshop.port(source, "Second")
    assert "Second().run()" in python
    assert "First" not in python
    with pytest.raises(GlsimError, match="Did you mean 'First'"):
        port(workshop.folder, "Frist")


def test_what_only_visual_cpp_accepts(workshop):
    source = "void main() { int* all[2] = {}; delete all; int n{ 2.5 }; std::cout << n; return; }"
    assert workshop.run(workshop.port(source)) == "2"


def test_an_unused_function_may_use_what_the_stubs_lack(workshop):
    assert workshop.run(workshop.port("void unused() { std::regex r; }\n" + says("ok"))) == "ok"


@pytest.mark.parametrize(
    "vendored",
    [
        "#include <stdarg.h>\nint first(int n, ...) { va_list a; va_start(a, n); return n; }",
        "#include <d3d11.h>\nID3D11Device* device;",
        "std::regex pattern; int broken = ;",
        " " * 1_000_001,
        "/* \xff\xfe\x80 */".encode("latin-1"),
    ],
    ids=["varargs", "header", "errors", "size", "encoding"],
)
def test_a_unit_that_nothing_needs_cannot_stop_the_port(workshop, vendored):
    workshop.write("a_vendor.cpp", vendored)
    workshop.write("vendor/examples/main.cpp", says("theirs"))
    workshop.write("main.cpp", says("mine"))
    result = port(workshop.folder)
    assert (workshop.run(result.text), result.problems, result.warnings) == ("mine", [], [])
    assert any("left out a_vendor.cpp" in note for note in result.notes) != ("va_" in str(vendored))


def test_a_broken_unit_that_is_needed_stops_it(workshop):
    workshop.write("other.cpp", "int broken = ;\nint other() { return broken; }")
    workshop.write("main.cpp", "int other(); int main() { return other(); }")
    with pytest.raises(GlsimError, match=r"other\.cpp:1: expected expression"):
        port(workshop.folder)


def test_every_standard_header_is_found(workshop):
    """They are those that g++ has."""
    everything = "#include <bits/stdc++.h>"
    listed = gcc("-std=c++20", "-M", "-xc++", "-", input=everything, capture_output=True, text=True)
    paths = [Path(word) for word in listed.stdout.split()]
    names = {path.name for path in paths if path.parent.parent.name == "c++" and not path.suffix}
    assert len(names) > 90
    includes = "".join(f"#include <{name}>\n" for name in [*names, "stdarg.h", "sys/types.h"])
    assert workshop.run(workshop.port(includes + says("found"))) == "found"


@pytest.mark.parametrize("name", ["Fmod.h", "Windows.h", "GL.h", "Math.h", "parts/String.h"])
def test_the_projects_own_header_wins_over_a_stub(workshop, name):
    workshop.write(name, "#include <fmod.h>\n#include <math.h>\nstruct Jukebox { int songs = 3; };")
    source = f'#include "{Path(name).name}"\nint main() {{ std::cout << Jukebox().songs; }}'
    assert workshop.run(workshop.port(source)) == "3"


def test_a_copy_of_a_librarys_header_does_not(workshop):
    workshop.write("inc/fmod.hpp", "namespace FMOD { not for us }")
    assert workshop.run(workshop.port('#include "fmod.hpp"\n' + says("stub"))) == "stub"


@pytest.mark.parametrize(("on_disk", "typed"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_names_match_in_either_unicode_form(workshop, on_disk, typed):
    files = {
        "부품/공.h": "int ball();",
        "부품/공.cpp": "int ball() { return 5; }",
        "그림/차.png": "",
    }
    for name, content in files.items():
        workshop.write(unicodedata.normalize(on_disk, name), content)
    source = '#include "공.h"\nint main() { std::cout << ball(); puts("그림/차.png"); }'
    workshop.write("main.cpp", unicodedata.normalize(typed, source))
    workshop.write("a.vcxproj", unicodedata.normalize(typed, listing("main.cpp", "부품\\공.cpp")))
    result = port(workshop.folder)
    assert (workshop.run(result.text)[0], len(result.assets), result.missing_assets) == ("5", 1, [])
