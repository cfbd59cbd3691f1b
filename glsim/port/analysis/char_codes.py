"""Finds where a letter becomes a number and then a char again, in a program that saves text.

C++ does that to each byte. A port's string holds letters, and one char cannot hold a Hangul letter.
"""

from glsim.port import tree
from glsim.port.analysis.flows import Flows, Holder, holders_of
from glsim.port.shapes import constant, is_call
from glsim.port.types import Tag, Type

_WARNING = (
    "this calculates with the code of a letter. That is right for ASCII only:"
    " it damages other letters, such as Hangul"
)


def warnings(flows: Flows) -> list[tuple[tree.Origin, str]]:
    values = [node for node in flows.nodes if isinstance(node, tree.Expression)]
    if not any(value.type.spelling in ("ofstream", "fstream") for value in values):
        return []
    found = [v for v in values if _remakes_letter(flows, v) and not _is_checked_first(flows, v)]
    return [(origin, _WARNING) for origin in dict.fromkeys(map(flows.origin_of, found))]


def _is_byte(kind: Type) -> bool:
    return kind.tag is Tag.CHAR or (kind.tag is Tag.INT and kind.size == 8)


def _remakes_letter(flows: Flows, value: tree.Expression) -> bool:
    if not _is_byte(value.type):
        return False
    if isinstance(value, tree.Cast) and value.operand.type != value.type:
        return _comes_from_letter(flows, value.operand, set())
    return isinstance(value, tree.Assign) and bool(value.operator) and value.type.tag is Tag.CHAR


def _comes_from_letter(flows: Flows, value: tree.Expression, seen: set[Holder]) -> bool:
    if value.type.tag is Tag.CHAR:
        return constant(value) is None
    if isinstance(value, tree.Cast | tree.Binary | tree.Unary):
        inputs = [child for child in value.children if isinstance(child, tree.Expression)]
    else:
        holders = set(holders_of(value)) - seen
        seen |= holders
        inputs = [source for holder in holders for source in flows.sources[holder]]
    return any(_comes_from_letter(flows, one, seen) for one in inputs)


def _is_checked_first(flows: Flows, node: tree.Node) -> bool:
    """Whether it is under a test such as `if (c >= 'a' && c <= 'z')`, which Hangul fails."""
    around = (parent for _, parent in flows.ancestors(node))
    tests = (n.condition for n in around if isinstance(n, tree.If | tree.Conditional))
    return any(_tests_letter(part) for test in tests for part in test.walk())


def _tests_letter(test: tree.Node) -> bool:
    if isinstance(test, tree.Binary) and test.operator in ("<", "<=", ">", ">=", "=="):
        return any(isinstance(n, tree.Literal) and n.type.tag is Tag.CHAR for n in test.walk())
    return is_call(test, "isalpha", "isalnum", "isdigit", "islower", "isupper")
