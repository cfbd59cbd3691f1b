"""Where a copy that C++ makes can be left out, because nothing could tell."""

from collections.abc import Iterator

from glsim.port import tree
from glsim.port.analysis.effects import Effects, Location, Write, fields_within
from glsim.port.analysis.flows import Flows
from glsim.port.analysis.lifetimes import Lifetimes
from glsim.port.analysis.references import References
from glsim.port.shapes import is_place, mentions, named, uncast


class Sharing:
    def __init__(
        self, flows: Flows, effects: Effects, references: References, lifetimes: Lifetimes
    ) -> None:
        self._flows, self._effects = flows, effects
        self._references, self._lifetimes = references, lifetimes
        self._borrows: dict[tree.Variable, bool] = {}
        self._in_place: dict[Write, bool] = {}
        for node, writes in effects.all_writes():
            pinned = isinstance(node, tree.Assign) and references.is_pinned(node.target)
            for write in writes:
                self._in_place[write] = self._in_place.get(write) or pinned or not write.rebinds

    def borrows(self, variable: tree.Variable) -> bool:
        """Whether a by-value local can share its first value: neither changes while it is used."""
        if variable not in self._borrows:
            self._borrows[variable] = False
            self._borrows[variable] = self._can_borrow(variable)
        return self._borrows[variable]

    def is_last_use(self, value: tree.Expression) -> bool:
        """Whether this is a local that owns its object and is never looked at again."""
        variable = named(value)
        if not variable or not variable.is_local or variable.type.reference:
            return False
        if variable in self._flows.captured or variable not in self._flows.home:
            return False
        if self._references.is_pinned(value) or self._is_referred_to(variable):
            return False
        if variable.type.is_object and self.borrows(variable):
            return False
        return self._is_dead_after(value, variable)

    def _is_referred_to(self, variable: tree.Variable) -> bool:
        """Whether a local reference may still name a part of it."""
        for holder, sources in self._flows.sources.items():
            is_alias = isinstance(holder, tree.Variable) and holder.kind == "local"
            if (
                is_alias
                and isinstance(holder, tree.Variable)
                and holder.type.is_object
                and any(
                    is_place(s) and _root(s) is variable for s in sources if s in self._flows.parent
                )
                and (holder.type.reference or self.borrows(holder))
            ):
                return True
        return False

    def _is_dead_after(self, use: tree.Node, variable: tree.Variable) -> bool:
        node = use
        while (parent := self._flows.parent.get(node)) is not None:
            if isinstance(node, tree.Jump) and node.keyword == "return":
                return True
            if isinstance(parent, tree.ForEach) and parent.variable is variable:
                return True
            if isinstance(parent, tree.Loop | tree.ForEach):
                return False
            if isinstance(parent, tree.Block):
                index = parent.children.index(node)
                if any(mentions(later, variable) for later in parent.children[index + 1 :]):
                    return False
                earlier = (n for statement in parent.children[:index] for n in statement.walk())
                declares = (isinstance(n, tree.Declare) and n.variable is variable for n in earlier)
                if parent.scoped and any(declares):
                    return True
            elif (not isinstance(parent, tree.If) or node is parent.condition) and any(
                mentions(other, variable) for other in parent.children if other is not node
            ):
                return False
            node = parent
        return True

    def _can_borrow(self, variable: tree.Variable) -> bool:
        function = self._flows.home.get(variable)
        if not function or not function.body or not variable.is_local:
            return False
        if self._lifetimes.copying_shows(variable.type) or variable in self._flows.captured:
            return False
        sources = self._flows.sources[variable]
        if variable.kind == "local" and not (sources and is_place(sources[0])):
            return False
        record = variable.type.record
        if record and len(self._flows.descendants(record)) > 1 and variable.kind == "local":
            return False  # the copy may slice
        own = tree.Name(variable.type, variable)
        if self._references.is_pinned(own):
            return False
        parts = fields_within(variable.type)
        shared: set[Location] = set().union(*map(self._origins, sources))

        def changes(write: Write, places: set[Location]) -> bool:
            holder, path = write.location
            deeper = (p for p in places if p[0] is holder and write.reaches(p))
            in_place = self._in_place.get(write, True)
            return (
                holder in parts
                or any(in_place or len(path) > len(p[1]) for p in deeper)
                or (in_place and any(write.reaches(place) for place in places))
            )

        everything = self._effects.writes_within(function.body)
        if (
            not variable.type.const
            and any(changes(w, {(variable, ())}) for w in everything)
            and (not parts or self._may_be_changed(variable, function.body))
        ):
            return False
        for use in self._lendings(variable, function.body):
            if any(changes(write, shared) for write in self._effects.writes_within(use)):
                return False
        return not self._effects.writes_before_use(variable, lambda w: changes(w, shared))

    def _lendings(self, variable: tree.Variable, body: tree.Block) -> Iterator[tree.Node]:
        """The code during which a variable may be read under another name."""
        for node in body.walk():
            lent: list[tree.Expression | None] = []
            if isinstance(node, tree.Declare) and node.variable.type.reference:
                lent = [node.value]
            elif isinstance(node, tree.ForEach):
                lent = [node.container]
            elif isinstance(node, tree.Call | tree.Construct | tree.Invoke):
                lent = [*node.arguments, node.receiver if isinstance(node, tree.Call) else None]
            if any(part and part.type.is_object and _root(part) is variable for part in lent):
                yield body if isinstance(node, tree.Declare) else node

    def _origins(self, source: tree.Expression, depth: int = 0) -> set[Location]:
        """Where a value may live, looking through other locals, which may be sharing it too."""
        found = set(self._effects.locations(source))
        for holder, path in list(found):
            if holder.is_local and depth < 4:
                for earlier in self._flows.sources[holder]:
                    found |= {(v, p + path) for v, p in self._origins(earlier, depth + 1)}
        return found

    def _may_be_changed(self, variable: tree.Variable, body: tree.Block) -> bool:
        """Whether any use of an object does more than read a number out of it."""
        for node in body.walk():
            if isinstance(node, tree.Name) and node.variable is variable:
                place: tree.Node = node
                while isinstance(parent := self._flows.parent.get(place), tree.Member | tree.Index):
                    if parent.base is not place:
                        break
                    place = parent
                if not self._is_only_read(place, parent):
                    return True
        return False

    def _is_only_read(self, place: tree.Node, parent: tree.Node | None) -> bool:
        match parent:
            case tree.Assign(value=value):
                return value is place
            case tree.LibraryCall(changes=changes, container=None):
                return place not in changes
            case tree.Declare(variable=variable):
                return variable.type.const or not variable.type.reference
            case tree.Call(function=function, receiver=receiver) if receiver is place:
                return bool(function.this and function.this.type.const)
            case tree.Cast(type=kind):
                return not kind.is_object
        return isinstance(parent, tree.Binary | tree.Unary | tree.Index | tree.If)


def _root(place: tree.Expression) -> tree.Variable | None:
    while isinstance(place := uncast(place), tree.Member | tree.Index):
        place = place.base
    if isinstance(place, tree.Call) and place.receiver:
        return _root(place.receiver)
    return named(place)
