"""What each piece of the program may read and change.

A location is a variable and a path into it. A class's field is one location for all its objects.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from glsim.port import tree, types
from glsim.port.analysis.flows import Flows, Holder, until_settled
from glsim.port.shapes import is_place, named, uncast
from glsim.port.types import MAPS, VECTORS, Tag, Type

Location = tuple[tree.Variable, tuple[str, ...]]

_LONGEST_PATH = 4
_WHOLE = "*"  # in a path: every part
_PURE = [
    "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "exp", "log",
    "log2", "log10", "sqrt", "cbrt", "abs", "floor", "ceil", "round", "trunc", "pow", "fmod",
    "hypot", "min", "max", "clamp", "begin", "end", "rbegin", "rend", "vector.size", "vector.empty",
    "map.count", "map.find", "strlen", "method:getMagnitude", "method:getDotProduct",
    "method:getTimeStep", "function:getRadian", "to_string", "string.substr",
]  # fmt: skip


@dataclass(frozen=True)
class Write:
    location: Location
    type: Type
    rebinds: bool  # Python would put another object there, not change the one that is there

    def reaches(self, other: Location) -> bool:
        variable, path = self.location
        if variable is not other[0]:
            return other[0] in fields_within(self.type)
        return all(a == b or _WHOLE in (a, b) for a, b in zip(path, other[1], strict=False))


@cache
def fields_within(kind: Type) -> frozenset[tree.Variable]:
    """The fields that are part of a value of this type."""
    found: set[tree.Variable] = set()
    pending = [kind]
    while pending:
        part = pending.pop()
        if part.record:
            new = [field for field in part.record.all_fields if field not in found]
            found.update(new)
            pending += [field.type for field in new]
        elif part.tag is not Tag.POINTER:
            pending += part.arguments
    return frozenset(found)


def is_pure(value: tree.Node) -> bool:
    """Whether evaluating it twice, or not at all, makes no difference."""
    for node in value.walk():
        match node:
            case tree.Call() | tree.Invoke() | tree.Assign() | tree.New() | tree.Delete():
                return False
            case tree.Unsupported() | tree.Cast(style="move"):
                return False
            case tree.Construct(type=Type(tag=Tag.RECORD | Tag.STREAM)):
                return False
            case tree.LibraryCall(name=name) if name not in _PURE:
                return False
    return True


def is_indirect(place: tree.Expression) -> bool:
    """Whether it is reached through a reference or a pointer, with no name of its own here."""
    match uncast(place):
        case tree.Name(variable=variable) | tree.Member(variable=variable):
            return variable.type.reference
        case tree.Index():
            return False
    return True


def _extended(locations: Iterable[Location], step: str) -> set[Location]:
    return {(variable, (*path, step)[:_LONGEST_PATH]) for variable, path in locations}


class Effects:
    def __init__(self, flows: Flows) -> None:
        self._flows = flows
        self.referents: dict[Holder, set[Location]] = defaultdict(set)
        self._pointees: dict[Type, set[Location]] = {}
        self._summaries: dict[tree.Function, set[Write]] = defaultdict(set)
        self._direct: dict[tree.Node, set[Write]] = {}
        until_settled(self._follow_references)
        for node in flows.nodes:
            if writes := self._own_writes(node):
                self._direct[node] = writes
        self._summarise()

    def locations(self, place: tree.Expression) -> set[Location]:
        match place:
            case tree.Member(base=base, variable=variable) if variable.kind == "library":
                return _extended(self.locations(base), variable.name)
            case tree.Name(variable=variable) | tree.Member(variable=variable):
                return self.referents[variable] if variable.type.reference else {(variable, ())}
            case tree.Index(base=base) if base.type.tag is Tag.POINTER:
                return self._pointed_at(base.type.item)
            case tree.Index(base=base) | tree.Entry(base=base):
                step = _WHOLE if base.type.tag in VECTORS else "[]"
                return _extended(self.locations(base), step)
            case tree.Dereference():
                return self._pointed_at(place.type)
            case tree.Cast(operand=inner) | tree.Assign(target=inner) if is_place(place):
                return self.locations(inner)
            case tree.Conditional(then=then, otherwise=otherwise):
                return self.locations(then) | self.locations(otherwise)
            case tree.Call() if is_place(place):
                return set().union(*(self.referents[f] for f in self._flows.targets(place)))
            case tree.LibraryCall(name="min" | "max" | "clamp") if place.type.is_object:
                return set().union(*map(self.locations, place.arguments))
        return set()

    def reads(self, value: tree.Expression) -> set[Location]:
        if isinstance(value, tree.LibraryCall) and value.name in ("vector.size", "end"):
            container = value.arguments[0]
            return _extended(self.locations(container), "size") | self.reads_to_find(container)
        if isinstance(value, tree.Name | tree.Member | tree.Index | tree.Dereference):
            return self.locations(value) | self.reads_to_find(value)
        parts = (child for child in value.children if isinstance(child, tree.Expression))
        return set().union(*map(self.reads, parts))

    def reads_to_find(self, place: tree.Expression) -> set[Location]:
        """What decides which place this is: its indices and pointers."""
        match place:
            case tree.Name():
                return set()
            case tree.Member(base=base) | tree.Cast(operand=base):
                return self.reads_to_find(base)
            case tree.Index(base=base, index=index):
                find = self.reads if base.type.tag is Tag.POINTER else self.reads_to_find
                return find(base) | self.reads(index)
            case tree.Dereference(operand=pointer):
                return self.reads(pointer)
        return self.reads(place)

    def writes(self, node: tree.Node) -> set[Write]:
        """What this one node changes, with the functions that it calls."""
        called = (self._summaries[function] for function in self._flows.targets(node))
        return self._direct.get(node, set()).union(*called)

    def writes_within(self, node: tree.Node) -> set[Write]:
        return set().union(*map(self.writes, node.walk()))

    def all_writes(self) -> Iterable[tuple[tree.Node, set[Write]]]:
        return self._direct.items()

    def may_change(self, locations: set[Location], during: tree.Node) -> bool:
        writes = self.writes_within(during)
        return any(write.reaches(location) for write in writes for location in locations)

    def writes_before_use(
        self, variable: tree.Variable, matters: Callable[[Write], bool]
    ) -> set[Write]:
        """The writes that matter and can happen between a local's birth and a use of it."""
        function = self._flows.home.get(variable)
        if function is None or function.body is None:
            return set()
        found: set[Write] = set()

        def scan(node: tree.Node, done: frozenset[Write]) -> frozenset[Write]:
            if isinstance(node, tree.Name) and node.variable is variable:
                found.update(done)
            if isinstance(node, tree.ForEach) and node.variable is variable:
                return scan(node.body, frozenset())
            before = done
            for child in node.children:
                done = scan(child, done)
            if isinstance(node, tree.Loop | tree.ForEach) and done != before:
                for child in node.children:
                    done = scan(child, done)
            if isinstance(node, tree.Declare) and node.variable is variable:
                return frozenset()
            return done | relevant.get(node, frozenset())

        candidates = {node: self.writes(node) for node in self._writers[function]}
        relevant = {n: frozenset(filter(matters, writes)) for n, writes in candidates.items()}
        if variable in self._flows.captured:
            return set().union(*relevant.values())
        if any(relevant.values()):
            scan(function.body, frozenset())
        return found

    def _pointed_at(self, kind: Type) -> set[Location]:
        if kind not in self._pointees:
            heap = tree.Variable(name="heap", type=kind, kind="library")
            self._pointees[kind] = {(heap, ())}
        return self._pointees[kind]

    def _follow_references(self) -> object:
        for holder, sources in list(self._flows.sources.items()):
            kind = holder.type if isinstance(holder, tree.Variable) else holder.result
            for source in sources if kind.reference else ():
                self.referents[holder] |= self.locations(source)
        for node in self._flows.nodes:
            if isinstance(node, tree.AddressOf):
                self._pointed_at(node.operand.type).update(self.locations(node.operand))
            elif isinstance(node, tree.Cast) and node.operand.type.tag is Tag.ARRAY:
                items = _extended(self.locations(node.operand), "[]")
                self._pointed_at(node.operand.type.item).update(items)
        return sum(map(len, [*self.referents.values(), *self._pointees.values()]))

    def _own_writes(self, node: tree.Node) -> set[Write]:
        match node:
            case tree.Assign(target=target):
                return self._assigning(target)
            case tree.Cast(style="move", operand=source):
                return {Write(place, source.type, False) for place in self.locations(source)}
            case tree.Index(base=base, checked=False) if base.type.tag in MAPS:
                grown = _extended(self.locations(base), "size")
                return {Write(place, types.INT, False) for place in grown}
            case tree.LibraryCall(name=name, changes=changes):
                swapped = changes if name == "swap" else []
                return set().union(*map(self._assigning, swapped)) | {
                    Write(place, changed.type, False)
                    for changed in changes
                    for place in _extended(self._contents(changed), _WHOLE)
                }
        return set()

    def _assigning(self, target: tree.Expression) -> set[Write]:
        if isinstance(target, tree.Index) and target.base.type.tag is Tag.STRING:
            target = target.base
        rebinds = not is_indirect(target)
        return {Write(place, target.type, rebinds) for place in self.locations(target)}

    def _contents(self, changed: tree.Expression) -> set[Location]:
        through_pointer = changed.type.tag is Tag.POINTER
        pointed = self._pointed_at(changed.type.item) if through_pointer else set()
        return self.locations(changed) | pointed

    def _summarise(self) -> None:
        self._writers: dict[tree.Function, list[tree.Node]] = {}
        callees: dict[tree.Function, set[tree.Function]] = {}
        for function in self._flows.functions:
            nodes = list(function.body.walk()) if function.body else []
            self._writers[function] = [
                node for node in nodes if node in self._direct or self._flows.targets(node)
            ]
            callees[function] = {f for n in self._writers[function] for f in self._flows.targets(n)}
            for node in self._writers[function]:
                own = isinstance(node, tree.Assign) and named(node.target)
                if not (own and self._is_private(own, function)):
                    self._summaries[function] |= self._direct.get(node, set())

        def spread() -> int:
            for function, others in callees.items():
                for other in others:
                    self._summaries[function] |= self._summaries[other]
            return sum(map(len, self._summaries.values()))

        until_settled(spread)

    def _is_private(self, variable: tree.Variable, function: tree.Function) -> bool:
        is_own = variable.is_local and self._flows.home.get(variable) is function
        return is_own and not variable.type.reference
