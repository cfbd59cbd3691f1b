"""Finds where a field is read before anything can have given it a value.

C++ reads whatever the memory held, which the program may have come to rely on. The port reads 0.
"""

from glsim.port import tree, types
from glsim.port.analysis.effects import Effects
from glsim.port.analysis.flows import Flows, type_of
from glsim.port.shapes import is_call, named, uncast


def warnings(
    program: tree.Program, flows: Flows, effects: Effects
) -> list[tuple[tree.Origin, str]]:
    fields = _fields_left_unset(flows)
    if not fields:
        return []
    whole = _Walk(flows, effects, fields, only_of_self=False)
    for variable in program.declarations:
        if isinstance(variable, tree.Variable) and variable.initial:
            whole.visit(variable.initial)
    whole.enter(program.main)
    found = whole.found
    for record in flows.records:  # An earlier object's values say nothing about a new one's.
        for constructor in record.functions("constructor"):
            walk = _Walk(flows, effects, fields & set(record.fields), only_of_self=True)
            if flows.calls[constructor]:
                walk.enter(constructor)
            found = walk.found | found
    return [
        (
            flows.origin_of(read),
            f"'{field.name}' is read before it has a value, which is undefined in C++."
            " The port reads zero. Give it a value first",
        )
        for field, read in found.items()
    ]


def _fields_left_unset(flows: Flows) -> set[tree.Variable]:
    """A global starts as zeros, and so does `Ball()` if Ball has no constructor of its own."""
    records: set[tree.Record] = set()
    for made in flows.nodes:
        if not isinstance(made, tree.Construct) or not made.constructor:
            continue
        user = flows.parent.get(made)
        is_zeroed = user is None or (
            isinstance(user, tree.Declare) and user.variable.kind == "persistent"
        )
        is_part = isinstance(user, tree.ConstructBase) or (
            isinstance(user, tree.Declare) and user.variable.kind == "field"
        )
        if not is_zeroed and not is_part and (made.is_bare or not made.constructor.is_implicit):
            records |= {part.record for part in types.within(made.type) if part.record}
    plain = (*types.NUMBERS, types.Tag.POINTER)
    fields = (field for record in records for field in record.fields)
    return {field for field in fields if field.type.tag in plain and not field.type.owner}


class _Walk:
    """Goes through the program in the order that it runs, into each function once."""

    def __init__(
        self, flows: Flows, effects: Effects, fields: set[tree.Variable], only_of_self: bool
    ) -> None:
        self._flows, self._effects, self._only_of_self = flows, effects, only_of_self
        self._unmade = set(fields)  # No object that has them is made yet.
        self._unset = set(fields if only_of_self else ())
        self._entered: set[tree.Function] = set()
        self._loops: list[tree.Node] = []
        self._bound = {
            source
            for holder, sources in flows.sources.items()
            if type_of(holder).reference and not type_of(holder).const
            for source in sources
        }
        self.found: dict[tree.Variable, tree.Node] = {}

    def enter(self, function: tree.Function) -> None:
        if function.body and function not in self._entered:
            self._entered.add(function)
            self.visit(function.body)

    def visit(self, node: tree.Node) -> None:
        if isinstance(node, tree.FunctionValue):
            return
        repeats = isinstance(node, tree.Loop | tree.ForEach) or is_call(node, "method:run")
        is_shortcut = isinstance(node, tree.Binary) and node.operator in ("&&", "||")
        for child in node.children:
            self.visit(child)
            if repeats and node not in self._loops and not is_call(node, "method:run"):
                self._loops.append(node)
            if is_shortcut or isinstance(node, tree.If | tree.Conditional | tree.Switch):
                for loop in self._loops[:1]:  # The branch may be taken only in a later turn.
                    self._allow_writes(loop)
        if repeats and node not in self._loops:
            self._loops.append(node)
        for function in self._flows.runs(node):
            if function in self._entered and function.body:
                self._allow_writes(function.body)
            self.enter(function)
        if repeats:
            self._loops.remove(node)
        self._note(node)

    def _allow_writes(self, code: tree.Node) -> None:
        if self._unset:
            self._unset -= {write.location[0] for write in self._effects.writes_within(code)}

    def _note(self, node: tree.Node) -> None:
        match node:
            case tree.Member(variable=field) if field in self._unset:
                if self._is_read(node):
                    self.found.setdefault(field, node)
                self._unset.discard(field)
            case tree.Declare(variable=field, value=value):
                if field.has_initializer or value is not field.initial:
                    self._unset.discard(field)
                elif field in self._unmade:
                    self._unset.add(field)
                self._unmade.discard(field)
            case tree.Braces(type=kind):
                for part in types.within(kind):
                    self._unset -= set(part.record.fields if part.record else ())

    def _is_read(self, place: tree.Member) -> bool:
        user, owner = self._flows.parent.get(place), named(uncast(place.base))
        if self._only_of_self and not (owner and owner.name == "self"):
            return False
        if isinstance(user, tree.Assign) and user.target is place:
            return bool(user.operator)
        is_filled = is_call(user, "stream.read", "stream.get_char", "swap")
        return not (is_filled or isinstance(user, tree.AddressOf) or place in self._bound)
