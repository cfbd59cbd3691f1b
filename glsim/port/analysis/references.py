"""How each reference is represented. Python can share an object, but not a number."""

from collections.abc import Iterable

from glsim.port import library, tree, types
from glsim.port.analysis.effects import Effects, Location, Write
from glsim.port.analysis.flows import Flows, Holder, holders_of, type_of
from glsim.port.shapes import alternatives, any_item, is_place, is_pure, mentions, named, uncast
from glsim.port.types import Tag


def _is_plain_reference(holder: Holder) -> bool:
    """A reference to what Python cannot change in place: a number, a string or a pointer."""
    return type_of(holder).reference and not type_of(holder).is_object


class References:
    """A reference to a number is, from the plainest to the most general:

    its value, if nothing changes it meanwhile; `returned` to the caller, which stores it;
    `mirrored` into the list that a loop runs over; `inlined`, as the place it names; or `boxed`.
    """

    def __init__(self, flows: Flows, effects: Effects) -> None:
        self._flows, self._effects = flows, effects
        self.returned: set[tree.Variable] = set()
        self.mirrored: set[tree.Variable] = set()
        self.inlined: dict[tree.Variable, tree.Expression] = {}
        self.boxed: set[Holder] = set()
        self.numbers_held: list[tree.Index] = []  # the items that a Ref is made to
        self._pinned: set[Location] = set()

        self._loops = {n.variable: n for n in flows.nodes if isinstance(n, tree.ForEach)}
        self._written = self._find_written()
        references = [holder for holder in list(flows.sources) if _is_plain_reference(holder)]
        passed_on = {
            holder
            for reference in filter(_is_plain_reference, self._written)
            for source in flows.sources[reference]
            for holder in holders_of(source)
        }
        for reference in references:
            self._choose(reference, reference in passed_on)
        for reference in filter(_is_plain_reference, self._written - set(references)):
            self._box(reference)
        for node in flows.nodes:
            if place := flows.exposed_by(node):
                self._take_address(place)
            self._pin_operands(node)
        for holder in [*flows.sources, *flows.home]:
            if isinstance(holder, tree.Variable) and holder.type.reference:
                self._pin_referents(holder)

    def is_pinned(self, place: tree.Expression) -> bool:
        """Whether something refers to this object or into it, so that it must stay where it is."""
        writes = [Write(where, place.type, True) for where in self._effects.locations(place)]
        return any(write.replaces(pinned) for write in writes for pinned in self._pinned)

    def keeps_pointer_into(self, container: tree.Expression) -> bool:
        """Whether a variable is given the address of one of its objects."""
        items = self._effects.locations(any_item(container))
        sources = self._flows.sources
        given = (s for holder in sources if holder.kind != "parameter" for s in sources[holder])
        return any(
            isinstance(pointer, tree.AddressOf) and items & self._effects.locations(pointer.operand)
            for pointer in map(uncast, given)
        )

    def holds_number_in(self, container: tree.Expression) -> bool:
        """Whether a reference or a pointer finds a number by its position in this container."""
        items = [Write(at, types.VOID) for at in self._effects.locations(any_item(container))]
        inlined = [node for place in self.inlined.values() for node in place.walk()]
        return any(
            write.reaches_any(self._effects.locations(held))
            for held in [*self.numbers_held, *inlined]
            if isinstance(held, tree.Index)
            for write in items
        )

    def _find_written(self) -> set[Holder]:
        written: set[Holder] = set()
        pending: list[tree.Expression] = []
        for node in self._flows.nodes:
            match node:
                case tree.Assign(target=place) | tree.AddressOf(operand=place):
                    pending.append(place)
                case tree.Cast(style="move", operand=place) if place.type.owner:
                    pending.append(place)
                case tree.LibraryCall():
                    pending += library.changed_by(node)
        for place in pending:
            for holder in set(holders_of(place)) - written:
                written.add(holder)
                pending += self._flows.sources[holder] if _is_plain_reference(holder) else []
        return written

    def _choose(self, reference: Holder, is_passed_on: bool) -> None:
        is_written = reference in self._written
        if isinstance(reference, tree.Function) or not reference.is_local:
            if is_written or isinstance(reference, tree.Variable):
                self._box(reference)
            return
        referents = self._effects.referents(reference)
        writes = self._effects.writes_before_use(reference, lambda w: w.reaches_any(referents))
        changes = any(not write.resizes for write in writes)
        if reference in self._loops and any(write.resizes for write in writes):
            changes = False  # it dangles, and the loop is warned of
        outlives = self._outlives(reference)
        if not is_written and not changes and not outlives:
            return
        if reference.kind == "parameter":
            if is_written and not is_passed_on and self._can_return(reference):
                self.returned.add(reference)
                return
        elif reference in self._loops:
            if not is_passed_on and self._can_mirror(reference):
                self.mirrored.add(reference)
                return
        elif self._is_assignable(source := self._flows.sources[reference][0]) and not outlives:
            finding = self._effects.reads_to_find(source)
            if not self._effects.writes_before_use(reference, lambda w: w.reaches_any(finding)):
                self.inlined[reference] = source
                return
        self._box(reference)

    @staticmethod
    def _is_assignable(place: tree.Expression) -> bool:
        """Whether it can be written again, as the left side of an assignment."""
        is_plain = isinstance(place, tree.Name | tree.Member | tree.Index | tree.Dereference)
        return is_plain and is_place(place) and is_pure(place)

    def _outlives(self, variable: tree.Variable) -> bool:
        """Whether a lambda that may be kept for later has captured it."""
        return variable in self._flows.captured and any(
            isinstance(node, tree.FunctionValue)
            and node.body
            and not self._flows.is_called_at_once(node)
            and mentions(node.body, variable)
            and self._flows.home.get(variable) is not node.function
            for node in self._flows.nodes
        )

    def _can_mirror(self, reference: tree.Variable) -> bool:
        """A mirrored write reaches the list at once, so only other writes matter."""
        body = self._loops[reference].body
        referents = self._effects.referents(reference)
        return reference not in self._flows.captured and not any(
            write.reaches_any(referents) and not write.resizes
            for node in body.walk()
            if not (isinstance(node, tree.Assign) and holders_of(node.target) == [reference])
            for write in self._effects.writes(node)
        )

    def _is_reached_otherwise(self, parameter: tree.Variable, body: tree.Block) -> bool:
        """Whether, while a reference lives, what it names is also used by another name."""
        referents = self._effects.referents(parameter)
        for node in self._flows.reachable(body):
            parent = self._flows.parent.get(node)
            if isinstance(parent, tree.Member | tree.Index) and parent.base is node:
                continue
            is_use = isinstance(node, tree.Name | tree.Member | tree.Index | tree.Dereference)
            if is_use and isinstance(node, tree.Expression) and named(node) is not parameter:
                uses = (Write(place, node.type) for place in self._effects.locations(node))
                if any(use.reaches_any(referents) for use in uses):
                    return True
        return False

    def _can_return(self, parameter: tree.Variable) -> bool:
        function = self._flows.home[parameter]
        is_plain = function.kind in ("function", "method", "static") and not function.virtual
        if not is_plain or function.result.tag is not Tag.VOID or not function.body:
            return False
        if function in self._flows.used_as_values or parameter in self._flows.captured:
            return False
        if any(isinstance(n, tree.AddressOf) and named(n.operand) for n in function.body.walk()):
            return False
        calls = self._flows.calls[function]
        if not all(isinstance(self._flows.parent.get(call), tree.Evaluate) for call in calls):
            return False
        for source in self._flows.sources[parameter]:
            moves = self._effects.may_change(self._effects.reads_to_find(source), function.body)
            if moves or not self._is_assignable(source) or source not in self._flows.parent:
                return False
        is_seen = self._is_reached_otherwise(parameter, function.body)
        return not is_seen and not self._flows.may_throw(function.body)

    def _box(self, holder: Holder) -> None:
        if holder in self.boxed:
            return
        if isinstance(holder, tree.Variable) and holder in self.inlined:
            self._take_address(self.inlined[holder])
            return
        self.boxed.add(holder)
        if isinstance(holder, tree.Variable):
            self.returned.discard(holder)
            self.mirrored.discard(holder)
        for source in self._flows.sources[holder] if _is_plain_reference(holder) else ():
            self._take_address(source)
        for relative in self._counterparts(holder):
            self._box(relative)

    def _counterparts(self, holder: Holder) -> list[Holder]:
        """The same result or reference parameter in the rest of a virtual method's family."""
        if isinstance(holder, tree.Function):
            return list(self._flows.family(holder))
        function = self._flows.home.get(holder)
        if not function or holder not in function.parameters or not holder.type.reference:
            return []
        index = function.parameters.index(holder)
        return [relative.parameters[index] for relative in self._flows.family(function)]

    def _take_address(self, place: tree.Expression) -> None:
        for side in alternatives(place):
            # A Ref to a number in an object holds that object.
            if isinstance(side, tree.Member) and not side.type.is_object and is_place(side.base):
                self._pin(self._effects.locations(side.base))
            elif side.type.is_object or isinstance(side, tree.Member | tree.Index):
                self._pin(self._effects.locations(side))
            if side.type.is_object:
                continue
            if isinstance(side, tree.Index):
                self.numbers_held.append(side)
                continue
            for holder in holders_of(side):
                is_own = isinstance(holder, tree.Variable) and (
                    holder.is_local or holder.kind in ("global", "persistent")
                )
                if _is_plain_reference(holder) or (is_own and not type_of(holder).const):
                    self._box(holder)

    def _pin(self, locations: Iterable[Location]) -> None:
        for variable, path in locations:
            self._pinned.add((variable, path))
            is_new = variable.name == "self" and variable not in self._flows.home
            if is_new and (record := variable.type.record):
                # A constructor gave its `this` away, which it may do for any object of the class.
                self._pinned |= {(field, ()) for field in record.all_fields}

    def _pin_referents(self, reference: tree.Variable) -> None:
        if not reference.type.is_object:
            return
        referents = self._effects.referents(reference)
        if not reference.is_local or self._outlives(reference):
            self._pin(referents)
            return
        for write in self._effects.writes_before_use(
            reference, lambda write: any(map(write.replaces, referents))
        ):
            self._pinned |= set(filter(write.replaces, referents))

    def _pin_operands(self, node: tree.Node) -> None:
        """An object that a call or a loop holds while the rest of it is worked out."""
        if not isinstance(node, tree.Call | tree.Construct | tree.Invoke | tree.ForEach):
            return
        for position, held in enumerate(node.children[:-1]):
            if isinstance(held, tree.Expression) and held.type.is_object and is_place(held):
                places = self._effects.locations(held)
                for later in node.children[position + 1 :]:
                    for write in self._effects.writes_within(later):
                        self._pinned |= set(filter(write.replaces, places))
