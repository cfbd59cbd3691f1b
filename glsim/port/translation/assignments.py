"""Assignment, which in C++ changes the object that is there and in Python replaces it."""

from dataclasses import replace

from glsim.port import text, tree, types
from glsim.port.analysis.effects import is_indirect
from glsim.port.shapes import any_item, is_null, is_place, is_pure, mentions, named, parts
from glsim.port.text import Code
from glsim.port.translation import calls, containers, expressions, lifetimes, values, variables
from glsim.port.translation.context import Context, Python, Untranslatable, place_named, writes
from glsim.port.types import (
    CONTAINERS,
    ITERATORS,
    MAPS,
    NUMBERS,
    SEQUENCES,
    SETS,
    VECTORS,
    Tag,
    Type,
)

_COMPONENTS = {Tag.VEC2: "xy", Tag.VEC3: "xyz", Tag.RGB: "rgb"}


def as_value(cx: Context, node: tree.Assign) -> Code:
    target = variables.settled(cx, node.target)
    node = replace(node, target=target)
    if not node.postfix:
        assign(cx, node)
        return expressions.value(cx, target)
    local, whole = named(target), cx.full_expression
    is_private = local and local.is_local and not local.type.reference
    if local and is_private and whole and mentions(whole, local) == 1:
        is_shared = local in cx.facts.references.boxed or local in cx.facts.flows.captured
        if not is_shared and local.type.tag not in ITERATORS and not cx.facts.flows.catches:
            with cx.collecting() as step:
                assign(cx, node)
            cx.afterwards += step
            return expressions.value(cx, target)
    before = cx.temporary("previous", expressions.value(cx, target))
    assign(cx, node)
    return before


def assign(cx: Context, node: tree.Assign) -> None:
    if isinstance(node.target, tree.Conditional):
        node = replace(node, target=variables.settled(cx, node.target))
    target, source = node.target, node.value
    if cx.facts.checks.status(target):
        expressions.effect(cx, source)
    elif node.operator:
        _update(cx, node)
    elif target.type.is_object:
        assign_object(cx, target, source)
    elif len(chain := _chain(cx, node)) > 1:
        code = expressions.value(cx, chain[-1].value)
        cx.emit(" = ".join([*(variables.target(cx, link.target) for link in chain), code.text]))
    elif target.type.owner == "unique" and cx.facts.lifetimes.needs_destroying(target.type):
        new = values.owned(cx, source, target.type)
        target = variables.settled(cx, target)
        new = new if is_null(source) else cx.held("replacement", new)
        lifetimes.destroy(cx, target)
        variables.write(cx, target, new)
    else:
        code = containers.following(cx, named(target), values.owned(cx, source, target.type))
        simple = variables.is_simple_target(cx, target)
        variables.write(cx, target if simple else variables.settled(cx, target), code)


def _chain(cx: Context, node: tree.Assign) -> list[tree.Assign]:
    """The links of `a = b = 0`, if Python can say it the same way."""
    links = [node]
    while isinstance(inner := links[-1].value, tree.Assign) and not inner.operator:
        links.append(inner)
    targets = [link.target for link in links]
    is_plain = all(is_pure(t) and variables.is_simple_target(cx, t) for t in targets)
    if len(links) == 1 or not is_plain or node.type.owner or node.type.tag in ITERATORS:
        return [node]
    effects = cx.facts.effects
    moves = any(effects.may_change(effects.reads_to_find(t), node) for t in targets)
    return [node] if moves else links


def _update(cx: Context, node: tree.Assign) -> None:
    """`+=` and its kind, and `++`."""
    source = node.value
    reads = cx.facts.effects.reads(node.target)
    if not is_pure(source) and cx.facts.effects.may_change(reads, source):
        # C++ evaluates the right side first.
        source = Python(source.type, cx.temporary("amount", expressions.value(cx, source)))
    target = variables.settled(cx, node.target)
    kind = _computation_type(target.type, source.type, node.operator)
    left = target if kind == target.type else tree.Cast(kind, target)
    if kind.tag is Tag.FLOAT and source.type.tag is Tag.INT:
        source = Python(kind, expressions.value(cx, source))
    elif kind.tag in NUMBERS and source.type.tag is Tag.CHAR:
        source = tree.Cast(kind, source)
    result: tree.Expression = tree.Binary(kind, node.operator, left, source)
    result.is_rounded = node.is_rounded
    result = result if kind == target.type else tree.Cast(target.type, result)
    if target.type.is_object and _is_in_place(cx, target):
        assign_object(cx, target, result)
        return
    code = expressions.value(cx, result)
    is_plain = code.operator in text.OPERATORS and variables.is_simple_target(cx, target)
    if is_plain and code.operands[0] == expressions.value(cx, target):
        cx.emit(f"{variables.target(cx, target)} {code.operator}= {code.operands[1]}")
    else:
        variables.write(cx, target, code)


def _computation_type(target: Type, source: Type, symbol: str) -> Type:
    if target.tag not in NUMBERS:
        return target.value
    promoted = types.INT if target.tag is not Tag.FLOAT and target.size < 32 else target.value
    if symbol in ("<<", ">>") or promoted.tag is Tag.FLOAT:
        return promoted
    if source.tag is Tag.FLOAT:
        return source.value
    return max(promoted, source.value, key=lambda kind: (kind.size, kind.unsigned))


def _is_in_place(cx: Context, target: tree.Expression) -> bool:
    if isinstance(target, Python) or is_indirect(target):
        return True
    return cx.facts.sharing.must_stay(target)


def assign_object(cx: Context, target: tree.Expression, source: tree.Expression) -> None:
    kind = target.type
    if not _is_in_place(cx, target):
        store(cx, target, source)
    elif kind.tag in VECTORS:
        is_spelt_out = isinstance(source, tree.Construct) and source.type.tag is not Tag.RGB
        code = expressions.value(cx, source)
        holder = expressions.value(cx, variables.settled(cx, target)).atom
        sides = ", ".join(f"{holder}.{part}" for part in _COMPONENTS[kind.tag])
        cx.emit(
            f"{sides} = {text.joined(code.operands) if is_spelt_out and code.operands else code}"
        )
    elif kind.record and kind.record.copy_assignment:
        calls.perform(cx, tree.Call(types.VOID, kind.record.copy_assignment, target, [source]))
    elif kind.record and not kind.record.engine:
        _assign_fields(cx, kind.record, target, source)
    else:
        _replace_contents(cx, target, source)


def store(cx: Context, target: tree.Expression, source: tree.Expression) -> None:
    """Put another object in a place."""
    is_field = isinstance(target, tree.Member) and target.variable.kind == "field"
    if is_field and target.type.tag in VECTORS:
        code = expressions.value(cx, source)  # declared in the class body, so assigning copies
    else:
        code = values.owned(cx, source, target.type)
    variables.write(cx, target, code)


def _assign_fields(
    cx: Context, record: tree.Record, target: tree.Expression, source: tree.Expression
) -> None:
    cx.assigned.add(record)
    is_moved = not is_place(source) or (isinstance(source, tree.Cast) and source.style == "move")
    is_moved = is_moved and all(
        part.record.is_plain for part in types.within(record.type) if part.record
    )
    other = values.owned(cx, source, record.type) if is_moved else expressions.value(cx, source)
    if is_moved and cx.facts.lifetimes.needs_destroying(record.type):  # what it owned goes
        other, target = cx.held("other", other), variables.settled(cx, target)
        lifetimes.destroy(cx, target)
    elif not is_pure(source) and not is_pure(target):  # the right side comes first
        other = cx.held("other", other)
    holder, method = expressions.value(cx, target), cx.names.generated("assign")
    if len(cx.facts.flows.descendants(record)) > 1:
        cx.emit(text.call(f"{cx.names[record]}.{method}", holder, other).text)
    else:
        cx.emit(text.call(f"{holder.atom}.{method}", other).text)


def assign_each(cx: Context, container: tree.Expression, positions: Code, items: Code) -> None:
    """Assign new values to a list's items, each where it is."""
    kind = container.type.item
    with cx.scope():
        at, item = Code(cx.new_name("index")), Code(cx.new_name("value"))
        with cx.block(f"for {at}, {item} in zip({positions}, {items}):"):
            place = tree.Index(kind, container, Python(types.INT, at))
            assign(cx, tree.Assign(kind, "", Python(kind, item), place))


def _replace_contents(cx: Context, target: tree.Expression, source: tree.Expression) -> None:
    kind, facts = target.type, cx.facts
    if kind.tag is Tag.TUPLE:
        whole = place_named(kind, cx.held("replacement", expressions.value(cx, source)))
        for mine, theirs in zip(parts(variables.settled(cx, target)), parts(whole), strict=True):
            assign(cx, tree.Assign(mine.type, "", theirs, mine))
        return
    is_moved = isinstance(source, tree.Cast) and source.style == "move"
    # In a List, a Ref to a number is lost with the item that a slice replaces.
    follows_item = kind in facts.iterators.linked and facts.references.holds_number_in(target)
    keeps_items = kind.tag in SEQUENCES and not is_moved
    keeps_items = keeps_items and (follows_item or facts.references.is_pinned(any_item(target)))
    new = values.owned(cx, source, kind)
    target = variables.settled(cx, target)
    holder = Code(expressions.value(cx, target).atom)
    if keeps_items and not facts.lifetimes.copying_has_side_effects(kind):
        new = cx.held("replacement", new)
        assign_each(cx, target, Code(f"range(len({holder}))"), new)
        if kind.tag is not Tag.ARRAY:
            cx.emit(f"{holder}[len({new}):] = {new}[len({holder}):]")
        return
    if keeps_items:
        cx.warn(
            cx.origin, "a pointer to an item keeps the old item here, but sees the new one in C++"
        )
    if kind.tag in (*MAPS, *SETS) or facts.lifetimes.needs_destroying(kind):
        new = cx.temporary("replacement", new)
        lifetimes.destroy(cx, target)
    if kind.record:
        cx.emit(f"{holder}.__dict__ = {new.atom}.__dict__")
    else:
        _refill(cx, kind, holder, new)


def _refill(cx: Context, kind: Type, holder: Code, new: Code) -> None:
    if kind.tag in SEQUENCES:
        cx.emit(f"{holder}[:] = {new}")
    elif kind.tag in CONTAINERS:
        cx.emit(f"{holder}.clear()")
        cx.emit(f"{holder}.update({new})")
    elif kind.tag is Tag.MT19937:
        cx.emit(f"{holder}.setstate({new.atom}.getstate())")
    else:
        raise Untranslatable(f"assigning to a {kind} that something else refers to")


def check_numbers_follow(cx: Context, container: tree.Expression) -> None:
    if cx.facts.references.holds_number_in(container):
        cx.warn(cx.origin, "a reference to a number in this container does not move with it")


@writes("swap")
def _swap(cx: Context, node: tree.LibraryCall) -> None:
    effects = cx.facts.effects
    moves = any(effects.may_change(effects.reads_to_find(side), node) for side in node.arguments)
    first, second = places = [variables.settled(cx, side, moves) for side in node.arguments]
    kind = first.type
    in_place = kind.is_object and any(_is_in_place(cx, side) for side in [*places, *node.arguments])
    left, right = (expressions.value(cx, place) for place in places)
    if kind.tag in CONTAINERS and kind.tag is not Tag.ARRAY:  # the items themselves change hands
        for side in node.arguments:
            check_numbers_follow(cx, side)
        if in_place:
            held = cx.temporary("held", Code(f"{left.atom}.copy()"))
            _refill(cx, kind, Code(left.atom), Code(f"{right.atom}.copy()"))
            _refill(cx, kind, Code(right.atom), held)
            return
    if not in_place and all(variables.is_simple_target(cx, place) for place in places):
        cx.emit(f"{variables.target(cx, first)}, {variables.target(cx, second)} = {right}, {left}")
        return
    with cx.scope() as scope:
        held = cx.temporary("held", values.copy_of(cx, left, kind))
        if kind.is_object:
            scope.to_destroy.append(Python(kind, held))
        kind = replace(kind, owner="")
        assign(cx, tree.Assign(kind, "", second, _as(kind, first)))
        assign(cx, tree.Assign(kind, "", Python(kind, held), _as(kind, second)))
        lifetimes.leave(cx, [scope])


def _as(kind: Type, place: tree.Expression) -> tree.Expression:
    return place if place.type == kind or not is_place(place) else replace(place, type=kind)
