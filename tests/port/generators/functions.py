"""Programs of several functions, each dense with one thing: arithmetic, or aliasing."""

import random

WHOLE = ["int", "int", "int", "unsigned", "short", "unsigned char", "long long", "bool", "size_t"]


class Generator:
    """Writes the functions of one program, the same for each seed."""

    prelude = "#include <iostream>"

    def __init__(self, seed):
        self.random = random.Random(seed)

    def program(self, functions):
        bodies = [self.function(f"f{index}") for index in range(functions)]
        calls = "".join(f"f{index}(); " for index in range(functions))
        return "\n".join([self.prelude, *bodies, f"int main() {{ {calls}}}"])


class Arithmetic(Generator):
    """Integer and double arithmetic under every kind of control flow."""

    def function(self, name):
        self.kinds = {f"v{n}": self.random.choice(WHOLE) for n in range(4)} | {"d": "double"}
        declarations = [f"{t} {v} = {self.random.randint(-9, 9)};" for v, t in self.kinds.items()]
        shown = ' << " " << '.join(f"+{variable}" for variable in self.kinds)
        body = [*declarations, self.block(3, [], False), f'std::cout << {shown} << "\\n";']
        return f"void {name}() {{\n" + "\n".join(body) + "\n}"

    def whole(self, depth, counters):
        """Small enough that a product of two cannot overflow, unless it is unsigned."""
        pick = self.random.choice
        if depth == 0:
            variable = pick([*(v for v in self.kinds if v != "d"), *counters])
            return pick([variable, variable, str(self.random.randint(-20, 20)), "3u"])
        a, b = self.whole(depth - 1, counters), self.whole(self.random.randrange(depth), counters)
        return pick(
            [
                f"(({a} {pick('+-*')} {b}) % 997)",
                f"({a} {pick('/%')} {pick(['2', '3', '-4', '7'])})",
                f"({a} {pick('/%')} ({b} | 1))",
                f"({a} {pick(['<', '<=', '==', '!=', '>', '&&', '||'])} {b})",
                f"({a} {pick('&|^')} {b})",
                f"({a} >> {pick('123')})",
                f"({pick('-~!')} {a})",
                f"({a} ? {b} : {self.whole(0, counters)})",
                f"((int)({a} % 50) - (int)(d * {pick(['0.5', '-1.25'])}))",
                f"(({pick(['short', 'unsigned char', 'unsigned', 'bool'])}){a})",
            ]
        )

    def block(self, depth, counters, in_loop):
        count = self.random.randint(1, 4)
        return (
            "{\n" + "\n".join(self.statement(depth, counters, in_loop) for _ in range(count)) + "}"
        )

    def statement(self, depth, counters, in_loop):
        pick, value = self.random.choice, self.whole(2, counters)
        target = pick([v for v in self.kinds if v != "d"])
        step = "" if self.kinds[target] == "bool" else pick([f"{target}++;", f"--{target};"])
        simple = [
            f"{target} = (int)({value} % 997);",
            f"{{ {target} {pick('+-*')}= (int)({value} % 97); {target} %= 997; }}",
            f"{target} /= {pick(['2', '-3'])};",
            f"d = d / 2 + (int)({value} % 9) * 0.25;",
            f'std::cout << +{value} << " ";',
            step or ";",
        ]
        if in_loop:
            simple.append(f"if ({value}) {pick(['break', 'continue'])};")
        if depth == 0 or self.random.random() < 0.45:
            return pick(simple)
        return self.compound(depth, counters, in_loop, value)

    def compound(self, depth, counters, in_loop, value):
        pick, i = self.random.choice, self.random.choice("ij")
        kind = pick(["if", "for", "for", "while", "do", "switch"])
        if kind == "if":
            first, second = (self.block(depth - 1, counters, in_loop) for _ in range(2))
            return f"if ({value}) {first}" + pick(["", f" else {second}"])
        if kind == "switch":
            labels = self.random.sample(["case 0", "case 1", "case -1", "case 2", "default"], 3)
            cases = (
                f"{label}: {self.block(depth - 1, counters, in_loop)} {pick(['break;', ''])}"
                for label in labels
            )
            return f"switch ((int)({value} % 3)) {{ {' '.join(cases)} }}"
        body = self.block(depth - 1, [*counters, i], True)
        if kind == "while":
            return f"{{ int {i} = 3; while ({i}-- > 0) {body} }}"
        if kind == "do":
            return f"{{ int {i} = 0; do {body} while (++{i} < 3); }}"
        limit = pick(["3", f"(int)({self.whole(0, [])} % 4)"])
        header = pick(
            [f"0; {i} < {limit}; {i}++", f"-2; {i} <= {limit}; {i} += 2", f"2; {i} > -2; --{i}"]
        )
        return f"for (int {i} = {header}) {body}"


PRELUDE = """
#include "Game2D.h"
#include <utility>
#include <vector>
using namespace jm;
struct Box {
    vec2 at = vec2(1, 2); int n = 3; std::vector<int> list = {4, 5};
    vec2 getAt() { return at; }
    vec2& atRef() { return at; }
    void moveBy(vec2 by) { at.x += 1; at.y += by.x; }
    void moveTo(const vec2& to) { at = vec2(n, 1); at.y += to.x; }
    void add(const int& k) { n += 1; n += k; n %= 50; }
};
struct Crate { Box inner; Box take() { Box old = inner; inner.n++; return old; } };
Box shared;
Crate crate;
template <class T> T same(T value) { return value; }
template <class T> T copied(const T& value) { T kept = value; shared.at.y += 1; return kept; }
template <class T> void poke(T* target, T value) { *target = value; }
void show(const int& n) { std::cout << n << " "; }
void show(const vec2& v) { std::cout << v << " "; }
void show(const Box& b) { std::cout << b.at << " " << b.n << " " << b.list[0] << b.list[1] << " "; }
void change(int& n) { n = (n + 7) % 50; }
void change(vec2& v) { v = vec2(v.y, 3); }
void change(Box& b) { b = Box(); b.n = 9; }
void peek(int n) { n++; show(n); }
void peek(vec2 v) { shared.at.x += 1; show(v); }
void peek(Box b) { b.at.x += 1; b.list[0]++; show(b); }
void mix(int& a, int& b) { a += 1; b = (a + b) % 50; }
void mix(vec2& a, const vec2& b) { a.x += 1; a.y = b.x; }
void mix(Box& a, Box b) { a.n++; a.at.x += 1; a.list[1] = b.n; a.at.y = b.at.x; }
"""


class Aliasing(Generator):
    """Copies, references and pointers to the same numbers, vectors and objects."""

    prelude = PRELUDE

    def function(self, name):
        self.names = {
            "Box": ["a", "row[0]", "row[1]", "crate.inner", "shared"],
            "vec2": ["v"],
            "int": ["k"],
        }
        self.count = 0
        body = [self.statement(True) for _ in range(self.random.randint(4, 10))]
        places = [(kind, place) for kind, names in self.names.items() for place in names]
        body += [f"show({place});" for _, place in self.random.sample(places, 5)]
        start = "Box a; std::vector<Box> row(2); vec2 v(5, 6); int k = 7;"
        return f"void {name}() {{\n{start}\n" + "\n".join(body) + '\nstd::cout << "\\n";\n}'

    def place(self, kind):
        pick, box = self.random.choice, self.random.choice(self.names["Box"])
        parts = {"vec2": [f"{box}.at", f"{box}.atRef()"], "int": [f"{box}.n", f"{box}.list[0]"]}
        return pick([pick(self.names[kind]), self.names[kind][-1], *parts.get(kind, [box])])

    def value(self, first, second):
        forms = [first, first, f"same({first})", f"copied({first})", f"k > 7 ? {first} : {second}"]
        return self.random.choice(forms)

    def statement(self, may_declare):
        pick = self.random.choice
        kind = pick(["Box", "vec2", "int"])
        first, second = self.place(kind), self.place(kind)
        if may_declare and self.random.random() < 0.35:
            self.count += 1
            name, form = f"x{self.count}", pick(["", "", "&", "*"])
            self.names[kind].append(f"(*{name})" if form == "*" else name)
            value = {"*": f"&{first}", "&": first}.get(form) or self.value(first, second)
            return f"{kind}{form} {name} = {value};"
        if may_declare and self.random.random() < 0.15:
            outer = {kind: list(names) for kind, names in self.names.items()}
            inner = " ".join(self.statement(True) for _ in range(3))
            shown, self.names = self.place(kind), outer
            header = pick(["for (int i = 0; i < 2; i++)", "if (k % 2)"])
            return f"{header} {{ {inner} show({shown}); }}"
        if may_declare and self.random.random() < 0.15:
            self.names["Box"].append("each")
            inner = self.statement(False) + self.statement(False)
            self.names["Box"].pop()
            return f"for (Box{pick(['', '&'])} each : row) {{ {inner} show(each); }}"
        box, vector, number = (self.place(kind) for kind in ("Box", "vec2", "int"))
        return pick(
            [
                f"{first} = {second};",
                f"{first} = {self.value(second, first)};",
                f"poke(&{first}, {second});",
                f"{{ std::vector<{kind}> kept; kept.push_back({first}); change({second});"
                " show(kept[0]); change(kept[0]); }",
                f"{box} = crate.take();",
                f"crate = Crate{{ {box} }};",
                f"change({first});",
                f"peek({first});",
                f"mix({first}, {second});",
                f"{vector}.x += 1;",
                f"{vector} += vec2(1, 0);",
                f"{vector} = {box}.getAt();",
                f"{number}++;",
                f"{box}.moveBy({vector});",
                f"{box}.moveTo({vector});",
                f"{box}.add({number});",
                f"std::swap({vector}, {self.place('vec2')});",
            ]
        )
