"""Which functions a call can reach, and which expressions reach each variable."""

from collections import defaultdict
from collections.abc import Callable

from glsim.port import tree, types
from glsim.port.shapes import named, uncast
from glsim.port.types import Tag, Type

Holder = tree.Variable | tree.Function  # a function holds its result


def until_settled(step: Callable[[], object]) -> None:
    """Repeat a step that only ever adds facts, until its measure of them stays the same."""
    measure = step()
    while (latest := step()) != measure:
        measure = latest


class Flows:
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
            case tree.LibraryCall(arguments=arguments):
                given = [argument for argument in arguments if argument.type.tag is Tag.FUNCTION]
                return list(filter(None, map(self.function_of, given)))
        return []

    def function_of(self, value: tree.Expression) -> tree.Function | None:
        value = uncast(value)
        if (variable := named(value)) and len(self.sources[variable]) == 1 and variable.is_local:
            value = uncast(self.sources[variable][0])
        return value.function if isinstance(value, tree.FunctionValue) else None

    def reachable(self, start: tree.Node) -> list[tree.Node]:
        """Every node that running `start` may run."""
        nodes, seen = list(start.walk()), set()
        for node in nodes:
            for function in self.targets(node):
                if function not in seen and function.body:
                    seen.add(function)
                    nodes += function.body.walk()
        return nodes

    def _visit_function(self, function: tree.Function) -> None:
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
                self.sources[variable].append(_any_item(container))
            case tree.Assign(target=tree.Name(variable=held) | tree.Member(variable=held)):
                if not held.type.reference:
                    self.sources[held].append(_stored_by(node))
            case tree.Jump(value=tree.Expression() as value) if function:
                self.sources[function].append(value)
            case tree.Braces(type=Type(record=tree.Record() as record), items=items):
                for field, item in zip(record.fields, items, strict=False):
                    self.sources[field].append(item)
            case tree.Name(variable=variable) if self.home.get(variable, function) is not function:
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
                arguments = [_any_item(node.container or node.arguments[0])] * 2
            if isinstance(node, tree.Call) and node.receiver and function.this:
                self.sources[function.this].append(node.receiver)
            for parameter, argument in zip(function.parameters, arguments, strict=False):
                self.sources[parameter].append(argument)


def _any_item(container: tree.Expression) -> tree.Expression:
    return tree.Index(container.type.item, container, tree.Literal(types.INT, 0))


def _stored_by(assignment: tree.Assign) -> tree.Expression:
    if not assignment.operator:
        return assignment.value
    kind = assignment.value.type if assignment.type.tag is not Tag.FLOAT else assignment.type
    kind = assignment.type if assignment.type.tag not in (Tag.INT, Tag.FLOAT) else kind
    result = tree.Binary(kind, assignment.operator, assignment.target, assignment.value)
    return tree.Cast(assignment.type, result)
