"""Python as text: expressions that know their precedence, nested lines, and line breaking."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum

WIDTH = 100
INDENT = "    "


class Precedence(IntEnum):
    """How tightly Python's operators bind, from the loosest."""

    LAMBDA = 0
    CHOICE = 1
    OR = 2
    AND = 3
    NOT = 4
    COMPARISON = 5
    BIT_OR = 6
    BIT_XOR = 7
    BIT_AND = 8
    SHIFT = 9
    SUM = 10
    PRODUCT = 11
    SIGN = 12
    POWER = 13
    ATOM = 14


OPERATORS = {
    symbol: precedence
    for precedence, symbols in {
        Precedence.OR: "or",
        Precedence.AND: "and",
        Precedence.COMPARISON: "==,!=,<,<=,>,>=,is,is not,in,not in",
        Precedence.BIT_OR: "|",
        Precedence.BIT_XOR: "^",
        Precedence.BIT_AND: "&",
        Precedence.SHIFT: "<<,>>",
        Precedence.SUM: "+,-",
        Precedence.PRODUCT: "*,/,//,%",
        Precedence.POWER: "**",
    }.items()
    for symbol in symbols.split(",")
}
_OPPOSITES = {
    "==": "!=",
    "!=": "==",
    "is": "is not",
    "is not": "is",
    "in": "not in",
    "not in": "in",
}


@dataclass(frozen=True)
class Code:
    """An expression. `operator` and `operands` say how it was built, for simplifying."""

    text: str
    precedence: Precedence = Precedence.ATOM
    operator: str = ""
    operands: tuple[Code, ...] = ()
    number: float | None = None

    def __str__(self) -> str:
        return self.text

    def within(self, precedence: int) -> str:
        return self.text if self.precedence >= precedence else f"({self.text})"

    @property
    def is_name(self) -> bool:
        return self.text.isidentifier()

    @property
    def atom(self) -> str:
        return self.within(Precedence.ATOM)


def binary(left: Code, symbol: str, right: Code) -> Code:
    level = OPERATORS[symbol]
    # Python would chain `a < b == c`, and groups ** from the right.
    left_level = level + (level in (Precedence.COMPARISON, Precedence.POWER))
    right_level = level + (symbol not in ("and", "or", "**"))
    if symbol == "or":  # `a or (b and c)` is easier to read with its parentheses
        left_level = level if left.operator == "or" else Precedence.NOT
        right_level = level if right.operator == "or" else Precedence.NOT
    text = f"{left.within(left_level)} {symbol} {right.within(right_level)}"
    return Code(text, level, symbol, (left, right))


def negation(code: Code) -> Code:
    if code.operator == "not":
        return code.operands[0]
    if code.operator in _OPPOSITES:
        return binary(code.operands[0], _OPPOSITES[code.operator], code.operands[1])
    return Code(f"not {code.within(Precedence.BIT_OR)}", Precedence.NOT, "not", (code,))


def choice(then: Code, condition: Code, otherwise: Code) -> Code:
    first, test = then.within(Precedence.OR), condition.within(Precedence.OR)
    return Code(f"{first} if {test} else {otherwise.within(Precedence.CHOICE)}", Precedence.CHOICE)


def call(function: str, *arguments: Code) -> Code:
    return Code(f"{function}({joined(arguments)})", Precedence.ATOM, function, arguments)


def joined(codes: Iterable[Code]) -> str:
    return ", ".join(code.text for code in codes)


def number(value: float, spelling: str = "") -> Code:
    text = spelling or repr(value).replace("inf", "math.inf")
    return Code(text, Precedence.SIGN if text.startswith("-") else Precedence.ATOM, number=value)


def offset(code: Code, symbol: str, amount: Code) -> Code:
    """A sum or a difference of whole numbers, worked out as far as it can be."""
    if code.number is not None and amount.number is not None:
        return number(code.number + (amount.number if symbol == "+" else -amount.number))
    if amount.number == 0 or (code.number == 0 and symbol == "+"):
        return code if amount.number == 0 else amount
    if code.operator == ("-" if symbol == "+" else "+") and code.operands[1] == amount:
        return code.operands[0]
    return binary(code, symbol, amount)


def escaped(text: str) -> str:
    """Text as it is written between double quotes."""
    return "".join(repr(letter)[1:-1] for letter in text).replace('"', '\\"')


def string(text: str) -> Code:
    return Code(f'"{escaped(text)}"')


@dataclass
class Line:
    """A statement, with its block if it has one. With no code it is a comment, or empty."""

    code: str = ""
    body: list[Line] | None = None
    comment: str | None = None
    gap: int = field(default=0, kw_only=True)  # empty lines that must come before it
    source: str = field(default="", kw_only=True)  # its place in the C++, for a traceback to show


def comment_lines(comments: list[str | None]) -> list[Line]:
    return [Line(comment=comment) for comment in comments]


def has_code(lines: list[Line]) -> bool:
    return any(line.code for line in lines)


def render(lines: list[Line]) -> str:
    return "".join(f"{row}\n" for row in _rows(lines, ""))


_INDEXES = re.compile(r"\[|Ref\.to\(")


def _rows(lines: list[Line], indent: str) -> Iterator[str]:
    gap, started = 0, False
    for line in lines:
        gap = max(gap, line.gap)
        if not line.code and line.comment is None:
            gap = max(gap, 1)
            continue
        continues = line.code.startswith(("elif ", "else:", "except "))
        if started and not continues:
            yield from [""] * gap
        gap, started = 0, True
        if not line.code:
            yield indent + _comment(line.comment or "")
            continue
        rows = _break_statement(line.code, indent)
        if line.source:  # A traceback shows only the row that failed.
            rows = [
                f"{row}  {_comment(line.source)}" if _INDEXES.search(row) else row for row in rows
            ]
        if line.comment:
            rows[-1] += "  " + _comment(f" {line.comment}")
        yield from rows
        if line.body is not None:
            body = line.body if has_code(line.body) else [*line.body, Line("pass")]
            yield from _rows(body, indent + INDENT)


def _comment(text: str) -> str:
    shown = "".join(c if c.isprintable() else " " for c in text)
    return f"#{shown}".rstrip() if shown.startswith(" ") else f"# {shown}".rstrip()


_TOKEN = re.compile(
    r'"(?:\\.|[^"\\])*"|[()\[\]{}]|,(?= )| (?:for|if|else|or|and|//|[-+*/%<>]|[<>=!]=)(?= )'
)
_LONG_STRING = re.compile(r'f?"(?!.*(?:\{\{|\}\}))(?:\\.|[^"\\])+",?')
_STATEMENT = re.compile(r"(if |elif |while |return |assert |[\w.\[\]]+ [-+*/]?= )(.*?)(:?)$")
_BREAKS = [
    ("for",),
    ("if", "else"),
    ("or",),
    ("and",),
    ("==", "!=", "<", "<=", ">", ">="),
    ("+", "-"),
    ("*", "/", "//", "%"),
]


def _break_statement(code: str, indent: str) -> list[str]:
    if len(indent + code) <= WIDTH:
        return [indent + code]
    parts = _STATEMENT.fullmatch(code)
    if parts and len(_split(parts[2])) > 1 and "," not in _top_level(parts[2]).values():
        inner = _break(parts[2], indent + INDENT)
        return [f"{indent}{parts[1]}(", *inner, f"{indent}){parts[3]}"]
    return _break_brackets(code, indent)


def _break(code: str, indent: str, is_whole: bool = True) -> list[str]:
    """Lay out code that is inside brackets already: all that they hold, or a piece of it."""
    if len(indent + code) <= WIDTH:
        return [indent + code]
    pieces = _split(code, is_whole)
    if len(pieces) == 1:
        is_string = _LONG_STRING.fullmatch(code)
        return _break_string(code, indent) if is_string else _break_brackets(code, indent)
    return [row for piece in pieces for row in _break(piece, indent, is_whole=False)]


def _break_brackets(code: str, indent: str) -> list[str]:
    marks = _top_level(code)
    opens = [at for at, token in marks.items() if token in "([{"]
    closes = [at for at, token in marks.items() if token in ")]}"]
    start, end = max(zip(opens, closes, strict=True), key=lambda p: p[1] - p[0], default=(0, 0))
    if end - start < 8:
        return [indent + code]
    inner = _break(code[start + 1 : end], indent + INDENT)
    return [indent + code[: start + 1], *inner, indent + code[end:]]


def _break_string(code: str, indent: str) -> list[str]:
    """Adjacent literals, cut after spaces that are outside an f-string's braces."""
    prefix, _, rest = code.partition('"')
    content, _, ending = rest.rpartition('"')
    rows, depth, word = [""], 0, ""
    for position, letter in enumerate(content):
        word += letter
        if prefix:
            depth += {"{": 1, "}": -1}.get(letter, 0)
        if (letter == " " and depth == 0) or position == len(content) - 1:
            if rows[-1] and len(indent + rows[-1] + word) > WIDTH - 4:
                rows.append("")
            rows[-1], word = rows[-1] + word, ""
    *first, last = (f'{indent}{prefix}"{row}"' for row in rows)
    return [*first, last + ending]


def _top_level(code: str) -> dict[int, str]:
    """The separators, words and outermost brackets that are in no bracket or string."""
    marks, depth = {}, 0
    for token in _TOKEN.finditer(code):
        text = token[0]
        if text in ")]}":
            depth -= 1
        if depth == 0:
            marks[token.start()] = text
        if text in "([{":
            depth += 1
    return marks


def _split(code: str, is_whole: bool = True) -> list[str]:
    marks = _top_level(code)
    # A comma in a piece, such as `for i, item in ...`, does not part the items of a list.
    commas = [at + 1 for at, token in marks.items() if token == "," and is_whole]
    if commas and " for" not in marks.values() and "lambda " not in code[:7]:
        pieces = _cut(code, commas)
        return [*pieces[:-1], pieces[-1].removesuffix(",") + ","]
    for words in _BREAKS:
        if cuts := [at for at, token in marks.items() if token[0] == " " and token[1:] in words]:
            return _cut(code, cuts)
    return [code]


def _cut(code: str, places: list[int]) -> list[str]:
    return [code[a:b].strip() for a, b in zip([0, *places], [*places, len(code)], strict=True)]
