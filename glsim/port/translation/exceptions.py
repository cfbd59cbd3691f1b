"""`throw`, `try` and `catch`, and the destructors that an exception runs on its way."""

from glsim.port import text, tree
from glsim.port.shapes import mentions
from glsim.port.text import Code
from glsim.port.translation import expressions, lifetimes, statements, values
from glsim.port.translation.context import Context, Python, Scope, Untranslatable
from glsim.port.types import NUMBERS, Tag, Type


def _class_for(cx: Context, kind: Type) -> str:
    if kind.record:
        return cx.names[kind.record]
    if kind.tag not in (*NUMBERS, Tag.STRING) and not kind.is_text:
        raise Untranslatable(f"throwing or catching a {kind}")
    is_literal = kind.is_text and (kind.size or kind.tag is Tag.POINTER)
    bits = str(kind.size) if kind.tag in (Tag.INT, Tag.FLOAT) and kind.size != 32 else ""
    sign = "unsigned " if kind.unsigned else ""
    name = "const char*" if is_literal else f"{sign}{kind}{bits}"
    return text.call("std.value_of_type", text.string(name)).text


def is_thrown(cx: Context, record: tree.Record) -> bool:
    """Whether a class that has no base must be given one that Python can raise."""
    kinds = [
        n.operand.type for n in cx.facts.flows.nodes if isinstance(n, tree.Throw) and n.operand
    ]
    kinds += [
        n.variable.type for n in cx.facts.flows.nodes if isinstance(n, tree.Catch) and n.variable
    ]
    return any(kind.record and record in kind.record.lineage for kind in kinds)


def throw(cx: Context, node: tree.Throw) -> None:
    if node.operand is None:
        cx.emit("raise")
        return
    kind = node.operand.type
    if cx.facts.lifetimes.needs_destroying(kind):
        cx.warn(cx.origin, f"the destructor of a {kind} that is thrown does not run")
    if not kind.record:
        cx.emit(f"raise {_class_for(cx, kind)}({expressions.value(cx, node.operand)})")
    elif any(ancestor.engine for ancestor in kind.record.lineage):
        cx.emit(f"raise {expressions.new_value(cx, node.operand)}")
    else:
        cx.emit(f"raise {values.owned(cx, node.operand, kind)}")


def write_try(cx: Context, node: tree.Try) -> None:
    with cx.block("try:", node.body.remark):
        statements.write_all(cx, node.body.statements)
    for handler in node.handlers:
        variable = handler.variable
        header = f"except {_class_for(cx, variable.type) if variable else 'std.Thrown'}"
        with cx.scope(), cx.collecting() as body:
            if variable and mentions(handler.body, variable):
                name = cx.declare(variable)
                header += f" as {name}"
                if not variable.type.record:
                    value = Python(variable.type, Code(f"{name}.args[0]"))
                    cx.emit(f"{name} = {statements.initial_value(cx, variable, value)}")
            statements.write_all(cx, handler.body.statements)
        cx.emit(f"{header}:", body, handler.body.remark)


def write_guarded(cx: Context, pending: list[tree.Statement], guarded: int = 0) -> None:
    """Write statements, so that an exception destroys their scope's objects past `guarded`."""
    scope = cx.frame.scopes[-1]
    for position, statement in enumerate(pending):
        made, rest = scope.to_destroy[guarded:], pending[position:]
        if made and any(map(cx.facts.flows.may_throw, rest)):
            with cx.block("try:"):
                write_guarded(cx, rest, len(scope.to_destroy))
            with cx.block("except std.Thrown:"):
                lifetimes.leave(cx, [Scope(to_destroy=made)])
                cx.emit("raise")
            return
        statements.write(cx, statement)


def check_unwinding(cx: Context, during: tree.Node | None, what: str) -> None:
    if during and cx.facts.flows.may_throw(during):
        cx.warn(cx.origin, f"if an exception is thrown here, {what} is not destroyed")
