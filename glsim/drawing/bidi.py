"""Hebrew and Arabic: which shape each letter takes, and in what order the letters stand.

The order is the Unicode bidirectional algorithm's (UAX #9, whose rule names are in the comments),
without its invisible codes for embedding and overriding.
"""

import functools
import re
import unicodedata

from glsim.support.errors import warn_once

_EMBEDDING = re.compile("[\u202a-\u202e\u2066-\u2069]")
_MIRRORS = dict(zip("()[]{}<>«»‹›≤≥", ")(][}{><»«›‹≥≤", strict=True))
# One letter for each bidirectional class, so that the rules are patterns. The rest are neutral.
_CLASSES = {"L": "L", "R": "R", "AL": "A", "EN": "1", "AN": "2", "ES": "+", "CS": ",", "ET": "%"}
_JOINERS = "\u0640\u200d"


def has_right_to_left(line: str) -> bool:
    kinds = set(map(unicodedata.bidirectional, line))
    found = not kinds.isdisjoint(("R", "AL", "AN", "RLO"))
    if found and _EMBEDDING.search(line):
        warn_once("drawText ignores the codes that embed or override right-to-left text")
    return found


@functools.cache
def _forms() -> dict[tuple[str, str], str]:
    """Map an Arabic letter, or lam with an alef, and a place in the word to its shape."""
    forms = {}
    for shape in map(chr, [*range(0xFB50, 0xFC00), *range(0xFE80, 0xFEFD)]):
        if parts := unicodedata.decomposition(shape).split():
            forms["".join(chr(int(code, 16)) for code in parts[1:]), parts[0]] = shape
    return forms


def joined(clusters: list[str]) -> list[str]:
    """Give each Arabic letter the shape that meets its neighbours. A cluster keeps its marks."""
    forms = _forms()
    letters: list[tuple[str, str]] = []
    for cluster in clusters:
        if letters and letters[-1][0] == "ل" and ("ل" + cluster[0], "<final>") in forms:
            letters[-1] = ("ل" + cluster[0], letters[-1][1] + cluster[1:])
        else:
            letters.append((cluster[0], cluster[1:]))

    def meet(first: str, second: str) -> bool:
        return (first in _JOINERS or (first, "<initial>") in forms) and (
            second in _JOINERS or (second, "<final>") in forms
        )

    row = [" ", *(letter for letter, _ in letters), " "]
    shaped = []
    for before, (letter, marks), after in zip(row, letters, row[2:], strict=False):
        if meet(before, letter):
            place = "<medial>" if meet(letter, after) else "<final>"
        else:
            place = "<initial>" if meet(letter, after) else "<isolated>"
        if _lacks_forms(letter):
            warn_once(f"drawText cannot join the right-to-left letter {letter!a} to others")
        shaped.append(forms.get((letter, place), letter) + marks)
    return shaped


def _lacks_forms(letter: str) -> bool:
    is_arabic = letter.isalpha() and unicodedata.bidirectional(letter[0]) == "AL"
    is_shaped = letter in _JOINERS or letter >= "\ufb50"
    return is_arabic and not is_shaped and (letter, "<isolated>") not in _forms()


def left_to_right(clusters: list[str]) -> list[str]:
    """Return the clusters in the order in which they stand, with brackets turned to match."""
    levels = _levels("".join(cluster[0] for cluster in clusters))
    row = [
        _MIRRORS.get(cluster, cluster) if level == "1" else cluster
        for cluster, level in zip(clusters, levels, strict=True)
    ]
    for pattern in ("2+", "[12]+"):  # L2
        for run in re.finditer(pattern, levels):
            row[run.start() : run.end()] = reversed(row[run.start() : run.end()])
    return row


def _levels(line: str) -> str:
    """Return a digit for each character: how many times its direction has turned."""
    kinds = "".join(_CLASSES.get(unicodedata.bidirectional(c), "n") for c in line)
    first = re.search("[LRA]", kinds)
    own = "R" if first and first[0] != "L" else "L"
    kinds = own + kinds + own
    kinds = re.sub("A[^LRA]*", lambda run: run[0].replace("1", "2").replace("A", "R"), kinds)  # W2
    kinds = re.sub("(?<=1)[+,](?=1)", "1", re.sub("(?<=2),(?=2)", "2", kinds))  # W4
    kinds = re.sub("[%1]+", lambda run: "1" * len(run[0]) if "1" in run[0] else run[0], kinds)  # W5
    kinds = re.sub("[+,%]", "n", kinds)  # W6
    kinds = re.sub("L[^LR]*", lambda run: run[0].replace("1", "L"), kinds)  # W7
    sides = _with_brackets(f" {line} ", re.sub("[12]", "R", kinds), own)

    def between(run: re.Match[str]) -> str:  # N1, N2
        before, after = sides[run.start() - 1], sides[run.end()]
        return (before if before == after else own) * len(run[0])

    level = {"R": "1", "L": "2" if own == "R" else "0"}
    resolved = zip(kinds, re.sub("n+", between, sides), strict=True)
    return "".join("2" if kind in "12" else level[side] for kind, side in resolved)[1:-1]


def _with_brackets(line: str, sides: str, own: str) -> str:
    """Give both brackets of a pair one direction (N0)."""
    pairs, waiting = [], list[int]()
    for index, character in enumerate(line):
        if character in "([{" and len(waiting) < 63:
            waiting.append(index)
        elif character in ")]}" and any(line[i] == _MIRRORS[character] for i in waiting):
            while line[start := waiting.pop()] != _MIRRORS[character]:
                pass
            pairs.append((start, index))
    for start, end in sorted(pairs):
        if inside := sides[start:end].strip("n"):
            side = own if own in inside else sides[:start].rstrip("n")[-1]
            sides = sides[:start] + side + sides[start + 1 : end] + side + sides[end + 1 :]
    return sides
