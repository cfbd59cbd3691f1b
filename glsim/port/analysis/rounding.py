"""Which `float` values are rounded to 32 bits, so that a port counts as C++ counts.

A comparison, or a conversion to an int, can turn the last bit into another result. So all the
arithmetic that leads to one is rounded. Whatever comes from a moving vector stays a double, and so
does a distance or an angle that is only compared with a limit.
"""

from collections import defaultdict
from collections.abc import Callable, Collection

from glsim.port import library, tree, types
from glsim.port.analysis.effects import Effects
from glsim.port.analysis.flows import Flows, type_of, until_settled
from glsim.port.shapes import COMPARISONS, alternatives, constant, is_call, is_place, same, uncast
from glsim.port.types import MAPS, NUMBERS, SETS, VECTORS, Tag, Type

_TO_WHOLE = ("floor", "ceil", "trunc", "round", "lround")
_CHOOSING = ("min", "max", "clamp", "abs", "copysign")
_PARSING = ("stream.read", "stof", "stod", "atof")
_SEARCHING = (
    *("find", "count", "remove", "replace", "unique", "vector.remove", "vector.unique"),
    *("lower_bound", "upper_bound", "binary_search"),
)


def mark(flows: Flows, effects: Effects) -> None:
    """Set `is_rounded` on the expressions that need it."""
    _Rounding(flows, effects).mark()


def _holds_floats(kind: Type) -> bool:
    if kind.tag in (Tag.FLOAT, *VECTORS):
        return True
    return kind.is_object and any(map(_holds_floats, kind.arguments))


def _floats(nodes: list[tree.Node] | list[tree.Expression]) -> list[tree.Expression]:
    return [n for n in nodes if isinstance(n, tree.Expression) and _holds_floats(n.type)]


class _Rounding:
    """Follows each float back to the values that it is made of, which are its inputs."""

    def __init__(self, flows: Flows, effects: Effects) -> None:
        self._flows, self._effects = flows, effects
        self._stored: dict[tree.Variable, list[tree.Expression]] = defaultdict(list)
        self._values = set(flows.nodes)  # those that are only read, so a call can go around them
        self._find_stores()

        self._fixed = set(filter(self._is_fixed_component, flows.nodes))
        self._tested = {node: sides for node in flows.nodes if (sides := _tested_by(node))}
        self._inputs: dict[tree.Expression, list[tree.Expression]] = {}
        pending = [side for sides in self._tested.values() for side in sides]
        while pending:
            if (value := pending.pop()) not in self._inputs:
                self._inputs[value] = self._inputs_of(value)
                pending += self._inputs[value]
        self._physical = self._spread(_is_physical, self._inherits_physical, self._fixed)
        self._geometric = self._spread(_is_geometric, self._inherits_physical, self._fixed)
        self._computed = self._spread(_computes, self._has_input_in)
        self._inexact = self._spread(_is_inexact, self._has_input_in)

    def mark(self) -> None:
        sensitive = self._computed & self._inexact
        pending = []
        for test, sides in self._tested.items():
            is_order = isinstance(test, tree.Binary) and test.operator not in ("==", "!=")
            left_alone = self._geometric if is_order else self._physical
            if left_alone.isdisjoint(sides) and not sensitive.isdisjoint(sides):
                pending += sides
        seen = set()
        while pending:
            value = pending.pop()
            if value in seen or value not in self._inexact:
                continue
            seen.add(value)
            can_round = value.type == types.FLOAT and value in self._values
            if value in self._physical:
                value.is_rounded = can_round and not isinstance(value, tree.Assign)
                continue
            if isinstance(value, tree.Assign):
                value.is_rounded = bool(value.operator) and _has_float32_result(value)
            elif can_round and value not in self._computed:
                value.is_rounded = True  # A constant is rounded here, and stays as it is elsewhere.
                continue
            elif can_round:
                value.is_rounded = _computes(value) or isinstance(value, tree.Cast)
            pending += self._inputs[value]

    def _find_stores(self) -> None:
        for holder, sources in list(self._flows.sources.items()):
            if isinstance(holder, tree.Variable):
                # The source that stands for a `+=` is left out, as the assignment is stored below.
                self._stored[holder] += (
                    s for s in sources if s in self._values or not isinstance(s, tree.Cast)
                )
            if type_of(holder).reference:
                places = (side for source in sources for side in alternatives(source))
                self._values -= {p for p in places if is_place(p) and not is_call(p, *_CHOOSING)}
        for node in self._flows.nodes:
            changed, given = list[tree.Expression](), list[tree.Expression]()
            match node:
                case tree.Assign(target=target):
                    changed, given = [target], [node]
                case tree.LibraryCall():
                    changed, given = library.changed_by(node), node.arguments
                case tree.Index(base=base, index=key) if _has_float_keys(base.type):
                    for variable, _ in self._effects.locations(base):
                        self._stored[variable].append(key)
                case tree.New(value=value):
                    changed, given = [tree.Dereference(node.type.item, node)], [value]
            for place in _floats(changed):
                self._values -= {place, *alternatives(place)}
                for variable, _ in self._effects.locations(place):
                    self._stored[variable] += given

    def _is_fixed_component(self, node: tree.Node) -> bool:
        """Whether it is like `size.x`, of a vector that is given constants and nothing else."""
        if not isinstance(node, tree.Member) or node.base.type.tag not in VECTORS:
            return False
        places = self._effects.locations(node.base)
        stored = [value for variable, _ in places for value in self._stored[variable]]
        is_given = any(uncast(value).children for value in stored)
        return is_given and all(map(_is_constant_vector, stored))

    def _inputs_of(self, value: tree.Expression) -> list[tree.Expression]:
        match value:
            case _ if _is_physical(value):
                return []
            case tree.Assign(operator=""):
                return _floats([value.value])
            case tree.Binary(operator=",", right=right):
                return _floats([right])
            case tree.LibraryCall() if value.name in _PARSING:
                return []
            case tree.LibraryCall(container=tree.Expression() as container):
                return _floats([*value.arguments, uncast(container)])
            case tree.Call() | tree.Invoke():
                functions = self._flows.targets(value)
                return _floats([result for f in functions for result in self._flows.sources[f]])
            case tree.Name() | tree.Member() | tree.Index() | tree.Dereference() | tree.Entry():
                if places := self._effects.locations(value):
                    return _floats([one for held, _ in places for one in self._stored[held]])
        return _floats(value.children)

    def _spread(
        self,
        starts: Callable[[tree.Expression], bool],
        inherits: Callable[[tree.Expression, set[tree.Expression]], bool],
        excluded: Collection[tree.Node] = (),
    ) -> set[tree.Expression]:
        found = {value for value in self._inputs if starts(value) and value not in excluded}

        def step() -> int:
            found.update(v for v in reversed(self._inputs) if v not in found and inherits(v, found))
            return len(found)

        until_settled(step)
        return found

    def _has_input_in(self, value: tree.Expression, found: set[tree.Expression]) -> bool:
        return not found.isdisjoint(self._inputs[value])

    def _inherits_physical(self, value: tree.Expression, found: set[tree.Expression]) -> bool:
        """A variable that is sometimes given a scalar, or has one added, may be counting."""
        inputs = self._inputs[value]
        if _computes(value) or is_call(value, *_CHOOSING):
            return self._has_input_in(value, found)
        if any(one.type.tag in VECTORS for one in inputs):  # a reference to a component
            return True
        telling = [one for one in inputs if not _is_constant_or_scaling(one)]
        return bool(telling) and found.issuperset(telling)


def _is_constant_or_scaling(value: tree.Expression) -> bool:
    if isinstance(value, tree.Assign):
        return (
            _is_constant_or_scaling(value.value) if not value.operator else value.operator in "*/"
        )
    return constant(value) is not None or (isinstance(value, tree.Construct) and not value.children)


def _is_constant_vector(value: tree.Expression) -> bool:
    match uncast(value):
        case tree.Assign(operator="", value=given):
            return _is_constant_vector(given)
        case tree.Construct(arguments=parts) | tree.Braces(items=parts):
            return value.type.tag in VECTORS and all(constant(part) is not None for part in parts)
    return False


def _has_float_keys(kind: Type) -> bool:
    return kind.tag in (*MAPS, *SETS) and _holds_floats(kind.arguments[0])


def _tested_by(node: tree.Node) -> list[tree.Expression]:
    """The floats that this node compares, or cuts to a whole number."""
    sides = []
    match node:
        case tree.Binary(operator=symbol) if symbol in COMPARISONS:
            sides = [node.left, node.right]
        case tree.Cast(type=kind) if kind.tag in NUMBERS and kind.tag is not Tag.FLOAT:
            sides = [node.operand]
        case tree.LibraryCall() if node.name in _TO_WHOLE:
            sides = node.arguments
        case tree.LibraryCall(container=container) if node.name in _SEARCHING:
            sides = [*node.arguments, *filter(None, [container])]
        case tree.LibraryCall(arguments=[first, *_]) if _has_float_keys(first.type):
            sides = node.arguments
        case tree.Index(base=base, index=key) if _has_float_keys(base.type):
            sides = [base, key]
        case tree.Assign(type=Type(tag=Tag.INT)) if node.value.type.tag is Tag.FLOAT:
            return [node]
    return _floats(sides)


def _has_float32_result(step: tree.Assign) -> bool:
    return (step.type if _is_float(step) else step.value.type) == types.FLOAT


def _is_float(value: tree.Expression) -> bool:
    return value.type.tag is Tag.FLOAT


def _is_physical(value: tree.Expression) -> bool:
    """Whether it comes from a vector, a clock or chance, and so is not C++'s value anyway."""
    match value:
        case tree.Member(base=base) | tree.Index(base=base) if base.type.tag in VECTORS:
            return True
        case tree.LibraryCall(name=name) if name != "method:getTimeStep":
            return ":" in name or name in ("distribution.call", "duration.count", *library.CLOCKS)
        case tree.Cast(operand=tree.LibraryCall(name=name)):
            return name in ("rand", *library.CLOCKS)
    return value.type.tag in VECTORS


def _is_geometric(value: tree.Expression) -> bool:
    """Whether it is that, or vector physics spelt out in scalars: `dx * dx + dy * dy`."""
    if isinstance(value, tree.Binary) and value.operator == "+":
        return _is_square(value.left) and _is_square(value.right)
    return is_call(value, "sqrt", "hypot", "sin", "cos", "tan", "atan2") or _is_physical(value)


def _is_square(value: tree.Expression) -> bool:
    match uncast(value):
        case tree.Binary(operator="*", left=left, right=right):
            return same(left, right)
        case tree.LibraryCall(name="pow", arguments=[_, exponent]):
            return constant(exponent) == 2
    return False


def _computes(value: tree.Expression) -> bool:
    """Whether its result differs if its inputs are rounded first, and not only afterwards."""
    match value:
        case tree.Binary(operator=symbol) | tree.Assign(operator=symbol):
            return symbol not in ("", ",")
        case tree.Cast(operand=operand):
            return operand.type == types.FLOAT and value.type.size == 64
        case tree.LibraryCall(name=name) if _is_float(value):
            return name not in (*_CHOOSING, *_PARSING) and bool(_floats(value.arguments))
    return False


def _is_inexact(value: tree.Expression) -> bool:
    """Whether a float and a double may differ here, even if they agree on its inputs."""
    if (number := constant(value)) is not None:
        return not (abs(number) < 2**20 and number * 256 % 1 == 0)
    match value:
        case tree.Binary(operator="*" | "/", left=left, right=right):
            return _scales_inexactly(value.operator, left, right)
        case tree.Assign(operator="*" | "/"):
            return _scales_inexactly(value.operator, value.target, value.value)
        case tree.Assign(operator="+" | "-"):
            # Large steps soon pass 2**24, where floats have gaps.
            return abs(constant(value.value) or 0) >= 1000
        case tree.Name(variable=variable):
            return variable.kind == "library"
        case tree.LibraryCall(name=name) if _is_float(value):
            return name not in (*_TO_WHOLE, *_CHOOSING)
    return _is_physical(value)


def _scales_inexactly(symbol: str, left: tree.Expression, right: tree.Expression) -> bool:
    """Changing a sign loses nothing. Nor does halving an int, or multiplying it by 1.5."""
    factor = constant(right)
    if factor is None:
        return symbol == "/" or constant(left) is None or _scales_inexactly("*", right, left)
    is_whole = uncast(left).type.tag is Tag.INT
    return abs(factor) != 1 and not (is_whole and (symbol == "*" or factor in (2, 4, 8)))
