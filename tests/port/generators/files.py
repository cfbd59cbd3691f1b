"""Short programs that open, read and write files, in every mode and in an unknown encoding."""

import random
import re

# What every program may read, and never writes. It is CP949, whose bytes are partly good UTF-8.
SCORES = "scores.txt", "김철수 10\n똠방 20\n치킨 -3\nend 4".encode("cp949")

MODES = [
    *[""] * 4,
    *(
        ", ios::out",
        ", ios::app",
        ", ios::out | ios::app",
        ", ios::trunc | ios::out",
        ", ios::trunc",
    ),
    *(", TEST ? ios::app : ios::trunc", ", TEST ? ios::out : ios::out | ios::app"),
]
RARE_MODES = [", ios::in", ", ios::in | ios::out", ", ios::in | ios::app", ", ios::binary"]
WRITES = ['out << "a 1\\n";', 'out << n << " " << 2.5 << endl;', "out << word;", "out.put('z');"]
READS = [
    "while (getline(in, word)) n++;",
    "while (in >> word >> n) show(n);",
    "in >> word; in.ignore(); show(in.peek() == EOF);",
    "getline(in, word, ' '); in >> n;",
    "while (!in.eof() && n++ < 20) { in >> word; show(in.fail()); }",
    "in >> n; show(in.fail()); in.clear(); in >> word;",
]
COPIES = [
    'while (getline(in, word)) out << word << "\\n";',
    'while (in >> word >> n) out << n << " " << word << "\\n";',
    "char c; while (in.get(c)) out.put(c);",
    "int c; while ((c = in.get()) != EOF) out << (char)c;",
    "char c; while (in >> c) out << c;",
    "char c; while (in.get(c)) out << (char)toupper(c);",
    "stringstream all; while (getline(in, word)) all << word << ';'; out << all.str();",
]
USES = [
    "{ ofstream out(OWN MODE); WRITE WRITE show(out.good()); }",
    "{ ofstream out; out.open(OWN MODE); WRITE out.close(); WRITE show(out.fail()); }",
    "{ ofstream out(OWN MODE); WRITE out.open(OWN); WRITE out.clear(); WRITE }",
    "{ ofstream out(OWN MODE); WRITE out.close(); out.open(OWN MODE); WRITE }",
    "{ fstream out(OWN, ios::out); WRITE out >> n; show(out.fail()); }",
    "{ fstream out(OWN, ios::in); WRITE show(out.fail()); }",
    "{ ifstream in(ANY); show(in.is_open()); READ show(in.eof()); }",
    "{ ifstream in(ANY); in.open(ANY); READ in.close(); in.open(ANY); READ }",
    "{ ifstream in(ANY); { ofstream out(OWN MODE); WRITE } READ }",
    "{ fstream in(ANY, ios::in); READ }",
    '{ ifstream in("scores.txt"); ofstream out(OWN MODE); COPY }',
    "{ stringstream in, &out = in; WRITE READ in.clear(); WRITE READ }",
    '{ istringstream in("1 2"); READ in.str("7 8"); in.clear(); READ }',
]


class Files:
    """Writes one program that uses two files of its own."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.own = [f'"first{seed}.txt"', f'"second{seed}.txt"']

    def program(self):
        pick = self.random.choice
        text = "\n".join(f"{pick(USES)} show(n);" for _ in range(self.random.randint(2, 6)))
        modes = MODES + RARE_MODES if self.random.random() < 0.1 else MODES
        blanks = {"WRITE": WRITES, "READ": READS, "COPY": COPIES, " MODE": modes, "OWN": self.own}
        blanks |= {"ANY": [*self.own, '"scores.txt"'], "TEST": ["n % 2 == 0", "n > 3"]}
        for blank, choices in blanks.items():
            text = re.sub(blank, lambda _, choices=choices: pick(choices), text)
        return f'int main() {{ int n = 0; string word = "w";\n{text}\nreturn 0; }}\n'
