"""How each reference and pointer is represented. Python can share an object, but not a number."""

from glsim.port import tree
from glsim.port.analysis.effects import Effects, Location, Write, is_pure
from glsim.port.analysis.flows import Flows, Holder, until_settled
from glsim.port.shapes import is_place, named, uncast
from glsim.port.types import Tag, Type


def _type_of(holder: Holder) -> Type:
    return holder.type if isinstance(holder, tree.Variable) else holder.result


def _is_plain_reference(holder: Holder) -> bool:
    """A reference to what Python cannot change in place: a number, a string or a pointer."""
    return _type_of(holder).reference and not _type_of(holder).is_object


def _holder(place: tree.Expression) -> Holder | None:
    match place:
        case tree.Name(variable=variable) | tree.Member(variable=variable):
            return variable
        case tree.Call(function=function):
            return function
        case tree.Index(base=base) if base.type.tag is Tag.STRING:
            return _holder(base)
    return None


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
        self._pinned: set[Location] = set()
        self._arrays: set[Holder] = set()
        self._singles: set[Holder] = set()

        self._written = self._find_written()
        references = [holder for holder in list(flows.sources) if _is_plain_reference(holder)]
        passed_on = {_holder(source) for r in self._written for source in flows.sources[r]
                     if _is_plain_reference(r)}  # fmt: skip
        for reference in references:
            self._choose(reference, reference in passed_on)
        for reference in self._written - set(references):
            self._box(reference) if _is_plain_reference(reference) else None
        for node in flows.nodes:
            if isinstance(node, tree.AddressOf):
                self._take_address(node.operand)
        self._pin_stale_objects()
        until_settled(self._follow_pointers)

    def is_pinned(self, place: tree.Expression) -> bool:
        """Whether something refers to this object, so that assigning must not replace it."""
        writes = [Write(where, place.type, True) for where in self._effects.locations(place)]
        return any(self._replaces(write, pinned) for write in writes for pinned in self._pinned)

    def is_array(self, pointer: tree.Expression) -> bool:
        """Whether a pointer may be to several items, and so is a list."""
        return self._points(pointer, self._arrays, several=True)

    def is_single(self, pointer: tree.Expression) -> bool:
        return self._points(pointer, self._singles, several=False)

    def _find_written(self) -> set[Holder]:
        written: set[Holder] = set()
        pending: list[tree.Expression] = []
        for node in self._flows.nodes:
            match node:
                case tree.Assign(target=place) | tree.AddressOf(operand=place):
                    pending.append(place)
                case tree.Cast(style="move", operand=place) if place.type.owner:
                    pending.append(place)
                case tree.LibraryCall(changes=changes):
                    pending += changes
        while pending:
            holder = _holder(pending.pop())
            if holder and holder not in written:
                written.add(holder)
                pending += self._flows.sources[holder] if _is_plain_reference(holder) else []
        return written

    def _choose(self, reference: Holder, is_passed_on: bool) -> None:
        is_written = reference in self._written
        if isinstance(reference, tree.Function) or not reference.is_local:
            if is_written or isinstance(reference, tree.Variable):
                self._box(reference)
            return
        referents = self._effects.referents[reference]
        if not is_written and not self._changes_under(reference, referents):
            return
        source = self._flows.sources[reference][0]
        if reference.kind == "parameter":
            if is_written and not is_passed_on and self._can_return(reference):
                self.returned.add(reference)
                return
        elif source not in self._flows.parent:  # a range-for's variable
            if not is_passed_on and not self._is_reached_otherwise(reference):
                self.mirrored.add(reference)
                return
        elif (
            is_pure(source)
            and is_place(source)
            and not self._changes_under(reference, self._effects.reads_to_find(source))
        ):
            self.inlined[reference] = source
            return
        self._box(reference)

    def _changes_under(self, reference: tree.Variable, locations: set[Location]) -> bool:
        def matters(write: Write) -> bool:
            # What moves a container's items leaves a reference to one of them dangling.
            is_assignment = write.rebinds or write.location[1][-1:] != ("*",)
            return is_assignment and any(write.reaches(location) for location in locations)

        return bool(locations and self._effects.writes_before_use(reference, matters))

    def _is_reached_otherwise(self, reference: tree.Variable) -> bool:
        """Whether, while a reference lives, what it names is also used by another name."""
        loops = (n for n in self._flows.nodes if isinstance(n, tree.ForEach))
        loop = next((loop for loop in loops if loop.variable is reference), None)
        scope = loop.body if loop else self._flows.home[reference].body
        referents = self._effects.referents[reference]
        for node in self._flows.reachable(scope) if scope else []:
            if not isinstance(node, tree.Expression) or named(node) is reference:
                continue
            parent = self._flows.parent.get(node)
            if isinstance(parent, tree.Member | tree.Index) and parent.base is node:
                continue
            if loop:  # a mirrored write reaches the list at once, so only other writes matter
                is_other = isinstance(node, tree.Assign) and named(node.target) is not reference
                places = self._effects.locations(node) if is_other else set()
            elif isinstance(node, tree.Name | tree.Member | tree.Index | tree.Dereference):
                places = self._effects.locations(node)
            else:
                continue
            uses = (Write(place, node.type, False) for place in places)
            if any(use.reaches(referent) for use in uses for referent in referents):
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
            if moves or not is_pure(source) or not is_place(source):
                return False
        return not self._is_reached_otherwise(parameter)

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
        if place.type.is_object:
            self._pinned |= self._effects.locations(place)
            return
        if isinstance(place, tree.Member | tree.Index) and place.base.type.is_object:
            # A Ref holds the object that the number is in.
            self._pinned |= self._effects.locations(place)
        holder = _holder(place) if not isinstance(place, tree.Index) else None
        if holder is None:
            return
        if _is_plain_reference(holder) or (
            isinstance(holder, tree.Variable)
            and not holder.type.const
            and (holder.is_local or holder.kind in ("global", "persistent"))
        ):
            self._box(holder)

    def _pin_stale_objects(self) -> None:
        for holder in list(self._flows.sources):
            if not isinstance(holder, tree.Variable):
                continue
            if not (holder.type.reference and holder.type.is_object):
                continue
            referents = self._effects.referents[holder]
            if not holder.is_local:
                self._pinned |= referents
                continue

            def replaces(write: Write, referents: set[Location] = referents) -> bool:
                return write.rebinds and any(self._replaces(write, place) for place in referents)

            for write in self._effects.writes_before_use(holder, replaces):
                self._pinned |= {place for place in referents if self._replaces(write, place)}

    @staticmethod
    def _replaces(write: Write, location: Location) -> bool:
        is_part = write.location[0] is location[0] and len(write.location[1]) > len(location[1])
        return write.type.is_object and not is_part and write.reaches(location)

    def _follow_pointers(self) -> int:
        for holder, sources in list(self._flows.sources.items()):
            if _type_of(holder).tag is Tag.POINTER:
                if any(map(self.is_array, sources)):
                    self._arrays.add(holder)
                if any(map(self.is_single, sources)):
                    self._singles.add(holder)
        return len(self._arrays) + len(self._singles)

    def _points(self, pointer: tree.Expression, known: set[Holder], several: bool) -> bool:
        match pointer := uncast(pointer):
            case tree.New(count=count):
                return (count is not None) == several
            case tree.AddressOf():
                return not several
            case tree.Conditional(then=then, otherwise=otherwise):
                return any(self._points(side, known, several) for side in (then, otherwise))
            case tree.LibraryCall(name="vector.data"):
                return several
        return several if pointer.type.tag is Tag.ARRAY else _holder(pointer) in known
