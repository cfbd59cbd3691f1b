"""What each piece of the program may read and change.

A location is a variable and a path into it. A class's field is one location for all its objects,
and a pointer may point to anything of its type whose address is taken. Every answer errs towards
"may".
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from functools import cache

from glsim.port import library, tree, types
from glsim.port.analysis.flows import Flows, Holder, type_of, until_settled
from glsim.port.library import Changes
from glsim.port.shapes import alternatives, any_item, is_call, is_place, named, same, uncast
from glsim.port.types import CONTAINERS, ITERATORS, MAPS, VECTORS, Tag, Type

Location = tuple[tree.Variable, tuple[str, ...]]

_LONGEST_PATH = 4
_WHOLE = "*"  # in a path: every part


@dataclass(frozen=True)
class Write:
    """A change to a location."""

    location: Location
    type: Type
    rebinds: bool = False  # Python would put another object there, not change the one that is there
    resizes: bool = False  # it adds, removes or relinks items, and leaves their values alone

    def reaches(self, other: Location) -> bool:
        variable, path = self.location
        if variable is not other[0]:
            return other[0] in fields_within(self.type)
        return all(a == b or _WHOLE in (a, b) for a, b in zip(path, other[1], strict=False))

    def reaches_any(self, others: Iterable[Location]) -> bool:
        return any(map(self.reaches, others))

    def replaces(self, other: Location) -> bool:
        """Whether, as a rebinding, it would leave a reference to `other` with the old object."""
        is_part = self.location[0] is other[0] and len(self.location[1]) > len(other[1])
        return self.rebinds and self.type.is_object and not is_part and self.reaches(other)


@cache
def fields_within(kind: Type) -> frozenset[tree.Variable]:
    """The fields that are part of a value of this type."""
    return frozenset(f for part in types.within(kind) if part.record for f in part.record.fields)


def is_indirect(place: tree.Expression) -> bool:
    """Whether it is reached through a reference or a pointer, with no name of its own here."""
    if place.type.record is not uncast(place).type.record:  # the base's part of an object
        return True
    match uncast(place):
        case tree.Name(variable=variable) | tree.Member(variable=variable):
            return variable.type.reference
        case tree.Index():
            return False
    return True


def _extended(locations: Iterable[Location], step: str) -> set[Location]:
    return {(variable, (*path, step)[:_LONGEST_PATH]) for variable, path in locations}


class Effects:
    """Answers which locations a node may read or write."""

    def __init__(self, flows: Flows) -> None:
        self._flows = flows
        self._referents: dict[Holder, set[Location]] = {}
        self._pointees: dict[Type, set[Location]] = {}
        self._summaries: dict[tree.Function, set[Write]] = defaultdict(set)
        self._writers: dict[tree.Function, list[tree.Node]] = {}
        self._writes: dict[tree.Node, set[Write]] = {}
        until_settled(self._follow_references)
        self.direct = {node: writes for node in flows.nodes if (writes := self._own_writes(node))}
        self._summarise()

    def referents(self, reference: Holder) -> set[Location]:
        """What a reference may name. It stands for itself too: a temporary, or a new object."""
        if reference not in self._referents:
            own = {(reference, ())} if isinstance(reference, tree.Variable) else ()
            self._referents[reference] = set(own)
        return self._referents[reference]

    def locations(self, place: tree.Expression) -> set[Location]:
        return set().union(*map(self._locations, alternatives(place)))

    def _locations(self, place: tree.Expression) -> set[Location]:
        match place:
            case tree.Member(base=base, variable=variable) if variable.kind == "library":
                name = {"r": "x", "g": "y", "b": "z"}.get(variable.name, variable.name)
                return _extended(self.locations(base), name)
            case tree.Name(variable=variable) | tree.Member(variable=variable):
                return self.referents(variable) if variable.type.reference else {(variable, ())}
            case tree.Index(base=base) if base.type.tag is Tag.POINTER:
                return self._pointed_at(base.type.item)
            case tree.Index(base=base):
                return _extended(self.locations(base), _WHOLE if base.type.tag in VECTORS else "[]")
            case tree.Entry(base=base):
                return _extended(self.locations(base), "[]") | _extended(
                    self.locations(base), "entry"
                )
            case tree.Dereference():
                return self._pointed_at(place.type)
            case tree.Call() if is_place(place):
                return set().union(*map(self.referents, self._flows.targets(place)))
        return set()

    def reads(self, value: tree.Expression) -> set[Location]:
        if is_call(value, "vector.size", "end"):
            container = value.arguments[0]
            return _extended(self.locations(container), "size") | self.reads_to_find(container)
        if isinstance(value, tree.Name | tree.Member | tree.Index | tree.Dereference):
            kind = value.type
            inside = {(field, ()) for field in fields_within(kind)} if kind.is_object else set()
            return self.locations(value) | self.reads_to_find(value) | inside
        parts = (child for child in value.children if isinstance(child, tree.Expression))
        return set().union(*map(self.reads, parts))

    def reads_to_find(self, place: tree.Expression) -> set[Location]:
        """What decides which place this is: its indices and pointers."""
        match place:
            case tree.Name():
                return set()
            case tree.Member(base=base) | tree.Cast(operand=base):
                return self.reads_to_find(base)
            case tree.Index(base=base, index=index) if base.type.tag is Tag.POINTER:
                return self.reads(base) | self.reads(index)
            case tree.Index(base=base, index=index) | tree.Entry(base=base, key=index):
                is_last = isinstance(index, tree.Literal) and index.value == -1
                shifts = is_last or base.type.tag in (Tag.DEQUE, Tag.LIST, Tag.QUEUE)
                length = _extended(self.locations(base), "size") if shifts else set()
                return self.reads_to_find(base) | self.reads(index) | length
            case tree.Dereference(operand=pointer):
                return self.reads(pointer)
        return self.reads(place)

    def writes(self, node: tree.Node) -> set[Write]:
        """What this one node changes, with the functions that it runs."""
        if node not in self._writes:
            called = (self._summaries[function] for function in self._flows.runs(node))
            self._writes[node] = self.direct.get(node, set()).union(*called)
        return self._writes[node]

    def writes_within(self, node: tree.Node) -> set[Write]:
        return set().union(*map(self.writes, node.walk()))

    def may_change(self, locations: set[Location], during: tree.Node) -> bool:
        return any(write.reaches_any(locations) for write in self.writes_within(during))

    def changes_entry_of(self, container: tree.Expression) -> bool:
        """Whether a Pair that only stands for a map's entry may be assigned to."""
        values = _extended(_extended(self.locations(container), "entry"), "second")
        is_object = container.type.item.is_object
        return any(
            write.location in values and (write.rebinds or not is_object)
            for writes in self.direct.values()
            for write in writes
        )

    def resizes(self, write: Write, container: tree.Expression) -> bool:
        """Whether it may add items to this container, take some away, or replace them all."""
        length = _extended(self.locations(container), "size")
        if write.resizes:
            return any(write.location[0] is at[0] and write.reaches(at) for at in length)
        return write.type.is_object and write.reaches_any(length)

    def writes_before_use(
        self,
        variable: tree.Variable,
        matters: Callable[[Write], bool],
        aliases: Collection[tree.Variable] = (),
    ) -> set[Write]:
        """The writes that matter and can happen between a local's birth and a use of it.

        An object is in use for as long as a call or a loop that it was given to runs.
        """
        function, names = self._flows.home.get(variable), {variable, *aliases}
        if function is None or function.body is None:
            return set()
        writers = self._writers[function]
        relevant = {node: frozenset(filter(matters, self.writes(node))) for node in writers}
        if names & self._flows.captured or not any(relevant.values()):
            return set().union(*relevant.values())
        found: set[Write] = set()
        is_iterator = variable.type.tag in ITERATORS  # each assignment is its birth

        def scan(node: tree.Node, done: frozenset[Write]) -> frozenset[Write]:
            if isinstance(node, tree.Name) and node.variable in names:
                _, user = self._flows.holding(node)
                found.update(done, *(relevant.get(inner, ()) for inner in user.walk()))
            if isinstance(node, tree.ForEach) and node.variable is variable:
                return scan(node.body, frozenset())
            match node:
                case tree.Assign(operator="") if is_iterator and named(node.target) is variable:
                    scan(node.value, done)
                    return frozenset()
            before, is_sure = done, isinstance(node, tree.Block | tree.Evaluate)
            for child in node.children:
                is_start = isinstance(node, tree.Loop) and child is node.start
                done = scan(child, done) | (set() if is_sure or is_start else done)
            if isinstance(node, tree.Loop | tree.ForEach) and done != before:
                for child in node.children:
                    if not (isinstance(node, tree.Loop) and child is node.start):
                        done |= scan(child, done)
            if isinstance(node, tree.Declare) and node.variable is variable:
                return frozenset()
            return done | relevant.get(node, frozenset())

        scan(function.body, frozenset())
        return found

    def _pointed_at(self, kind: Type) -> set[Location]:
        kind = Type(Tag.VEC3) if kind.tag is Tag.RGB else kind
        if kind not in self._pointees:
            self._pointees[kind] = {(tree.Variable(name="heap", type=kind, kind="library"), ())}
        return self._pointees[kind]

    def _follow_references(self) -> object:
        for holder, sources in list(self._flows.sources.items()):
            for source in sources if type_of(holder).reference else ():
                self.referents(holder).update(self.locations(source))
        for place in filter(None, map(self._flows.exposed_by, self._flows.nodes)):
            self._pointed_at(place.type).update(self.locations(place))
        return sum(map(len, [*self._referents.values(), *self._pointees.values()]))

    def _own_writes(self, node: tree.Node) -> set[Write]:
        match node:
            case tree.Assign(target=target):
                return self._assigning(target)
            case tree.Cast(style="move", operand=source):
                return {Write(place, source.type) for place in self.locations(source)}
            case tree.Index(base=base, checked=False) if base.type.tag in MAPS:
                grown = _extended(self.locations(base), "size") if self._may_add(node) else ()
                return {Write(place, Type(Tag.MAP), resizes=True) for place in grown}
            case tree.LibraryCall():
                changes = library.record_of(node).changes
                return set().union(*(self._changing(c, changes) for c in library.changed_by(node)))
        return set()

    def _may_add(self, entry: tree.Index) -> bool:
        """`m[key]` does, unless a loop over that map gave the key."""
        return not any(
            isinstance(loop, tree.ForEach)
            and loop.variable is named(uncast(entry.index))
            and same(loop.container, entry.base)
            for _, loop in self._flows.ancestors(entry)
        )

    def _assigning(self, target: tree.Expression) -> set[Write]:
        if isinstance(target, tree.Index) and target.base.type.tag is Tag.STRING:
            target = target.base
        return {Write(at, target.type, not is_indirect(target)) for at in self.locations(target)}

    def _changing(self, changed: tree.Expression, changes: Changes) -> set[Write]:
        if changed.type.tag is Tag.POINTER and uncast(changed).type.is_object:
            changed = uncast(changed)  # an array
        kind, inside = changed.type, _extended(self.locations(changed), _WHOLE)
        if changes in (Changes.STATE, Changes.LENGTH):
            resizes = changes is Changes.LENGTH
            return {Write(at, kind if resizes else types.VOID, resizes=resizes) for at in inside}
        found = self._assigning(changed) if changes is Changes.EVERYTHING else set()
        if kind.tag in (*CONTAINERS, Tag.POINTER, Tag.STRING):
            items = self._assigning(any_item(changed))
            return found | items | {replace(write, rebinds=False) for write in found | items}
        return found | {Write(at, kind) for at in inside}

    def _summarise(self) -> None:
        callees: dict[tree.Function, set[tree.Function]] = defaultdict(set)
        for function in self._flows.functions:
            self._writers[function] = []
            for node in function.body.walk() if function.body else ():
                called = self._flows.runs(node)
                callees[function].update(called)
                if called or node in self.direct:
                    self._writers[function].append(node)
                own = isinstance(node, tree.Assign) and named(node.target)
                if not (own and self._is_private(own, function)):
                    self._summaries[function] |= self.direct.get(node, set())

        def spread() -> int:
            for function, others in callees.items():
                for other in others:
                    self._summaries[function] |= self._summaries[other]
            return sum(map(len, self._summaries.values()))

        until_settled(spread)

    def _is_private(self, variable: tree.Variable, function: tree.Function) -> bool:
        is_own = variable.is_local and self._flows.home.get(variable) is function
        return is_own and not variable.type.reference
