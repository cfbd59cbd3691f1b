"""Functions, methods and lambdas."""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from glsim.port import text, tree
from glsim.port.shapes import constant, ends_in_jump, mentions, variables_in
from glsim.port.text import Code, Line
from glsim.port.translation import (
    annotations,
    calls,
    classes,
    exceptions,
    expressions,
    lifetimes,
    values,
)
from glsim.port.translation.context import Context, Frame, Scope, Untranslatable


def with_own_frame(cx: Context, function: tree.Function | None, write: Callable[[], None]) -> None:
    """Write twice: a draft shows which globals are used, so that no local hides one."""
    outer = cx.frame
    cx.frame, cx.is_draft = Frame(function), True
    with cx.collecting() as draft:
        write()
    cx.frame, cx.is_draft = Frame(function, reserved=names_in(draft)), False
    write()
    cx.frame = outer


def names_in(lines: list[Line]) -> set[str]:
    nodes = ast.walk(ast.parse(text.render(lines)))
    return {node.id for node in nodes if isinstance(node, ast.Name)} - {"_"}


def define(
    cx: Context, function: tree.Function, name: str, cleanup: list[tree.Expression] | None = None
) -> None:
    """`cleanup` is what to destroy when it ends, besides its own variables."""
    with_own_frame(cx, function, lambda: _define(cx, function, name, [], cleanup or []))


def _define(
    cx: Context,
    function: tree.Function,
    name: str,
    extra_parameters: list[str],
    cleanup: list[tree.Expression],
) -> None:
    cx.frame.scopes[0].to_destroy += cleanup
    if classes.takes_is_base(cx, function):
        cx.frame.scopes[0].names.add("is_base")
        extra_parameters = ["*", "is_base: bool = False"]
    if function.this:
        cx.locals[function.this] = "self"
        cx.frame.scopes[0].names.add("self")
    with cx.collecting() as body:
        header = [_parameter(cx, function, parameter) for parameter in function.parameters]
        if function.builds_this and function.this:
            cx.emit(f"self = {values.default(cx, function.this.type)}")
        _write_body(cx, function)
    if function.this and not function.builds_this:
        header.insert(0, "self")
    for keyword, names in (
        ("nonlocal", cx.frame.rebound_outer),
        ("global", cx.frame.rebound_globals),
    ):
        body[:0] = [Line(f"{keyword} {', '.join(sorted(names))}")] if names else []
    signature = ", ".join(header + extra_parameters)
    cx.emit(
        f"def {name}({signature}) -> {_result_annotation(cx, function)}:", body, function.remark
    )


def _parameter(cx: Context, function: tree.Function, parameter: tree.Variable) -> str:
    """Its part of the header; what it needs on entry is written."""
    name, kind = cx.declare(parameter), parameter.type
    declaration = f"{name}: {annotations.of(cx, parameter)}"
    if parameter.initial and calls.keeps_default(cx, function, parameter):
        cx.class_body = function.owner
        with cx.guarded(function.origin):
            declaration += f" = {expressions.value(cx, parameter.initial)}"
        cx.class_body = None
    if kind.reference or not function.body:
        return declaration
    if parameter in cx.facts.references.boxed:
        cx.emit(f"{name} = Ref({name})")
    elif not calls.caller_copies(cx, kind) and not cx.facts.sharing.borrows(parameter):
        with cx.guarded(function.origin):
            cx.emit(f"{name} = {values.copy_of(cx, Code(name), kind)}")
    if cx.facts.lifetimes.needs_destroying(kind):
        cx.frame.scopes[0].to_destroy.append(tree.Name(kind, parameter))
    return declaration


def _write_body(cx: Context, function: tree.Function) -> None:
    if function.body is None:
        cx.emit("raise NotImplementedError")
        return
    outermost = cx.frame.scopes[0]
    if function.kind == "constructor" and function.owner:
        made = function.owner.part_types
        if any(map(cx.facts.lifetimes.needs_destroying, made)):
            with cx.guarded(function.origin):
                exceptions.check_unwinding(cx, function.body, "the part that is made already")
    exceptions.write_guarded(cx, function.body.statements)
    if not ends_in_jump(function.body.statements):
        lifetimes.leave(cx, [outermost])
        if result := implied_result(cx, function):
            cx.emit(f"return {result}")
    last = next((line for line in reversed(cx.lines) if line.code), None)
    if last and last.code == "return":
        last.code = ""


def implied_result(cx: Context, function: tree.Function) -> str:
    """What a void function returns: the reference parameters that it changed."""
    if function.builds_this:
        return "self"
    returned = [p for p in function.parameters if p in cx.facts.references.returned]
    return ", ".join(cx.locals[parameter] for parameter in returned)


def ignores_result(cx: Context, function: tree.Function) -> bool:
    """A main() that only ever returns 0 has no need of it."""
    results = cx.facts.flows.sources[function]
    return function is cx.program.main and all(constant(result) == 0 for result in results)


def _result_annotation(cx: Context, function: tree.Function) -> str:
    returned = [p for p in function.parameters if p in cx.facts.references.returned]
    kinds = [annotations.of(cx, parameter) for parameter in returned]
    if function.builds_this and function.this:
        return annotations.of_type(cx, function.this.type)
    if kinds:
        return kinds[0] if len(kinds) == 1 else f"tuple[{', '.join(kinds)}]"
    return "None" if ignores_result(cx, function) else annotations.of(cx, function)


@contextmanager
def _nested(cx: Context, function: tree.Function) -> Iterator[None]:
    outer = cx.frame
    cx.frame = Frame(function, outer.reserved, outer_names=cx.visible_names() - outer.reserved)
    try:
        yield
    finally:
        cx.frame = outer


def _captures(cx: Context, node: tree.FunctionValue) -> list[str]:
    """A variable that is captured by value is a parameter whose default holds the copy."""
    facts, captures = cx.facts, []
    for variable in node.copied:
        code = expressions.value(cx, tree.Name(variable.type.value, variable))
        if variable in facts.references.inlined:
            raise Untranslatable(f"capturing '{variable.name}' by value while it is referred to")
        code = values.copy_of(cx, code, variable.type)
        code = text.call("Ref", code) if variable in facts.references.boxed else code
        captures.append(f"{cx.locals[variable]}={code}")
    if node.body and not facts.flows.is_called_at_once(node):
        # A loop binds its references anew, and Python's closure would see only the last.
        for variable in dict.fromkeys(variables_in(node)):
            is_outer = variable in cx.locals and facts.flows.home.get(variable) is cx.frame.function
            is_rebound = variable.kind == "local" and variable.type.reference
            if is_outer and is_rebound and variable not in node.copied:
                captures.append(f"{cx.locals[variable]}={cx.locals[variable]}")
    return captures


def define_lambda(cx: Context, node: tree.FunctionValue, name: str) -> None:
    captures = _captures(cx, node)
    with _nested(cx, node.function):
        _define(cx, node.function, name, captures, [])
    cx.lines[-1].gap = 1
    cx.lines.append(Line())


def as_value(cx: Context, node: tree.FunctionValue) -> Code:
    function = node.function
    if node.body is None:
        owner = f"{cx.names[function.owner]}." if function.owner else ""
        return Code(owner + cx.names[function])
    with cx.scope():
        names = [cx.new_name(parameter.name) for parameter in function.parameters]
        if result := inlined(cx, node, names, expressions.value):
            head = " ".join(["lambda", ", ".join(names + _captures(cx, node))]).strip()
            return Code(f"{head}: {result}", text.Precedence.LAMBDA)
    name = cx.new_name("action")
    define_lambda(cx, node, name)
    return Code(name)


def inlined(
    cx: Context,
    node: tree.FunctionValue,
    names: list[str],
    translate: Callable[[Context, tree.Expression], Code],
) -> Code | None:
    """A lambda that only returns one expression, as that expression over these names."""
    match node.body.statements if node.body else None:
        case [tree.Jump(value=tree.Expression() as result, comments=[], remark="")]:
            pass
        case _:
            return None
    facts, parameters = cx.facts, node.function.parameters
    for parameter in parameters:
        kind = parameter.type
        is_copy = kind.is_object and not kind.reference and mentions(result, parameter)
        if parameter in facts.references.boxed or (
            is_copy and not facts.sharing.borrows(parameter)
        ):
            return None
        if parameter.initial:
            return None
    if result.type.is_object:
        return None
    cx.locals.update(zip(parameters, names, strict=False))
    with cx.collecting() as needed, cx.scope(Scope()):
        code = cx.finished(result, lambda: translate(cx, result))
    return None if needed else code


def destroy_at_exit(cx: Context, variable: tree.Variable) -> None:
    """For a global or a static, whose destructor runs when the program ends."""
    if not cx.facts.lifetimes.needs_destroying(variable.type):
        return
    outer, cx.frame = cx.frame, Frame(None, cx.frame.reserved)
    with cx.collecting() as body:
        lifetimes.destroy(cx, tree.Name(variable.type, variable))
    body[:0] = [Line(f"global {name}") for name in cx.frame.rebound_globals]
    cx.frame = outer
    cx.lines.append(Line("@atexit.register", gap=1))
    cx.emit(f"def {cx.names.new_global(f'destroy_{cx.names[variable]}')}() -> None:", body)
    cx.lines.append(Line())
