"""Which numbers cannot be negative or zero, so that `//`, `%`, `/` and math agree with C++."""

import math
from collections import defaultdict
from itertools import product

from glsim.port import library, tree
from glsim.port.analysis.effects import Effects
from glsim.port.analysis.flows import Flows, Holder, type_of, until_settled
from glsim.port.library import Gives
from glsim.port.shapes import constant, is_call, same, uncast
from glsim.port.types import NUMBERS, Tag, Type

SignSet = frozenset[int]

ANY: SignSet = frozenset({-1, 0, 1})
NOT_NEGATIVE: SignSet = frozenset({0, 1})
POSITIVE: SignSet = frozenset({1})
ZERO: SignSet = frozenset({0})


class Signs:
    """The signs that each number may have."""

    def __init__(self, flows: Flows, effects: Effects) -> None:
        self._flows = flows
        self._known: dict[Holder, SignSet] = defaultdict(frozenset)
        self._cache: dict[tree.Expression, SignSet] = {}
        for node, writes in effects.direct.items():
            target = node.target if isinstance(node, tree.Assign) else None
            by_name = isinstance(target, tree.Name | tree.Member) and target.variable
            if not by_name or by_name.type.reference:
                self._known.update((write.location[0], ANY) for write in writes)
        for function in flows.used_as_values:
            self._known.update(dict.fromkeys(function.parameters, ANY))
        for record in flows.records:
            constructors = record.functions("constructor")
            for field in record.fields:
                if any(_may_stay_unset(field, constructor) for constructor in constructors):
                    self._known[field] |= ZERO
        self.chars_wrap = any(map(_may_leave_ascii, flows.nodes))
        until_settled(self._spread)

    def may_be_negative(self, value: tree.Expression) -> bool:
        return -1 in (self.of(value) or ANY)

    def may_be_zero(self, value: tree.Expression) -> bool:
        return 0 in (self.of(value) or ANY)

    def _spread(self) -> int:
        self._cache.clear()
        for holder, sources in list(self._flows.sources.items()):
            if type_of(holder).tag in (Tag.INT, Tag.FLOAT, Tag.ENUM):
                self._known[holder] = self._known[holder].union(*map(self.of, sources))
        return sum(map(len, self._known.values()))

    def of(self, value: tree.Expression) -> SignSet:
        if value not in self._cache:
            signs = self._find(value)
            is_letter = value.type.tag is Tag.CHAR and not self.chars_wrap
            if value.type.unsigned or value.type.tag in (Tag.BOOL, Tag.BITSET) or is_letter:
                signs = NOT_NEGATIVE if -1 in signs else signs
            self._cache[value] = signs
        return self._cache[value]

    def _find(self, value: tree.Expression) -> SignSet:
        if (number := constant(value)) is not None:
            return frozenset({(number > 0) - (number < 0)})
        if value.type.tag not in (Tag.INT, Tag.FLOAT, Tag.ENUM):
            return ANY
        match value:
            case tree.Name(variable=variable) | tree.Member(variable=variable):
                if variable.kind == "library":
                    return POSITIVE if variable.name in ("math.pi", "width", "height") else ANY
                return self._known[variable]
            case tree.Construct(arguments=[]):
                return ZERO
            case tree.Cast(type=kind, operand=operand):
                return self._converted(kind, operand)
            case tree.Unary(operator="-" | "+" as symbol, operand=operand):
                return frozenset(-s if symbol == "-" else s for s in self.of(operand))
            case tree.Binary():
                return self._arithmetic(value)
            case tree.Conditional(then=then, otherwise=otherwise):
                return self.of(then) | self.of(otherwise)
            case tree.Assign(target=target):  # with what it was, for `n--`
                return self.of(target)
            case tree.Call():
                return frozenset().union(*(self._known[f] for f in self._flows.targets(value)))
            case tree.LibraryCall():
                return self._library(value)
        return ANY

    def _converted(self, kind: Type, operand: tree.Expression) -> SignSet:
        signs, source = self.of(operand), operand.type
        if kind.tag is Tag.FLOAT or not signs:
            return signs
        if source.tag is Tag.FLOAT:
            return signs | ZERO
        is_size = is_call(operand, "vector.size")
        narrows = kind.size < source.size or (kind.size == source.size and source.unsigned)
        return ANY if narrows and not is_size else signs

    def _arithmetic(self, value: tree.Binary) -> SignSet:
        left, right = self.of(value.left), self.of(value.right)
        if not left or not right:
            return frozenset()
        is_whole = value.type.tag is not Tag.FLOAT
        wraps = ZERO if value.type.unsigned else frozenset()
        match value.operator:
            case "+" | "-":
                pairs = product(left, right if value.operator == "+" else [-s for s in right])
                return wraps.union(*(ANY if a * b < 0 else {a or b} for a, b in pairs))
            case "*" if same(value.left, value.right) and not _has_calls(value.left):
                return frozenset(abs(sign) for sign in left) | wraps
            case "*":
                return frozenset(a * b for a, b in product(left, right)) | wraps
            case "/":
                quotients = frozenset(a * (b or 1) for a, b in product(left, right))
                return quotients | ZERO if is_whole or 0 in right else quotients
            case "%" | ">>":
                return left | ZERO
            case "&" if -1 not in left or -1 not in right:
                return NOT_NEGATIVE
        return ANY

    def _library(self, call: tree.LibraryCall) -> SignSet:
        numbers = [self.of(a) for a in call.arguments if a.type.tag in (Tag.INT, Tag.FLOAT)]
        if not all(numbers):
            return frozenset()
        gives = library.record_of(call).gives
        if gives is Gives.POSITIVE:
            return POSITIVE
        if call.name in ("pow", "sqrt", "abs") and numbers[0] == POSITIVE:
            return POSITIVE
        if call.name == "pow":
            is_even = (exponent := constant(call.arguments[1])) is not None and exponent % 2 == 0
            return NOT_NEGATIVE if is_even or -1 not in numbers[0] else ANY
        if call.name == "max" and numbers and min(map(min, numbers), default=-1) < 0:
            lowest = max(map(min, numbers))
            return frozenset(sign for sign in ANY if sign >= lowest)
        if gives is Gives.BETWEEN and numbers:
            signs = frozenset().union(*numbers)
            return ANY if {-1, 1} <= signs else signs
        return NOT_NEGATIVE if gives in (Gives.NOT_NEGATIVE, Gives.COUNT) else ANY


def _has_calls(value: tree.Expression) -> bool:
    return any(isinstance(n, tree.Call | tree.LibraryCall | tree.Assign) for n in value.walk())


def _may_leave_ascii(node: tree.Node) -> bool:
    """Whether it may make a char of 128 or more, which is negative."""
    if not isinstance(node, tree.Expression) or node.type.tag is not Tag.CHAR:
        return False
    if isinstance(node, tree.Cast) and node.operand.type.tag in NUMBERS:
        is_letter = is_call(node.operand, "toupper", "tolower", "getch", "getchar")
        return not is_letter and _highest(node.operand) > 127
    is_step = isinstance(node, tree.Assign) and bool(node.operator)
    return is_step or (constant(node) or 0) < 0


def _highest(value: tree.Expression) -> float:
    """A bound on a number such as `'a' + rand() % 26`; infinity if it may be negative."""
    if (number := constant(uncast(value))) is not None:
        return number if number >= 0 else math.inf
    match uncast(value):
        case tree.Binary(operator="+", left=left, right=right):
            return _highest(left) + _highest(right)
        case tree.Binary(operator="%", left=tree.LibraryCall(name="rand"), right=right):
            return _highest(right) - 1
    return math.inf


def _may_stay_unset(field: tree.Variable, constructor: tree.Function) -> bool:
    for statement in constructor.body.statements if constructor.body else ():
        match statement:
            case tree.Declare(variable=variable, value=tree.Expression()) if variable is field:
                return False
            case tree.Evaluate(value=tree.Assign(operator="", target=tree.Member() as target)):
                if target.variable is field:
                    return False
            case tree.ConstructBase(value=value) if value.type.record is constructor.owner:
                return False
    return True
