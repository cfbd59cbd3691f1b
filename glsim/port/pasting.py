"""What comes along with code that is copied from a web page: invisible letters, and prose."""

import re

from glsim.port.lexing import without_comments

_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_ZERO_WIDTH = re.compile("[\u200b\u2060\ufeff]|(?<![^\0-\x7f])[\u200c-\u200f]+")
_DIRECTIVE = re.compile(
    r"#\s*(include|define|undef|pragma|if|ifn?def|elif|else|endif|error|line)\b"
)
_KEYWORD = re.compile(
    r"\b(class|struct|enum|union|namespace|template|typedef|using|public|private|protected|static"
    r"|const|inline|virtual|extern|unsigned|void|int|float|double|bool|char|auto|else|return|case)\b"
)
_SENTENCE = re.compile(r"\w+ +\w+ +\w+ +\w+|[가-힣] +[가-힣]")


def with_plain_spaces(text: str) -> str:
    """A file that has them only in its strings and comments means them, and keeps them."""
    code = without_comments(text)
    if not _SPACES.search(code) and not _ZERO_WIDTH.search(code):
        return text
    return _SPACES.sub(" ", _ZERO_WIDTH.sub("", text))


def prose_lines(text: str) -> list[int]:
    """The numbers of the lines that look like a sentence, or like a title between declarations."""
    found, depth, is_continued = [], 0, False
    lines = [line.strip() for line in without_comments(text, keep_numbers=True).split("\n")]
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        has_syntax = _DIRECTIVE.match(line) or _KEYWORD.match(line) or re.search("[;{}]", line)
        is_code = has_syntax or is_continued or following.startswith("{")
        is_title = depth == 0 and not re.search("[(=]", line)
        if line and not is_code and (is_title or _SENTENCE.search(line)):
            found.append(number)
        else:
            depth += len(re.findall("[({]", line)) - len(re.findall("[)}]", line))
        is_continued = line.endswith("\\")
    return found
