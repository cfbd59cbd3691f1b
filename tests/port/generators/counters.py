"""Short programs in which floats count: health, timers and prices, wherever they are kept."""

import random
import re

# A declaration, and the place that it gives. FLOAT is a literal, and NAME a new name.
HOMES = [
    ("float NAME = FLOAT;", "NAME"),
    ("float NAME = DOUBLE;", "NAME"),
    ("float NAME[2] = { FLOAT, FLOAT };", "NAME[1]"),
    ("vector<float> NAME(2, FLOAT);", "NAME[0]"),
    ("vector<float> NAME; NAME.push_back(FLOAT * FLOAT);", "NAME.back()"),
    ("map<int, float> NAME = { { 1, FLOAT } };", "NAME[1]"),
    ("pair<int, float> NAME(1, FLOAT);", "NAME.second"),
    ("Gauge NAME(FLOAT);", "NAME.level"),
    ("Gauge NAMEg(FLOAT); Gauge NAME = NAMEg;", "NAME.reach()"),
    ("float* NAME = new float(FLOAT);", "(*NAME)"),
    ("float NAMEv = FLOAT; float& NAME = NAMEv;", "NAME"),
    ("float NAMEv = FLOAT; float* NAME = &NAMEv;", "(*NAME)"),
    ("static float NAME = FLOAT;", "NAME"),
    ("double NAME = FLOAT;", "NAME"),
    ('float NAME; istringstream NAMEs("DOUBLE"); NAMEs >> NAME;', "NAME"),
]
AMOUNTS = [
    *("FLOAT", "FLOAT", "DOUBLE", "rate", "dt", "FLOAT * dt * 9", "rate / 3", "halved(FLOAT)"),
    *("(turns % 2 ? FLOAT : rate)", "Gauge(FLOAT).read()", 'stof("DOUBLE")', "(turns + 1) * FLOAT"),
]
STEPS = [
    *("HERE += AMOUNT;", "HERE += AMOUNT;", "HERE = HERE + AMOUNT;", "HERE -= -AMOUNT;"),
    *("HERE = min<float>(HERE + AMOUNT, 9.0f);", "HERE = raised(HERE, AMOUNT);", "HERE++;"),
    *("raise_by(HERE, AMOUNT);", "HERE *= 1.1f;", "HERE += AMOUNT; HERE /= 0.9f;"),
]
TESTS = ["HERE < LIMIT", "HERE <= LIMIT", "LIMIT - HERE > 0", "!(HERE >= LIMIT)"]
TESTS += ["HERE != LIMIT && HERE < 50"]  # Further on, an int might not hold it.
USES = [
    "{ int turns = 0; while (turns < 200 && TEST) { STEP turns++; } show(turns); }",
    "{ int turns = 0; HERE = 0; while (turns < 200 && TEST) { STEP turns++; } show(turns); }",
    "for (int turns = 0; turns < 40; turns++) { STEP if (!(TEST)) { HERE = 0; show(turns); } }",
    "{ int n = 0; for (float x = -FLOAT; x <= LIMIT; x += FLOAT) n++; show(n); }",
    "{ int n = 0; for (float x = LIMIT; x > 0; x -= rate) n++; show(n); }",
    "show((int)(HERE * 100));",
    "show((int)(HERE / FLOAT));",
    "show((int)floor(HERE * 10) + (int)ceil(HERE * 10));",
    "show((int)(fmod(HERE, FLOAT) * 10));",
    "{ int n = 100; n *= FLOAT; show(n); n += HERE * 10; show(n); }",
    "show(percent(HERE));",
    "show(HERE == FLOAT); show(HERE == DOUBLE); show(HERE + FLOAT == LIMIT);",
    "{ vector<float> all(10, FLOAT); show((int)(accumulate(all.begin(), all.end(), 0.0f) * 10)); }",
    "{ float all[] = { FLOAT, FLOAT }; for (float x : all) { x += FLOAT; show((int)(x * 10)); } }",
    "{ float all[] = { FLOAT, FLOAT }; for (auto& x : all) x *= 3; show((int)(all[1] * 10)); }",
    "{ auto less = [&](float x) { return x * 3 < FLOAT; }; show(less(HERE)); }",
    "{ float other = FLOAT, own = HERE; swap(other, own); own *= 7; show((int)(own * 10)); }",
    "{ vector<float> v(1, HERE * 3); show((int)count(v.begin(), v.end(), LIMIT)); }",
    "{ map<float, int> m; m[FLOAT] = 1; m[HERE + FLOAT]++; show((int)m.count(FLOAT * 3)); }",
    "show(make_pair(float(HERE + FLOAT), 1) < make_pair(FLOAT, 2));",
    "{ int n = 0; for (float x = 1; x > 0; x -= rate * rate + FLOAT) n++; show(n); }",
    "{ vec2 size(LIMIT, 1); int n = 0; for (float x = 0; x < size.x; x += FLOAT) n++; show(n); }",
]
NUMBERS = ["0.1", "0.1", "0.2", "0.3", "0.05", "0.7", "0.29", "0.57", "0.25", "0.5", "1.1", "0.01"]
LIMITS = ["1.0f", "1", "2.0f", "0.9f", "1.5f", "2.1f", "3.0", "1.2", "0.6f"]


class Counters:
    """Writes one program that counts with floats."""

    def __init__(self, seed):
        self.pick = random.Random(seed).choice
        self.places = []

    def program(self):
        lines = [self.filled("const float dt = 1.0f / 60.0f; float rate = FLOAT;")]
        for number in range(self.pick([1, 2, 3])):
            form, place = (part.replace("NAME", f"x{number}") for part in self.pick(HOMES))
            lines.append(self.filled(form))
            self.places.append(place)
        for _ in range(self.pick([1, 2, 4])):
            lines.append(self.filled(self.pick(USES)).replace("HERE", self.pick(self.places)))
        return "\n".join(["int main() {", *lines, "return 0; }", ""])

    def filled(self, form):
        floats = [f"{number}f" for number in NUMBERS]
        blanks = {"STEP": STEPS, "TEST": TESTS, "AMOUNT": AMOUNTS, "LIMIT": LIMITS}
        for blank, choices in {**blanks, "FLOAT": floats, "DOUBLE": NUMBERS}.items():
            form = re.sub(blank, lambda _, choices=choices: self.pick(choices), form)
        return form
