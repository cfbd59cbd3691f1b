"""Short programs about objects: copies, references, pointers, iterators, containers and globals.

A form is C++ with blanks. TYPE is a type picked for the program and NAME a new name. `@int` is a
place that holds an int. ROW and TWIN are sequences of three TYPEs, AT is an index into one, VALUE
is a fresh TYPE and TEST a condition.

Nothing dangles, because a container that can be pointed into never loses or moves an item.
"""

import random
import re

TYPES = ["Item", "Item", "Item", "vec2", "int", "int", "string"]
VALUES = {"Item": "Item({})", "vec2": "vec2({}, 2)", "int": "{}", "string": 'string("s{}")'}
PARTS = {
    "vec2": ["{}.at", "{}.at", "(*{}.where())"],
    "int": ["{}.n", "{}.n", "{}.count()", "{}.cells[1]"],
    "string": ["{}.tag"],
}

# A declaration, and the places that it adds. Those of TYPE are bare, and the others say their type.
ROOTS = [
    ("TYPE NAME = VALUE;", "NAME"),
    ("TYPE NAME[3] = { VALUE, VALUE, VALUE };", "NAME[0] NAME[2]"),
    ("map<int, TYPE> NAME = { { 1, VALUE }, { 2, VALUE } };", "NAME[1] NAME.at(2)"),
    ("pair<int, TYPE> NAME = { 1, VALUE };", "NAME.second int:NAME.first"),
    ("list<TYPE> NAME = { VALUE, VALUE };", "NAME.front() NAME.back()"),
    ("unique_ptr<TYPE> NAME = make_unique<TYPE>(VALUE);", "(*NAME)"),
    ("shared_ptr<TYPE> NAME = make_shared<TYPE>(VALUE);", "(*NAME)"),
    ("vector<vector<TYPE>> NAME = { { VALUE }, { VALUE } };", "NAME[0][0] NAME[1].back()"),
    ('map<string, TYPE> NAME = { { "a", VALUE } };', 'NAME["a"] NAME.begin()->second'),
    ("Double NAME;", "Item:NAME.part Item:NAME.chosen()"),
    ("Crate NAME;", "Item:NAME.inner"),
    ("Special NAME;", "Item:static_cast<Item&>(NAME) int:NAME.extra"),
]
ROWS = ["vector<TYPE>", "vector<TYPE>", "deque<TYPE>", "array<TYPE, 3>"]
COPIES = [
    ("TYPE NAME = @TYPE;", "NAME"),
    ("TYPE NAME = @TYPE;", "NAME"),
    ("auto NAME = TEST ? @TYPE : @TYPE;", "NAME"),
    ("TYPE NAME = same(@TYPE);", "NAME"),
    ("TYPE* NAME = new TYPE(@TYPE);", "(*NAME)"),
    ("auto NAME = make_pair(@int, @TYPE);", "NAME.second int:NAME.first"),
    ("vector<TYPE> NAME(2, @TYPE);", "NAME[0] NAME[1]"),
    ("auto NAME = ROW;", "NAME[0] NAME[2]"),
    ("Item NAME = @Item.grown();", "Item:NAME"),
    ("vec2 NAME = @Item.getAt();", "vec2:NAME"),
    ("TYPE NAME = viewed(@TYPE);", "NAME"),
    ("TYPE NAME[2] = { @TYPE, @TYPE };", "NAME[0] NAME[1]"),
    ("auto NAME = make_shared<TYPE>(@TYPE);", "(*NAME)"),
    ("Member NAME(@Item);", "Item:NAME.item Item:NAME.self->item"),
    ("Double NAMEd; NAMEd.part = @Item; Shape NAME = NAMEd;", "Item:NAME.chosen() Item:NAMEd.part"),
    ("Crate NAME{ @Item };", "Item:NAME.inner"),
]
ALIASES = [
    ("TYPE& NAME = @TYPE;", "NAME"),
    ("TYPE& NAME = TEST ? @TYPE : @TYPE;", "NAME"),
    ("TYPE& NAME = either(TEST, @TYPE, @TYPE);", "NAME"),
    ("TYPE* NAME = &@TYPE;", "(*NAME)"),
    ("TYPE* NAME = TEST ? &@TYPE : &@TYPE;", "(*NAME)"),
    ("TYPE* NAME = &@TYPE; if (TEST) NAME = &@TYPE;", "(*NAME)"),
    ("TYPE* NAME = nullptr; aim(NAME, @TYPE);", "(*NAME)"),
    ("vector<TYPE*> NAME = { &@TYPE, &@TYPE };", "(*NAME[0]) (*NAME.back())"),
    ("auto NAME = ROW.begin() + AT;", "(*NAME)"),
    ("Item& NAME = @Item.grow();", "Item:NAME"),
    ("Slot<TYPE> NAME{ &@TYPE }; NAME.set(@TYPE);", "NAME.get()"),
    ("TYPE* NAMEp = &@TYPE; TYPE** NAME = &NAMEp; *NAME = &@TYPE;", "(**NAME) (*NAMEp)"),
    ("TYPE* NAME = &@TYPE; for (auto& each : ROW) if (TEST) NAME = &each;", "(*NAME)"),
    ("map<int, TYPE*> NAME; NAME[4] = &@TYPE;", "(*NAME[4])"),
    ("pair<TYPE*, TYPE*> NAME(&@TYPE, &@TYPE);", "(*NAME.first) (*NAME.second)"),
    ("vector<TYPE> NAMEs(2, @TYPE); TYPE& NAME = middle(NAMEs);", "NAMEs[1] NAME"),
    ("auto NAMEs = make_pair(@int, @TYPE); auto& [NAMEk, NAME] = NAMEs;", "NAMEs.second NAME"),
    ("Link NAME(@Item);", "Item:NAME.to"),
    ("Watcher NAME; @Item.enlist(NAME);", "Item:(*NAME.seen)"),
    ("Tally NAME{ &@int }; NAME.add();", "int:(*NAME.total)"),
]
CHANGES = [
    "@TYPE = @TYPE;",
    "@TYPE = @TYPE;",
    "@TYPE = VALUE;",
    "@TYPE = TEST ? @TYPE : VALUE;",
    "change(@TYPE);",
    "nudge(@TYPE);",
    "nudge(@TYPE);",
    "poke(&@TYPE, @TYPE);",
    "peek(@TYPE, @TYPE);",
    "swap(@TYPE, @TYPE);",
    "twice(@TYPE, @TYPE);",
    "@TYPE = @TYPE = VALUE;",
    "(TEST ? @TYPE : @TYPE) = @TYPE;",
    "{ static TYPE kept = VALUE; nudge(kept); swap(kept, @TYPE); }",
    "{ const Item& least = min(@Item, @Item); @Item.grow(); show(least); }",
    "{ TYPE own = @TYPE; TYPE taken = move(own); own = @TYPE; nudge(taken); show(own); }",
    "{ pair<int, int> whole = make_pair(@int * 0.5, 2.5); @int = whole.first + whole.second; }",
    "{ char c = 120; c += @int; unsigned u = @int; u -= 30; show(c); show(u % 7); }",
    "@Item.n++;",
    "@Item.at.x += 1;",
    "@Item.grow().grow();",
    "@Item.become(@Item);",
    "@vec2 += vec2(1, 0);",
    "@string += 'c';",
    "{ const TYPE& seen = @TYPE; change(@TYPE); show(seen); }",
    "{ TYPE old = @TYPE; nudge(@TYPE); @TYPE = old; }",
    "{ Noisy noisy(AT); nudge(@TYPE); }",
    "{ TYPE own = @TYPE; auto f = [own]() { show(own); }; nudge(own); f(); }",
    "{ TYPE own = @TYPE; auto f = [&own]() { nudge(own); }; own = @TYPE; f(); show(own); }",
    "{ function<void(TYPE&)> f = [](TYPE& it) { change(it); }; f(@TYPE); }",
]
MOVES = [
    "reverse(ROW.begin(), ROW.end());",
    "fill(ROW.begin(), ROW.end(), VALUE);",
    "sort(ROW.begin(), ROW.end());",
    "sort(ROW.begin(), ROW.end(), [](const TYPE& a, const TYPE& b) { return b < a; });",
    "swap(ROW[0], ROW[2]);",
    "swap(ROW, TWIN);",
    "ROW = TWIN;",
    "copy(TWIN.begin(), TWIN.end(), ROW.begin());",
    "{ auto saved = ROW; nudge(@TYPE); ROW = saved; }",
    "for (auto& each : ROW) change(each);",
    "for (auto each : ROW) { nudge(@TYPE); show(each); nudge(each); }",
    "for (auto& each : ROW) each = @TYPE;",
    "for (auto it = ROW.begin(); it != ROW.end(); ++it) { nudge(*it); show(@TYPE); }",
    "for (int i = 2; i > 0; i--) ROW[i] = ROW[i - 1];",
    "for_each(ROW.begin(), ROW.end(), [](TYPE& each) { nudge(each); });",
    "nudge(*max_element(ROW.begin(), ROW.end()));",
    "{ auto it = find(ROW.begin(), ROW.end(), @TYPE); if (it != ROW.end()) change(*it); }",
]
# Containers that grow and shrink. They last one statement, so nothing else points into them.
BAGS = [
    "vector<TYPE> bag; bag.push_back(@TYPE); nudge(@TYPE); bag.push_back(bag[0]); nudge(bag[0]);",
    "vector<TYPE> bag(3, @TYPE); nudge(bag[1]); bag.erase(bag.begin()); @TYPE = bag[0];",
    "vector<TYPE> bag = { @TYPE }; bag.insert(bag.begin(), @TYPE); bag.resize(4, @TYPE);"
    " nudge(bag[2]);",
    "vector<TYPE> bag = { @TYPE, @TYPE, @TYPE }; TYPE& head = bag[0];"
    " bag.erase(bag.begin() + 1); nudge(head);",
    "vector<TYPE> bag(ROW.begin(), ROW.end()); nudge(bag[0]); nudge(ROW[1]);",
    "vector<Item> bag = { @Item, @Item, @Item };"
    " bag.erase(remove_if(bag.begin(), bag.end(), [](Item& i) { return i.n % 2; }), bag.end());",
    "deque<TYPE> bag; bag.push_front(@TYPE); bag.push_back(@TYPE); TYPE out = bag.front();"
    " bag.pop_front(); nudge(out); @TYPE = out;",
    "list<TYPE> bag = { @TYPE, @TYPE }; TYPE& kept = bag.front(); bag.push_front(@TYPE);"
    " bag.reverse(); change(kept);",
    "list<TYPE> bag = { @TYPE, @TYPE, @TYPE };"
    " for (auto it = bag.begin(); it != bag.end();) { nudge(@int); if (TEST) it = bag.erase(it);"
    " else ++it; }",
    "list<TYPE> bag = { @TYPE, @TYPE };"
    " for (auto it = bag.begin(); it != bag.end(); ++it) { bag.insert(it, *it); nudge(*it); }",
    "map<int, TYPE> table; table[2] = @TYPE; table.insert({ 1, @TYPE }); auto other = table;"
    " for (auto& entry : table) nudge(entry.second); vector<TYPE> bag = { table[1], other[2] };",
    "map<int, TYPE> table = { { 1, @TYPE }, { 2, @TYPE } }; TYPE& kept = table[2];"
    " vector<TYPE> bag; for (auto it = table.begin(); it != table.end();) {"
    " bag.push_back(it->second); if (it->first == 1) it = table.erase(it); else ++it; }"
    " nudge(kept); show(table[2]);",
    "vector<TYPE> bag = { @TYPE, @TYPE }; for (size_t i = 0; i < bag.size(); i++)"
    " if (i < 2) { TYPE next = bag[i]; bag.push_back(next); nudge(next); nudge(bag[i]); }",
    "string bag = @string; for (char& c : bag) { c++; show(bag); } @string = bag;",
    "Crate a, b = a; b.marks[0] = @int; a = b; a.marks.push_back(@int); auto bag = b.marks;",
]
GLOBALS = [
    "Noisy NAME(AT);",
    "int NAME = announce(AT);",
    "static Grower NAME(first);",
    "int NAME = first.grow().n;",
    "struct NAME { static int value; }; int NAME::value = announce(first.n);",
]


class Objects:
    """One program. Its variables are main()'s locals, globals, or the fields of a class."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.type = self.pick(TYPES)
        self.places = [("Item", "first")]
        self.rows, self.calls, self.count = [], [], 0

    def program(self):
        """The text that follows prelude.h, a statement to a line."""
        home = self.pick(["local", "global", "field"])
        roots = self.roots()
        if home == "local":
            return "\n".join([self.function("int main()", roots), ""])
        effects = [self.filled(form) for form in self.random.sample(GLOBALS, self.pick([0, 1, 2]))]
        helpers = [self.helper() for _ in range(self.pick([0, 1, 2]))]
        if home == "global":
            return "\n".join([*roots, *effects, *helpers, self.function("int main()"), ""])
        start = "int main() { World world; world.play(); return 0; }"
        play = self.function("int play()")
        return "\n".join(["struct World {", *roots, *helpers, play, "};", start, ""])

    def roots(self):
        lines = ["Item first;", *(self.declared(ROOTS) for _ in range(self.pick([1, 2])))]
        if self.random.random() < 0.7:
            row, self.rows = self.pick(ROWS), ["row", "twin"]
            lines += [self.filled(f"{row} {n} = {{ VALUE, VALUE, VALUE }};") for n in self.rows]
            self.places += [(self.type, place) for place in ("row[0]", "row[2]", "twin[1]")]
        return lines

    def function(self, header, start=()):
        body = [line for _ in range(self.random.randint(3, 7)) for line in self.statement(1)]
        shown = " ".join(f"show({place});" for _, place in self.places)
        return "\n".join([f"{header} {{", *start, *body, shown, "return 0; }"])

    def helper(self):
        outer, name = list(self.places), self.filled("NAME")
        forms = [self.pick(["", "&"]), self.pick(["&", "*"])]
        second = "(*q)" if forms[1] == "*" else "q"
        self.places += [(self.type, "p"), (self.type, second)]
        body = [line for _ in range(2) for line in self.statement(0)]
        self.places = outer
        argument = "&@TYPE" if forms[1] == "*" else "@TYPE"
        self.calls.append(f"@TYPE = {name}(@TYPE, {argument});")
        header = f"{self.type} {name}({self.type}{forms[0]} p, {self.type}{forms[1]} q) {{"
        return "\n".join([header, *body, f"show(p); return {self.pick(['p', second])}; }}"])

    def statement(self, depth):
        kind = self.pick(["copy", "alias", "alias", "change", "change", "move", "bag", "block"])
        if kind in ("copy", "alias"):
            return [self.declared(COPIES if kind == "copy" else ALIASES)]
        if kind == "block" and depth:
            outer, header = (
                list(self.places),
                self.pick(["for (int k = 0; k < 2; k++)", "if (TEST)"]),
            )
            lines = [self.filled(header) + " {"]
            lines += [line for _ in range(3) for line in self.statement(depth - 1)]
            lines += [f"show({self.places[-1][1]});", "}"]
            self.places = outer
            return lines
        if kind == "bag":
            return [self.filled(f"{{ {self.usable(BAGS)} for (auto& each : bag) show(each); }}")]
        forms = MOVES if kind == "move" and self.rows else CHANGES + self.calls * 8
        return [self.filled(self.usable(forms))]

    def usable(self, forms):
        lacking = [] if self.rows else ["ROW"]
        if self.type == "vec2":
            lacking += ["sort", "max_", "find"]
        return self.pick([form for form in forms if not any(w in str(form) for w in lacking)])

    def declared(self, forms):
        form, places = self.usable(forms)
        line = self.filled(form)
        for place in places.replace("NAME", f"x{self.count}").split():
            kind, _, place = place.rpartition(":")
            self.places.append((kind or self.type, place))
        return line

    def place(self, kind):
        """Most often a recent one, so that statements meet."""
        whole = [place for held, place in self.places if held == kind]
        if whole and (kind == "Item" or self.random.random() < 0.75):
            return self.pick([self.pick(whole), self.pick(whole[-2:])])
        return self.pick(PARTS[kind]).format(self.place("Item"))

    def filled(self, form):
        self.count += "NAME" in form
        row, twin = self.random.sample(self.rows, 2) if self.rows else ("", "")
        fixed = {"TYPE": self.type, "NAME": f"x{self.count}", "ROW": row, "TWIN": twin}
        form = re.sub("|".join(fixed), lambda blank: fixed[blank[0]], form)
        form = form.replace("TEST", "@int % 2 == 0")
        form = re.sub("VALUE", lambda _: VALUES[self.type].format(self.random.randint(1, 9)), form)
        form = re.sub("AT", lambda _: self.pick("012"), form)
        return re.sub(r"@(\w+)", lambda blank: self.place(blank[1]), form)
