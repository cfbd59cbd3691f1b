"""Where a copy that C++ makes can be left out. Each answer is no, unless nothing could tell."""

from collections import defaultdict
from itertools import takewhile

from glsim.port import library, tree, types
from glsim.port.analysis.effects import Effects, Location, Write, fields_within
from glsim.port.analysis.flows import Flows
from glsim.port.analysis.lifetimes import Lifetimes
from glsim.port.analysis.references import References
from glsim.port.shapes import any_item, is_call, is_place, is_pure, mentions, named, same, uncast
from glsim.port.types import MAPS, NUMBERS, SEQUENCES


class Sharing:
    """Answers whether two names may share one Python object where C++ has two objects."""

    def __init__(
        self, flows: Flows, effects: Effects, references: References, lifetimes: Lifetimes
    ) -> None:
        self._flows, self._effects = flows, effects
        self._references, self._lifetimes = references, lifetimes
        self._borrows: dict[tree.Variable, bool] = {}
        self._locals: dict[tree.Function, list[tree.Variable]] = defaultdict(list)
        for variable, function in flows.home.items():
            self._locals[function].append(variable)
        self._loops = {n.variable: n for n in flows.nodes if isinstance(n, tree.ForEach)}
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
        if may_be_new and self._lifetimes.making_has_side_effects(place.type):
            return True
        return self._references.is_pinned(place) or self._lifetimes.copying_has_side_effects(
            place.type
        )

    def borrows(self, variable: tree.Variable) -> bool:
        """Whether a by-value local can share its first value: neither changes while it is used."""
        if variable not in self._borrows:
            self._borrows[variable] = self._can_borrow(variable)
        return self._borrows[variable]

    def is_last_use(self, value: tree.Expression) -> bool:
        """Whether this is a local that owns its object, which nothing ever looks at again."""
        if isinstance(value, tree.Index):
            return self._is_last_use_of_item(value)
        variable = named(value)
        if not variable or not variable.is_local:
            return False
        loop = self._loops.get(variable)
        if variable.type.reference and not (loop and self.takes_items(loop)):
            return False
        if variable not in self._flows.home or value not in self._flows.parent:
            return False
        if self._references.is_pinned(value) or variable in self._references.boxed:
            return False
        if not variable.type.reference and self.borrows(variable):
            return False
        aliases = [a for a in self._aliases(variable) if a.type.reference or self.borrows(a)]
        names = {variable, *aliases}
        return not names & self._flows.captured and self._is_dead_after(value, variable, names)

    def takes_items(self, loop: tree.ForEach) -> bool:
        """Whether it may keep its container's items, as a filter does: they are dropped next."""
        is_exact = loop.variable.type == loop.container.type.item
        return is_exact and self._is_replaced_after(loop, loop.container, [loop.container])

    def _is_last_use_of_item(self, item: tree.Index) -> bool:
        """The same for `kept.push_back(v[i])`, in a loop that counts `i` up."""
        around = (parent for _, parent in self._flows.ancestors(item))
        loop = next((n for n in around if isinstance(n, tree.Loop | tree.ForEach)), None)
        match loop:
            case tree.Loop(step=tree.Assign(operator="+", value=tree.Literal(value=1)) as step):
                counter = step.target
            case _:
                return False
        if not named(counter) or not same(uncast(item.index), counter):
            return False
        if self._effects.may_change(self._effects.reads(counter), loop.body):
            return False
        earlier = list(takewhile(lambda node: node is not item, loop.body.walk()))
        statement = next(p for _, p in self._flows.ancestors(item) if isinstance(p, tree.Statement))
        uses = [n for n in earlier if isinstance(n, tree.Index) and same(n, item)]
        if not set(uses).isdisjoint(statement.walk()) or any(
            isinstance(node, tree.Declare)
            and (node.variable.type.reference or node.variable.type.is_object)
            for node in earlier
        ):
            return False
        return self._is_replaced_after(loop, item.base, [use.base for use in (*uses, item)])

    def _is_replaced_after(
        self, loop: tree.Statement, container: tree.Expression, uses: list[tree.Expression]
    ) -> bool:
        """Whether only these uses see the container's items before it is given others."""
        block, kind = self._flows.parent.get(loop), container.type
        if not isinstance(block, tree.Block) or kind.tag not in SEQUENCES or self._flows.catches:
            return False
        if not kind.item.is_object or not is_pure(container) or self.must_stay(any_item(container)):
            return False
        rest = block.statements[block.statements.index(loop) :]
        between = list(takewhile(lambda s: not self._replaces(s, container), rest))
        if between == rest:
            return False
        for statement in between:
            if self._effects.may_change(self._effects.reads_to_find(container), statement):
                return False
            jumps = (node for node in statement.walk() if isinstance(node, tree.Jump))
            if any(jump.keyword == "return" or statement is not loop for jump in jumps):
                return False
        places, allowed = self._effects.locations(container), {n for u in uses for n in u.walk()}
        for node in (node for statement in between for node in self._flows.reachable(statement)):
            user = self._flows.parent.get(node)
            if node in allowed or not isinstance(node, tree.Expression) or not node.type.is_object:
                continue
            if is_call(user, "vector.size") or (
                isinstance(user, tree.Member) and user.base is node
            ):
                continue
            if isinstance(user, tree.Call) and user.receiver is node:
                continue  # The method's own statements are among these.
            seen = (Write(at, node.type) for at in self._effects.locations(node))
            if kind in types.within(node.type) and any(use.reaches_any(places) for use in seen):
                return False
        return True

    def _replaces(self, statement: tree.Statement, container: tree.Expression) -> bool:
        match statement:
            case tree.Evaluate(value=tree.Assign(operator="", target=target, value=new)):
                new = new.operand if isinstance(new, tree.Cast) else new
                return same(target, container) and self._is_other_local(new, container)
            case tree.Evaluate(value=tree.LibraryCall(name="vector.clear", arguments=[cleared])):
                return same(cleared, container)
            case tree.Evaluate(value=tree.LibraryCall(name="swap", arguments=sides)):
                return any(
                    same(one, container)
                    and self._is_other_local(other, container)
                    and self.is_last_use(other)
                    for one, other in (sides, sides[::-1])
                )
        return False

    @staticmethod
    def _is_other_local(value: tree.Expression, container: tree.Expression) -> bool:
        variable = named(value)
        is_own = variable is not None and variable.is_local and not variable.type.reference
        return is_own and not same(value, container)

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
        if variable in self._loops and self.takes_items(self._loops[variable]):
            return False
        if variable.kind == "parameter" and not mentions(function.body, variable):
            return not self._lifetimes.copying_has_side_effects(kind)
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
