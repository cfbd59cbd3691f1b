"""What is read from C++ text without parsing it: comments, and whether it is too deep to parse."""

import re
from collections.abc import Iterator

from glsim.support.errors import GlsimError

MAX_BRACKETS = 60
MAX_CHAIN = 500

_LITERAL_OR_COMMENT = r"""
    (?P<comment> //(?:\\\n|[^\n])* | /\*.*?(?:\*/|\Z) )
    | R"(?P<tag>\w*)\(.*?\)(?P=tag)"
    | "(?:\\.|[^"\\\n])*"
    | (?P<number> \b\d[\w']* )
    | '(?:\\.|[^'\\\n])*'
"""
_TEXT = re.compile(_LITERAL_OR_COMMENT, re.VERBOSE | re.DOTALL)
_BYTES = re.compile(_LITERAL_OR_COMMENT.encode(), re.VERBOSE | re.DOTALL)
_STRUCTURE = re.compile(
    r"[(\[{)\]};,\n]|\b(?:else|if|for|while|do|case)\b|<<|>>|&&|\|\||->|[-+*/%<>&|^!~?=.]=?"
)


def comments_in(data: bytes) -> Iterator[re.Match[bytes]]:
    return (match for match in _BYTES.finditer(data) if match["comment"])


def without_comments(text: str, keep_numbers: bool = False) -> str:
    """The text with its comments and literals blanked, line for line."""
    return _TEXT.sub(
        lambda m: (keep_numbers and m["number"]) or " " + "\n" * m[0].count("\n"), text
    )


def check_nesting(name: str, text: str) -> None:
    """Refuse what would overflow clang's stack (soonest on Windows) with no exception."""
    line, chain, branches, previous = 1, 0, [0], ""
    for token in _STRUCTURE.findall(without_comments(text)):
        if token == "\n":
            line += 1
            continue
        if token in "([{":
            branches.append(0)
        elif token in ")]}" and len(branches) > 1:
            branches.pop()
        if token == "else":
            branches[-1] += 1
        elif token == "if" and previous != "else":
            branches[-1] = 0
        chain = 0 if token in ";,{}" else chain + 1
        previous = token
        if len(branches) > MAX_BRACKETS:
            raise GlsimError(
                f"{name}:{line}: brackets nest more than {MAX_BRACKETS} deep, which is the limit."
                " Move the inner part to a function."
            )
        if chain > 2 * MAX_CHAIN or branches[-1] > MAX_CHAIN:
            raise too_long(name, line)


def too_long(name: str, line: int) -> GlsimError:
    return GlsimError(
        f"{name}:{line}: more than {MAX_CHAIN} operators or branches in one statement,"
        " which is the limit. Split the statement."
    )
