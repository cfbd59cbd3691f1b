"""Calls of the program's own functions, methods and constructors."""

from glsim.port import text, tree
from glsim.port.shapes import is_fixed, is_place, named, uncast, variables_in
from glsim.port.text import Code
from glsim.port.translation import classes, expressions, values, variables
from glsim.port.translation.context import Context, Untranslatable
from glsim.port.translation.names import SPECIAL_METHODS
from glsim.port.types import Type


def value_of(cx: Context, node: tree.Call | tree.Invoke) -> Code:
    if isinstance(node, tree.Invoke):
        return _invoke(cx, node)
    code = invocation(cx, node)
    return Code(f"{code.atom}.value") if node.function in cx.facts.references.boxed else code


def perform(cx: Context, node: tree.Call) -> None:
    """A call as a statement, which stores what comes back for its reference parameters."""
    pairs = zip(node.function.parameters, node.arguments, strict=False)
    results = [argument for p, argument in pairs if p in cx.facts.references.returned]
    if not results:
        needs_ending = cx.facts.lifetimes.needs_destroying(node.function.result)
        code = expressions.value(cx, node) if needs_ending else invocation(cx, node)
        if not needs_ending:
            cx.emit(code.text)
        return
    code = invocation(cx, node)
    if len(results) == 1:
        variables.write(cx, results[0], code)
    elif all(variables.is_simple_target(cx, result) for result in results):
        cx.emit(f"{', '.join(variables.target(cx, result) for result in results)} = {code}")
    else:
        whole = cx.temporary("results", code)
        for index, result in enumerate(results):
            variables.write(cx, result, Code(f"{whole}[{index}]"))


def invocation(cx: Context, node: tree.Call) -> Code:
    function, name = node.function, cx.names[node.function]
    if not any(target.body for target in cx.facts.flows.targets(node)) and not function.virtual:
        raise Untranslatable(f"a call of {function.name}(), which no file of the project defines")
    receiver = expressions.value(cx, node.receiver) if node.receiver else None
    given = arguments(cx, function, node.arguments)
    if function.owner is None:
        return text.call(name, *filter(None, [receiver]), *given)
    if receiver is None or node.receiver is None:
        return text.call(f"{cx.names[function.owner]}.{name}", *given)
    if through := _fixed_class(cx, node, node.receiver):
        if (
            cx.frame.function
            and named(uncast(node.receiver)) is cx.frame.function.this
            and _is_next_in_mro(cx, through, function)
        ):
            return text.call(f"super().{name}", *given)
        return text.call(f"{cx.names[through]}.{name}", receiver, *given)
    if name in SPECIAL_METHODS:
        return text.binary(receiver, SPECIAL_METHODS[name], given[0])
    return text.call(receiver.atom if name == "__call__" else f"{receiver.atom}.{name}", *given)


def _fixed_class(cx: Context, node: tree.Call, receiver: tree.Expression) -> tree.Record | None:
    """The class to call through, where Python's own look-up would find another method."""
    function, inner = node.function, uncast(receiver)
    variable = inner.variable if isinstance(inner, tree.Name | tree.Member) else None
    is_exact = variable is not None and not variable.type.reference
    if isinstance(inner, tree.Dereference):
        record = uncast(inner.operand).type.item.record
    else:
        record = inner.type.record
    if record is None or function.owner not in record.lineage:
        record = function.owner
    caller = cx.frame.function
    # While an object is being built or destroyed, it is not yet, or no longer, of a derived class.
    is_partial = bool(
        caller and caller.kind in ("constructor", "destructor") and named(inner) is caller.this
    )
    if function.virtual and not node.qualified and not is_partial:
        return None
    return function.owner if record and cx.names.is_hidden(function, record, is_exact) else None


def has_one_line_of_descent(cx: Context, record: tree.Record) -> bool:
    """Whether super() in this class always means its one base."""
    relatives = {r for heir in cx.facts.flows.descendants(record) for r in heir.lineage}
    return all(len(relative.bases) <= 1 for relative in relatives)


def _is_next_in_mro(cx: Context, base: tree.Record, function: tree.Function) -> bool:
    caller = cx.frame.function
    own = caller.owner if caller and caller.kind != "lambda" else None
    if own is None or base not in own.lineage[:-1] or not has_one_line_of_descent(cx, own):
        return False
    return not cx.names.is_hidden(function, own.bases[0], exact=True)


def caller_copies(cx: Context, kind: Type) -> bool:
    """A function copies its own by-value parameters, unless the program could tell."""
    has_heirs = kind.record is not None and len(cx.facts.flows.descendants(kind.record)) > 1
    return not kind.is_object or has_heirs or cx.facts.lifetimes.copying_has_side_effects(kind)


def keeps_default(cx: Context, function: tree.Function, parameter: tree.Variable) -> bool:
    """Whether a default can be Python's, which is evaluated once and follows the object's class."""
    later = function.parameters[function.parameters.index(parameter) :]
    used = [variable for p in later for variable in variables_in(p.initial)]
    if function.virtual or not classes.can_be_read_in_body(cx, function.owner, used):
        return False
    return all(
        p.initial and is_fixed(p.initial) and p not in cx.facts.references.boxed for p in later
    )


def arguments(cx: Context, function: tree.Function, given: list[tree.Expression]) -> list[Code]:
    codes = []
    for index, parameter in enumerate(function.parameters):
        argument = given[index] if index < len(given) else parameter.initial
        if argument is None or (index >= len(given) and keeps_default(cx, function, parameter)):
            break
        codes.append(bind(cx, parameter, argument))
    return codes


def bind(cx: Context, parameter: tree.Variable, argument: tree.Expression) -> Code:
    kind = parameter.type
    if kind.reference and parameter in cx.facts.references.boxed:
        return variables.reference_to(cx, argument)
    is_moved = isinstance(argument, tree.Cast) and argument.style == "move"
    if not kind.reference and (is_moved or caller_copies(cx, kind)):
        return values.owned(cx, argument, kind)
    return expressions.value(cx, argument)


def _invoke(cx: Context, node: tree.Invoke) -> Code:
    callee = expressions.value(cx, node.callee).atom
    if function := cx.facts.flows.function_of(node.callee):
        return text.call(callee, *arguments(cx, function, node.arguments))
    for candidate in cx.facts.flows.used_as_values:
        if any(p.type.reference and p in cx.facts.references.boxed for p in candidate.parameters):
            raise Untranslatable("an indirect call that may pass a number by reference")
    return text.call(callee, *(_indirect_argument(cx, argument) for argument in node.arguments))


def _indirect_argument(cx: Context, argument: tree.Expression) -> Code:
    kinds = (p.type for f in cx.facts.flows.used_as_values for p in f.parameters)
    by_value = any(kind == argument.type and not kind.reference for kind in kinds)
    if (
        by_value
        and is_place(argument)
        and argument.type.is_object
        and caller_copies(cx, argument.type)
    ):
        raise Untranslatable("an indirect call that may copy an object of this class")
    return expressions.value(cx, argument)


def construction(cx: Context, node: tree.Construct) -> Code:
    record, constructor = node.type.record, node.constructor
    assert record is not None
    name = cx.names[record]
    if record.engine:
        return text.call(name, *(expressions.value(cx, argument) for argument in node.arguments))
    constructor = constructor or record.default_constructor
    if constructor is None:
        raise Untranslatable(f"making a {record.name} with no arguments, which it does not allow")
    if constructor.body is None:
        raise Untranslatable(f"a constructor of {record.name} that no file of the project defines")
    method = cx.names[constructor]
    given = arguments(cx, constructor, node.arguments)
    return text.call(name if method == "__init__" else f"{name}.{method}", *given)
