"""Runs destructors where C++ does, for the classes whose destructors do something."""

from collections.abc import Iterable

from glsim.port import text, tree
from glsim.port.shapes import parts
from glsim.port.text import Code
from glsim.port.translation import classes, expressions, variables
from glsim.port.translation.context import Context, Python, Scope
from glsim.port.types import MAPS, Tag, Type


def destroy(cx: Context, place: tree.Expression) -> None:
    kind = place.type.value
    if not cx.facts.lifetimes.needs_destroying(kind):
        return
    if kind.owner == "unique":
        delete(cx, place)
    elif kind.owner == "shared":
        variables.write(cx, place, Code("None"))
    elif kind.record:
        cx.emit(f"{expressions.value(cx, place).atom}.{cx.names.generated('destroy')}()")
    elif kind.tag is Tag.TUPLE:
        for part in reversed(parts(place)):
            destroy(cx, part)
    elif kind.item.owner == "shared":
        cx.emit(f"{expressions.value(cx, place).atom}.clear()")
    else:
        items = expressions.value(cx, place)
        if kind.tag is Tag.ARRAY:
            items = text.call("reversed", items)
        destroy_each(cx, Code(f"{items.atom}.values()") if kind.tag in MAPS else items, kind.item)


def destroy_each(cx: Context, items: Code, kind: Type) -> None:
    """For items that are about to be dropped. Dropping a shared pointer is all that it takes."""
    if cx.facts.lifetimes.needs_destroying(kind) and kind.owner != "shared":
        with cx.scope():
            item = cx.new_name("item")
            with cx.block(f"for {item} in {items}:"):
                destroy(cx, Python(kind, Code(item)))


def destroy_item(cx: Context, item: Code, kind: Type) -> None:
    if kind.owner != "shared":
        destroy(cx, Python(kind, item))


def delete(cx: Context, pointer: tree.Expression) -> None:
    kind, facts = pointer.type.item, cx.facts
    if not facts.lifetimes.deleting_has_side_effects(kind):
        expressions.effect(cx, pointer)
        return
    code = expressions.value(cx, pointer)
    is_there = isinstance(pointer, tree.AddressOf) or facts.checks.is_not_null(pointer, pointer)
    if facts.pointers.is_array(pointer):
        destroy_each(cx, Code(f"reversed({code.atom} or [])"), kind)
    elif not kind.record:
        with cx.block(f"if {code.atom} is not None:"):
            destroy(cx, tree.Dereference(kind, Python(pointer.type, code)))
    elif cx.names.generated("destroy") == "destroy" and _runs_own_destructor(cx, kind.record):
        cx.emit(text.call("delete", code).text)
    else:
        method = cx.names.generated("destroy")
        code = cx.held("doomed", code)
        virtual = _runs_own_destructor(cx, kind.record)
        ending = f"{code}.{method}()" if virtual else f"{cx.names[kind.record]}.{method}({code})"
        if is_there:
            cx.emit(ending)
        else:
            cx.emit(f"if {code} is not None:", [text.Line(ending)])


def _runs_own_destructor(cx: Context, record: tree.Record) -> bool:
    """Through a base whose destructor is not virtual, C++ runs only that one."""
    is_final = len(cx.facts.flows.descendants(record)) == 1
    return is_final or cx.facts.lifetimes.has_virtual_destructor(record)


def leave(cx: Context, scopes: Iterable[Scope], keeping: tree.Variable | None = None) -> None:
    """Destroy the locals of these scopes, given from the innermost."""
    for scope in scopes:
        for place in reversed(scope.to_destroy):
            if isinstance(place, tree.Cast) and place.type.record:  # a base, in a destructor
                classes.destroy_base(cx, place.type.record)
            elif not (isinstance(place, tree.Name) and place.variable is keeping):
                destroy(cx, place)
