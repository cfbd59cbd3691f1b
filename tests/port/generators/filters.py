"""Short programs that filter a vector, and switches that fall through."""

import random
import re

LOOPS = [
    ("for (auto each : all)", "each"),
    ("for (auto& each : all)", "each"),
    ("for (int i = 0; i < all.size(); i++)", "all[i]"),
]
ASIDES = [
    *[""] * 12,
    *("change(EACH);", "nudge(EACH);", "show(EACH);", "show(all[0]);", "show((int)all.size());"),
    *("kept.push_back(EACH);", "if (!kept.empty()) nudge(kept.back());", "peek(EACH, first);"),
    *("if (EACH.n == 4) break;", "if (EACH.n == 2) continue;", "look();", "show(*seen);"),
    *("Item twin = EACH; nudge(twin);", "for (int k = 0; k < 2; k++) kept.push_back(EACH);"),
    *("if (EACH.n == 5) return;", "nudge(*seen);"),
]
AFTER = [*[""] * 6, "nudge(kept[0]);", "nudge(kept.back()); look();", "nudge(all[0]);"]
ENDS = [
    *(
        "all = kept;",
        "all = kept;",
        "all = move(kept);",
        "all.swap(kept);",
        "all.clear(); all = kept;",
    ),
    *("all = kept; nudge(kept[1]);", "swap(all, kept); show(kept[1]);", "spare = kept;"),
    "if (kept.size() > 3) all = kept; spare = kept;",
]
CASES = ["show(NUMBER);", "show(NUMBER); n++;", "if (n % 2) break; show(NUMBER);", ""]
CASE_ENDS = ["", "", "", "break;", "break;", "continue;", "if (k > 2) break;"]
PROGRAM = """
struct World {
vector<Item> all = { Item(NUMBER), Item(NUMBER), Item(NUMBER), Item(NUMBER) };
vector<Item> spare = { Item(), Item() };
Item first; Item* seen = &first;
void look() { for (auto& each : all) show(each); }
void filter() { vector<Item> kept(2);
LOOP { { ASIDE } if (EACH.n % 3) kept.push_back(EACH); { ASIDE } }
AFTER END }
};
int main() { World w; w.filter(); nudge(w.spare.back()); nudge(w.all.back()); w.filter(); w.look();
for (auto& each : w.spare) show(each);
for (int k = 0; k < 7; k++) { int n = k; switch (n) { SWITCH } show(n); }
return 0; }
"""


class Filters:
    """Writes one program with a filter and a switch."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def program(self):
        pick = self.random.choice
        labels = self.random.sample(["default", *(f"case {n}" for n in range(6))], pick([2, 4, 6]))
        cases = " ".join(f"{label}: {pick(CASES)} {pick(CASE_ENDS)}" for label in labels)
        loop, each = pick(LOOPS)
        text = PROGRAM.replace("SWITCH", f"{cases};").replace("LOOP", loop)
        for blank, choices in {
            "ASIDE": ASIDES,
            "AFTER": AFTER,
            "END": ENDS,
            "NUMBER": "123457",
        }.items():
            text = re.sub(blank, lambda _, choices=choices: pick(choices), text)
        return text.replace("EACH", each)
