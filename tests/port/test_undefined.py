"""What C++ leaves undefined is traced to its line."""

import traceback

import pytest

from glsim.port.compiler import port

MADE = "int main() { Crate* c = new Crate; c->side = 2; }"


@pytest.mark.parametrize(
    ("source", "is_warned"),
    [
        ("struct Crate { float side;\nfloat weight = side * side; };" + MADE, True),
        ("struct Crate { float weight, side; Crate() : side(1),\nweight(side) {} };" + MADE, True),
        ("struct Crate { int side, n; Crate() {\nn = side; side = 1; } };" + MADE, True),
        ("struct A { int hits; }; int main() { A a;\na.hits++; }", True),
        ("struct A { A* next; A() {} }; int main() { A a;\nif (a.next) return 1; }", True),
        ("struct A { int hits; }; A a; int main() { a.hits++; }", False),
        ("struct A { int hits; }; int main() { A a{}, b = A(); a.hits++; b.hits++; }", False),
        ("struct A { int n; }; int main() { A a; std::cin >> a.n; return a.n; }", False),
        (
            "struct A { int n; A() { set(); n++; } void set() { n = 1; } }; int main() { A a; }",
            False,
        ),
        (
            "struct A { int n; }; void f(int& n) { n = 1; } int main() { A a; f(a.n); a.n++; }",
            False,
        ),
        (
            "struct A { int n; }; int main() { A a;"
            " for (int i = 0; i < 3; i++) { if (i) a.n++; else a.n = 0; } }",
            False,
        ),
    ],
)
def test_a_field_that_is_read_before_it_has_a_value(workshop, source, is_warned):
    warnings = port(workshop.write("main.cpp", source)).warnings
    found = [(warning.line, "before it has a value" in warning.reason) for warning in warnings]
    assert found == ([(2, True)] if is_warned else [])


@pytest.mark.parametrize(
    "statement",
    [
        "n = shade[n];",
        "row[n] = 1;",
        "row.erase(row.begin() + n);",
        "std::cout << row.at(n) << n;",
        "for (int i = 0; i <= 3; i++) n += shade[i];",
        "if (n < 0) n++; else if (row[n] > 0) n--;",
        "int* p = &row[n];",
        f"n = {' + '.join(['n * 1000000'] * 9)} + shade[n];",
    ],
)
def test_an_index_past_the_end_names_its_cpp_line(workshop, statement):
    source = f"int main() {{ int n = 3, shade[3] = {{}}; std::vector<int> row(2);\n{statement} }}"
    with pytest.raises(IndexError) as raised:
        workshop.run(workshop.port(source))
    assert "main.cpp:2" in "".join(traceback.format_exception(raised.value))
