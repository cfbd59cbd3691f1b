"""Which functions a call can reach, and which expressions reach each variable."""

import graphlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator

from glsim.port import library, tree, types
from glsim.port.library import Changes
from glsim.port.shapes import alternatives, any_item, is_call, is_place, named, uncast
from glsim.port.types import MAPS, Tag, Type

Holder = tree.Variable | tree.Function  # a function holds its result


def until_settled(step: Callable[[], object]) -> None:
    """Repeat a step that only ever adds facts, until its measure of them stays the same."""
    measure = step()
    while (latest := step()) != measure:
        measure = latest


def type_of(holder: Holder) -> Type:
    return holder.type if isinstance(holder, tree.Variable) else holder.result


def holders_of(place: tree.Expression) -> list[Holder]:
    """The variables, or functions' results, that a place may be."""
    found: list[Holder] = []
    for side in alternatives(place):
        match side:
            case tree.Name(variable=variable) | tree.Member(variable=variable):
                found.append(variable)
            case tree.Call(function=function):
                found.append(function)
            case tree.Index(base=base) if base.type.tag is Tag.STRING:
                found += holders_of(base)
    return found


class Flows:
    """The program's call graph and data flow."""

    def __init__(self, program: tree.Program) -> None:
        self.records = [d for d in program.declarations if isinstance(d, tree.Record)]
        declared = [*program.declarations, *(m for r in self.records for m in r.members)]
        self.functions = [d for d in declared if isinstance(d, tree.Function)]
        self.sources: dict[Holder, list[tree.Expression]] = defaultdict(list)
        self.calls: dict[tree.Function, list[tree.Call | tree.Construct]] = defaultdict(list)
        self.home: dict[tree.Variable, tree.Function] = {}
        self.parent: dict[tree.Node, tree.Node] = {}
        self.nodes: list[tree.Node] = []
        self.used_as_values: list[tree.Function] = []
        self.captured: set[tree.Variable] = set()
        self._implied: dict[tuple[Type, bool], list[tree.Function]] = {}

        for variable in declared:
            if isinstance(variable, tree.Variable) and variable.initial:
                self.sources[variable].append(variable.initial)
                if variable.kind != "field":
                    self._visit(variable.initial, None)
        for function in list(self.functions):
            self._visit_function(function)
        self._families = self._find_families()
        for node in self.nodes:
            self._bind_arguments(node)
        self.catches = any(isinstance(node, tree.Try) for node in self.nodes)

    def family(self, function: tree.Function) -> list[tree.Function]:
        """A virtual method with all that it overrides or is overridden by."""
        return self._families.get(function, [function])

    def descendants(self, record: tree.Record) -> list[tree.Record]:
        """The class itself, too."""
        return [other for other in self.records if record in other.lineage]

    def targets(self, node: tree.Node) -> list[tree.Function]:
        """The program's functions that this one node may run."""
        match node:
            case tree.Call(function=function):
                return [function] if node.qualified else self.family(function)
            case tree.Construct(constructor=tree.Function() as constructor):
                return [constructor]
            case tree.Invoke(callee=callee):
                known = self.function_of(callee)
                return [known] if known else self.used_as_values
            case tree.Delete(operand=operand) if record := operand.type.item.record:
                related = {r for heir in self.descendants(record) for r in heir.lineage}
                return [f for r in related for f in r.functions("destructor")]
            case tree.LibraryCall(name="method:run" | "method:update"):
                return [function for function in self.functions if function.engine_name]
            case tree.LibraryCall(arguments=arguments) if library.record_of(node).on_range or (
                node.name in ("vector.sort", "vector.remove_if")
            ):
                return [function for given in arguments[1:] for function in self.called_as(given)]
        return []

    def called_as(self, callee: tree.Expression) -> list[tree.Function]:
        if callee.type.tag is Tag.FUNCTION:
            known = self.function_of(callee)
            return [known] if known else self.used_as_values
        lineage = callee.type.record.lineage if callee.type.record else []
        return [f for r in lineage for f in r.functions("method") if f.name == "operator()"]

    def runs(self, node: tree.Node) -> list[tree.Function]:
        """Its targets, and what C++ runs unasked: copying, destroying and comparing items."""
        kinds: list[Type] = []
        match node:
            case tree.Block(statements=statements):
                kinds = [s.variable.type for s in statements if isinstance(s, tree.Declare)]
            case tree.Declare(variable=variable) | tree.ForEach(variable=variable):
                kinds = [variable.type]
            case tree.Index(base=base, checked=False) if base.type.tag in MAPS:
                kinds = [base.type]
            case (
                tree.Call(function=function)
                | tree.Construct(constructor=tree.Function() as function)
            ):
                kinds = [function.result, *(parameter.type for parameter in function.parameters)]
                if isinstance(node, tree.Construct):
                    kinds.append(node.type)
            case tree.LibraryCall(arguments=given):
                record = library.record_of(node)
                moves = record.changes not in (Changes.NOTHING, Changes.STATE) or record.on_range
                given = [*given, *filter(None, [node.container])]
                if moves or node.name in ("min", "max", "clamp"):
                    kinds = [one.type for one in given]
            case tree.Invoke(arguments=given):
                kinds = [node.type, *(one.type for one in given)]
            case tree.Binary(left=left) if left.type.is_object:
                kinds = [left.type]
            case (
                tree.Assign() | tree.Construct() | tree.Braces() | tree.Cast(style="copy" | "parts")
            ):
                kinds = [node.type]
            case tree.New(value=value) | tree.Throw(operand=tree.Expression() as value):
                kinds = [value.type]
        fills = isinstance(node, tree.Index | tree.Construct | tree.Braces)
        fills = fills or is_call(node, "vector.resize")
        implied = (f for kind in kinds if not kind.reference for f in self._special(kind, fills))
        return [*self.targets(node), *implied]

    def _special(self, kind: Type, fills: bool) -> list[tree.Function]:
        if (kind, fills) not in self._implied:
            found: list[tree.Function | None] = []
            for part in types.within(kind, through_owners=True):
                if part.order:
                    found += self.called_as(tree.Unsupported(part.order, "its comparison"))
                if part.owner and part.item.record:
                    found += self.targets(tree.Delete(types.VOID, tree.Construct(part, [])))
                if record := part.record:
                    found += [record.copy_constructor, record.copy_assignment]
                    found += [*record.functions("destructor"), *record.comparisons.values()]
                    if fills and record is not kind.record:
                        found.append(record.default_constructor)
            self._implied[kind, fills] = list(filter(None, found))
        return self._implied[kind, fills]

    def function_of(self, value: tree.Expression) -> tree.Function | None:
        value = uncast(value)
        if (variable := named(value)) and variable.kind in ("local", "global"):
            sources = self.sources[variable]
            value = uncast(sources[0]) if len(sources) == 1 else value
        return value.function if isinstance(value, tree.FunctionValue) else None

    def reachable(self, start: tree.Node) -> list[tree.Node]:
        """Every node that running `start` may run."""
        nodes, seen = list(start.walk()), set()
        for node in nodes:
            for function in self.runs(node):
                if function not in seen and function.body:
                    seen.add(function)
                    nodes += function.body.walk()
        return nodes

    def may_throw(self, start: tree.Node) -> bool:
        """Whether an exception may pass through here on its way to a `catch`."""
        return self.catches and any(
            isinstance(node, tree.Throw)
            or (isinstance(node, tree.Index) and node.throws)
            or is_call(node, "stoi", "stol", "stoll", "stof", "stod", "string.substr")
            for node in self.reachable(start)
        )

    def is_recursive(self) -> bool:
        callees = {
            function: {target for node in function.body.walk() for target in self.targets(node)}
            for function in self.functions
            if function.body and not function.engine_name
        }
        try:
            graphlib.TopologicalSorter(callees).prepare()
        except graphlib.CycleError:
            return True
        return False

    def ancestors(self, node: tree.Node) -> Iterator[tuple[tree.Node, tree.Node]]:
        """Each node on the way up to its function's body, with that node's parent."""
        while node in self.parent:
            yield node, (node := self.parent[node])

    def origin_of(self, node: tree.Node) -> tree.Origin:
        """That of the statement which it is in."""
        around = (parent for _, parent in self.ancestors(node))
        return next((s.origin for s in around if isinstance(s, tree.Statement)), tree.Origin())

    def may_repeat(self, node: tree.Node, seen: Collection[tree.Function] = ()) -> bool:
        """Whether one update, or main(), may run it twice."""
        around = [node, *(parent for _, parent in self.ancestors(node))]
        if any(isinstance(outer, tree.Loop | tree.ForEach) for outer in around):
            return True
        function = next((f for f in self.functions if f.body is around[-1]), None)
        if function is None or function in seen or function in self.used_as_values:
            return True
        callers = self.calls[function]
        return len(callers) > 1 or any(self.may_repeat(c, {*seen, function}) for c in callers)

    def holding(self, use: tree.Expression) -> tuple[tree.Node, tree.Node]:
        """The largest object that a name leads to, and the node that works with that object."""
        held: tree.Node = use
        for inner, parent in self.ancestors(use):
            if not (
                isinstance(inner, tree.Expression) and inner.type.is_object and is_place(inner)
            ):
                return held, inner
            held = inner
            if isinstance(parent, tree.Statement):
                return held, parent
        return held, held

    def exposed_by(self, node: tree.Node) -> tree.Expression | None:
        """The place that a pointer, or an iterator that can go anywhere, is made to here."""
        match node:
            case tree.AddressOf(operand=place):
                return place
            case tree.Assign(target=tree.Conditional() as place):
                return place
            case tree.Cast(type=Type(tag=Tag.POINTER), operand=array) if array.type.is_object:
                users = (
                    user for _, user in self.ancestors(node) if not isinstance(user, tree.Binary)
                )
                is_range = isinstance(next(users, None), tree.LibraryCall)
                return None if is_range else any_item(array)
            case tree.LibraryCall(name="vector.data" | "begin", type=Type(tag=Tag.POINTER)):
                return any_item(node.arguments[0])
            case tree.LibraryCall(name="map.insert" | "set.insert", arguments=[container, *_]):
                return None if isinstance(self.parent.get(node), tree.Evaluate) else container
        return None

    def _visit_function(self, function: tree.Function) -> None:
        if function.this and function.kind != "constructor":  # constructors share their `self`
            self.home[function.this] = function
        for parameter in function.parameters:
            self.home[parameter] = function
            if parameter.initial:
                self.sources[parameter].append(parameter.initial)
                self._visit(parameter.initial, function)
        if function.body:
            self._visit(function.body, function)

    def _visit(self, node: tree.Node, function: tree.Function | None) -> None:
        self.nodes.append(node)
        match node:
            case tree.Declare(variable=variable, value=value):
                if function and variable.kind != "field":
                    self.home[variable] = function
                if value:
                    self.sources[variable].append(value)
            case tree.ForEach(variable=variable, container=container) if function:
                self.home[variable] = function
                self.sources[variable].append(any_item(container))
            case tree.Catch(variable=tree.Variable() as variable) if function:
                self.home[variable] = function
                self.sources[variable].append(tree.Unsupported(variable.type, "what was thrown"))
            case tree.Assign(target=tree.Name(variable=held) | tree.Member(variable=held)):
                if not held.type.reference:
                    self.sources[held].append(_stored_by(node))
            case tree.Jump(value=tree.Expression() as value) if function:
                self.sources[function].append(value)
            case tree.Braces(type=Type(record=tree.Record() as record), items=items):
                for field, item in zip(record.fields, items, strict=False):
                    self.sources[field].append(item)
            case tree.Name(variable=variable) if self.home.get(variable, function) is not function:
                if variable.is_local:
                    self.captured.add(variable)
            case tree.FunctionValue(function=inner, body=body):
                self.used_as_values.append(inner)
                if body:
                    self.functions.append(inner)
                    self._visit_function(inner)
                return
        for child in node.children:
            self.parent[child] = node
            self._visit(child, function)

    def _find_families(self) -> dict[tree.Function, list[tree.Function]]:
        families: dict[tree.Function, list[tree.Function]] = {}
        for function in self.functions:
            for other in function.overrides:
                mine, theirs = (families.get(f, [f]) for f in (function, other))
                merged = list(dict.fromkeys(theirs + mine))
                families.update(dict.fromkeys(merged, merged))
        return families

    def _bind_arguments(self, node: tree.Node) -> None:
        for function in self.targets(node):
            arguments: list[tree.Expression] = []
            if isinstance(node, tree.Call | tree.Construct):
                self.calls[function].append(node)
            if isinstance(node, tree.Call | tree.Construct | tree.Invoke):
                arguments = node.arguments
            elif isinstance(node, tree.LibraryCall) and node.arguments:
                container = node.container or node.arguments[0]
                kind = container.type
                item = any_item(container)
                if kind.tag in MAPS:
                    item = tree.Entry(Type(Tag.TUPLE, kind.arguments), container, item)
                total = tree.Unsupported(node.type, "the sum so far")
                arguments = [total if node.name == "accumulate" else item, item]
                if function.this:
                    self.sources[function.this] += [a for a in node.arguments if a.type.record]
            if isinstance(node, tree.Call) and node.receiver and function.this:
                self.sources[function.this].append(node.receiver)
            for parameter, argument in zip(function.parameters, arguments, strict=False):
                self.sources[parameter].append(argument)

    def is_called_at_once(self, function: tree.FunctionValue) -> bool:
        """Whether a lambda is done with when the function that made it goes on, or ends."""
        user = next((p for _, p in self.ancestors(function) if not isinstance(p, tree.Cast)), None)
        if isinstance(user, tree.Declare) and user.variable.kind == "local":
            uses = (
                n for n in self.nodes if isinstance(n, tree.Name) and n.variable is user.variable
            )
            return all(function.function in self.targets(self.parent[use]) for use in uses)
        return user is not None and function.function in self.targets(user)


def _stored_by(assignment: tree.Assign) -> tree.Expression:
    if not assignment.operator:
        return assignment.value
    kind = assignment.value.type if assignment.type.tag is not Tag.FLOAT else assignment.type
    kind = assignment.type if assignment.type.tag not in (Tag.INT, Tag.FLOAT) else kind
    result = tree.Binary(kind, assignment.operator, assignment.target, assignment.value)
    return tree.Cast(assignment.type, result)
