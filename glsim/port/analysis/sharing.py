"""Where a copy that C++ makes can be left out. Each answer is no, unless nothing could tell."""

from collections import defaultdict

from glsim.port import library, tree
from glsim.port.analysis.effects import Effects, Location, Write, fields_within
from glsim.port.analysis.flows import Flows
from glsim.port.analysis.lifetimes import Lifetimes
from glsim.port.analysis.references import References
from glsim.port.shapes import is_place, mentions, named
from glsim.port.types import MAPS, NUMBERS


class Sharing:
    def __init__(
        self, flows: Flows, effects: Effects, references: References, lifetimes: Lifetimes
    ) -> None:
        self._flows, self._effects = flows, effects
        self._references, self._lifetimes = references, lifetimes
        self._borrows: dict[tree.Variable, bool] = {}
        self._locals: dict[tree.Function, list[tree.Variable]] = defaultdict(list)
        for variable, function in flows.home.items():
            self._locals[function].append(variable)
        # The rebindings that are made in place after all.
        self._in_place = {
            write
            for node, writes in effects.direct.items()
            if isinstance(node, tree.Assign) and self.must_stay(node.target)
            for write in writes
        }

    def must_stay(self, place: tree.Expression) -> bool:
        """Whether the program could tell if another object took this one's place."""
        may_be_new = isinstance(place, tree.Index) and place.base.type.tag in MAPS
        if may_be_new and self._lifetimes.making_shows(place.type):
            return True
        return self._references.is_pinned(place) or self._lifetimes.copying_shows(place.type)

    def borrows(self, variable: tree.Variable) -> bool:
        """Whether a by-value local can share its first value: neither changes while it is used."""
        if variable not in self._borrows:
            self._borrows[variable] = self._can_borrow(variable)
        return self._borrows[variable]

    def is_last_use(self, value: tree.Expression) -> bool:
        """Whether this is a local that owns its object, which nothing ever looks at again."""
        variable = named(value)
        if not variable or not variable.is_local or variable.type.reference:
            return False
        if variable not in self._flows.home or value not in self._flows.parent:
            return False
        if self._references.is_pinned(value) or variable in self._references.boxed:
            return False
        if self.borrows(variable):
            return False
        aliases = [a for a in self._aliases(variable) if a.type.reference or self.borrows(a)]
        names = {variable, *aliases}
        return not names & self._flows.captured and self._is_dead_after(value, variable, names)

    def _aliases(self, variable: tree.Variable) -> list[tree.Variable]:
        """The function's other locals that may name a part of it, or share one."""
        whole = Write((variable, ()), variable.type)
        return [
            other
            for other in self._locals[self._flows.home[variable]]
            if other is not variable and other.kind == "local"
            if other.type.reference or other.type.is_object
            if whole.reaches_any(self._origins(other))
        ]

    def _origins(self, variable: tree.Variable) -> set[Location]:
        """Where its first value may live, looking through other locals, which may share it too."""
        found: set[Location] = set()
        pending: list[Location] = [(variable, ())]
        for holder, path in pending:
            sources = self._flows.sources[holder]
            for source in sources[:1] if holder.kind == "local" else sources:
                new = {(v, (*p, *path)[:4]) for v, p in self._effects.locations(source)} - found
                found |= new
                pending += [location for location in new if location[0].is_local]
        return found

    def _is_dead_after(
        self, use: tree.Node, variable: tree.Variable, names: set[tree.Variable]
    ) -> bool:
        def mention(nodes: list[tree.Node]) -> bool:
            inner = (node for outer in nodes for node in outer.walk())
            return any(isinstance(node, tree.Name) and node.variable in names for node in inner)

        for node, parent in self._flows.ancestors(use):
            if isinstance(node, tree.Jump) and node.keyword == "return" and not self._flows.catches:
                return True
            if isinstance(parent, tree.Loop | tree.ForEach):
                return isinstance(parent, tree.ForEach) and parent.variable is variable
            if isinstance(parent, tree.Block):
                index = parent.children.index(node)
                if mention(parent.children[index + 1 :]):
                    return False
                earlier = (n for statement in parent.children[:index] for n in statement.walk())
                declares = (isinstance(n, tree.Declare) and n.variable is variable for n in earlier)
                if parent.scoped and any(declares):
                    return True
                continue
            is_branch = isinstance(parent, tree.If) and node is not parent.condition
            if not is_branch and mention([other for other in parent.children if other is not node]):
                return False
        return True

    def _can_borrow(self, variable: tree.Variable) -> bool:
        function, kind = self._flows.home.get(variable), variable.type
        if not function or not function.body or not variable.is_local or not kind.is_object:
            return False
        if variable.kind == "parameter" and not mentions(function.body, variable):
            return not self._lifetimes.copying_shows(kind)
        if variable in self._flows.captured or self.must_stay(tree.Name(kind, variable)):
            return False
        if variable.kind == "local":
            sources = self._flows.sources[variable]
            may_slice = kind.record and len(self._flows.descendants(kind.record)) > 1
            if may_slice or not (sources and is_place(sources[0])):
                return False
            if any(isinstance(n, tree.Cast) and n.style == "move" for n in sources[0].walk()):
                return False
        own: set[Location] = {(variable, ())}
        parts = fields_within(kind)
        shared = own | self._origins(variable)

        def alters(write: Write, places: set[Location]) -> bool:
            """Whether it changes the object that is in one of the places, or a part of that."""
            if write.location[0] in parts:
                return True
            reached = [place for place in places if write.reaches(place)]
            is_rebinding = write.rebinds and write not in self._in_place
            return any(not (is_rebinding and write.replaces(place)) for place in reached)

        if any(alters(write, own) for write in self._effects.writes_within(function.body)):
            uses = (n for n in function.body.walk() if isinstance(n, tree.Name))
            if not all(self._is_only_read(use) for use in uses if use.variable is variable):
                return False
        aliases = self._aliases(variable)
        return not self._effects.writes_before_use(variable, lambda w: alters(w, shared), aliases)

    def _is_only_read(self, use: tree.Name) -> bool:
        if use.variable.type.const:
            return True
        place: tree.Node = use
        while isinstance(parent := self._flows.parent.get(place), tree.Member | tree.Index):
            if parent.base is not place:
                return True
            if parent in self._effects.direct:  # it may add to a map
                return False
            place = parent
        match parent:
            case tree.Assign(value=value):
                return value is place
            case tree.LibraryCall(container=None):
                return place not in library.changed_by(parent) and not is_place(parent)
            case tree.Declare(variable=variable) | tree.ForEach(variable=variable):
                return variable.type.const or not variable.type.reference
            case tree.Call(function=function, receiver=receiver, arguments=arguments):
                pairs = [
                    (function.this, receiver),
                    *zip(function.parameters, arguments, strict=False),
                ]
                bound = [p.type for p, argument in pairs if p and argument is place]
                return all(kind.const or not kind.reference for kind in bound)
            case tree.Cast(type=kind, style=style):
                return kind.tag in NUMBERS and style != "move"
            case tree.Binary():
                return not is_place(parent)
        return isinstance(parent, tree.Unary | tree.If)
