"""A port harms no file, and only the files that it names go along with it."""

import pytest

from glsim.port.compiler import port

SCORES = "김철수 10\n똠방 20\n"
REWRITE = """string all, line;
{ ifstream in("scores.txt"); while (getline(in, line)) all += line + "\\n"; }
ofstream out("scores.txt"); out << all;"""


def program(body, before=""):
    return f"using namespace std;\n{before}\nint main() {{\n{body}\n}}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_what_is_read_and_written_back_keeps_its_bytes(workshop, encoding, newline):
    old = SCORES.replace("\n", newline).encode(encoding)
    scores = workshop.write("scores.txt", old)
    workshop.run(workshop.port(program(REWRITE + 'out << "new 5" << endl;')))
    assert scores.read_bytes() == old + f"new 5{newline}".encode()


@pytest.mark.parametrize("encoding", ["cp949", "utf-16"])
def test_the_encoding_option_names_the_data_files_too(workshop, encoding):
    scores = workshop.write("scores.txt", SCORES.encode(encoding))
    body = REWRITE + 'out << "나 5\\n"; cout << all;'
    source = workshop.write("main.cpp", program(body).encode(encoding))
    assert workshop.run(port(source, encoding=encoding).text) == SCORES
    assert scores.read_bytes() == f"{SCORES}나 5\n".encode(encoding)


def test_mixed_line_ends_stay(workshop):
    scores = workshop.write("scores.txt", "a 1\r\nb 2\nc 3\r\n")
    workshop.run(workshop.port(program(REWRITE)))
    assert scores.read_bytes() == b"a 1\r\nb 2\nc 3\r\n"


def test_utf8_sources_with_cp949_data(workshop):
    scores = workshop.write("scores.txt", SCORES.encode("cp949"))
    source = workshop.write("main.cpp", program(REWRITE + 'out << "나는 5\\n"; cout << all;'))
    assert "--data-encoding" in workshop.command("port", source, "--encoding", "cp949")[1]
    assert workshop.command("port", source, "--data-encoding", "cp949")[0] == 0
    assert workshop.run((workshop.folder / "game.py").read_text(encoding="utf-8")) == SCORES
    assert scores.read_bytes() == f"{SCORES}나는 5\n".encode("cp949")


def test_a_byte_order_mark_stays_however_the_encoding_is_spelt(workshop):
    scores = workshop.write("scores.txt", SCORES.encode("utf-8-sig"))
    workshop.run(port(workshop.write("main.cpp", program(REWRITE)), encoding="UTF8").text)
    assert scores.read_bytes() == SCORES.encode("utf-8-sig")


@pytest.mark.parametrize(
    "change",
    [
        "for (char& c : all) c = toupper(c);",
        "transform(all.begin(), all.end(), all.begin(), ::toupper);",
    ],
)
def test_toupper_leaves_a_korean_name_alone(workshop, change):
    scores = workshop.write("scores.txt", "치킨 kim\n".encode("cp949"))  # 치 is also UTF-8's ġ.
    workshop.run(workshop.port(program(REWRITE.replace("out << all", f"{change} out << all"))))
    assert scores.read_bytes() == "치킨 KIM\n".encode("cp949")


@pytest.mark.parametrize(
    ("change", "is_warned"),
    [
        ("c ^= 7;", True),
        ("int code = c + 3; c = code;", True),
        ("unsigned char byte = c; out << byte;", True),
        ("if (c >= 'a' && c <= 'z') c -= 32;", False),
        ("c = toupper(c);", False),
        ("c = '0' + rand() % 10;", False),
    ],
)
def test_arithmetic_that_would_damage_hangul_is_named(workshop, change, is_warned):
    body = f"{REWRITE} for (char c : all) {{ {change} out << c; }}"
    warnings = port(workshop.write("main.cpp", program(body))).warnings
    assert ["ASCII only" in warning.reason for warning in warnings] == ([True] if is_warned else [])


@pytest.mark.parametrize(
    "opening",
    [
        'ofstream f("d.txt", ios::in | ios::out);',
        'ofstream f("d.txt", ios::in);',
        'fstream f("d.txt"); ostream& out = f; out << 1;',
        'fstream f("d.txt", ios::trunc);',
        'ifstream f("d.txt", ios::app);',
        'int mode = ios::out; mode |= ios::app; ofstream f("d.txt", mode);',
        'fstream f("d.txt", rand() ? ios::in : ios::out);',
    ],
)
def test_a_mode_that_a_stream_lacks_is_refused(workshop, opening):
    (problem,) = port(workshop.write("main.cpp", program(opening))).problems
    assert (problem.line, "mode" in problem.reason) == (4, True)


@pytest.mark.parametrize(
    ("body", "left"),
    [
        ('bool keep = false; ofstream f("d.txt", keep ? ios::app : ios::trunc); f << "x";', "x"),
        ('bool keep = true; ofstream f("d.txt", keep ? ios::app : ios::trunc); f << "x";', "oldx"),
        ('ofstream f("log.txt"); f.open("d.txt"); f << "x";', "old"),
        (
            'ifstream in("d.txt"); ofstream f("d.txt", ios::app); f << "x" << flush;'
            " string word; in >> word; f << word;",
            "oldxoldx",
        ),
    ],
)
def test_a_file_is_opened_as_cpp_opens_it(workshop, body, left):
    data = workshop.write("d.txt", "old")
    workshop.run(workshop.port(program(body)))
    assert data.read_text() == left


FOLDER = "level1.txt Level02.txt level_notes.txt passwords.txt maps/a.txt maps/b.txt private/a.txt"


@pytest.mark.parametrize(
    ("body", "copied"),
    [
        ('ifstream f("level" + to_string(n) + ".txt");', "Level02.txt level1.txt"),
        ('char s[30]; sprintf(s, "level%02d.txt", n); ifstream f(s);', "Level02.txt level1.txt"),
        ('stringstream s; s << "level"; s << 1 << ".txt"; ifstream f(s.str());', "level1.txt"),
        ('string s = "maps/"; s += word; s += ".txt"; ifstream f(s);', "maps/a.txt maps/b.txt"),
        (r'ifstream f("maps\\" + word);', "maps/a.txt maps/b.txt"),
        ('load("a");', "maps/a.txt"),
        ('string all[] = { "a", "b" }; load(all[n]);', "maps/a.txt maps/b.txt"),
        ('string name = "passwords.txt"; ifstream f("maps/" + name);', ""),
        ('ifstream f(word + "/a.txt");', ""),
        ('ifstream f("a.txt");', ""),
        ('ifstream f(word + ".txt");', ""),
    ],
)
def test_a_file_goes_along_only_if_its_whole_path_fits(workshop, body, copied):
    for name in FOLDER.split():
        workshop.write(f"desk/{name}", "text")
    load = 'void load(const string& name) { ifstream f("maps/" + name + ".txt"); }'
    code = program(f"int n; string word; cin >> n >> word; {body}", load if "load" in body else "")
    status, messages = workshop.command(
        "port", workshop.write("desk/main.cpp", code), "-o", "out/a.py"
    )
    out = workshop.folder / "out"
    assert status == 0
    assert sorted(file.relative_to(out).as_posix() for file in out.rglob("*.txt")) == copied.split()
    assert messages.count("glsim: copied ") == len(copied.split())
    assert ("no file was copied for '*.txt'" in messages) == ('(word + ".txt")' in body)


def test_a_folder_that_the_program_writes_into_is_made_empty(workshop):
    workshop.write("desk/logs/old.txt", "private")
    source = workshop.write("desk/main.cpp", program('ofstream f("logs/run.txt");'))
    workshop.command("port", source, "-o", "out/a.py")
    assert list((workshop.folder / "out" / "logs").iterdir()) == []


def test_a_path_from_another_computer_finds_the_projects_file(workshop):
    car = workshop.write("images/car.png", "")
    workshop.write("private/me.png", "")
    body = r'puts("C:\\Users\\me\\game\\images\\car.png"); puts("me.png");'
    result = port(workshop.write("main.cpp", program(body)))
    assert (result.assets, result.missing_assets) == ({"car.png": car}, ["me.png"])
