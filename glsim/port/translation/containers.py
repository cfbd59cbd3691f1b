"""Methods of the standard containers. An iterator is an index, or in a map or a set a key."""

from collections.abc import Callable

from glsim.port import text, tree
from glsim.port.shapes import named, same, uncast, variables_in
from glsim.port.text import Code
from glsim.port.translation import algorithms, arithmetic, expressions, lifetimes, values, variables
from glsim.port.translation.context import Context, Python, Untranslatable
from glsim.port.types import MAPS, SETS, Tag, Type


def _holder(cx: Context, node: tree.LibraryCall) -> str:
    """The container, in a form that can be written several times."""
    return expressions.value(cx, variables.settled(cx, node.arguments[0])).atom


def _item_type(node: tree.LibraryCall) -> Type:
    return node.arguments[0].type.item


def _boundary(cx: Context, node: tree.LibraryCall) -> Code:
    container = node.arguments[0]
    if container.type.tag in (*MAPS, *SETS):
        if node.name == "end":
            return Code("None")
        return Code(f"min({_ordered(cx, container)}, default=None)")
    if node.name in ("begin", "rend"):
        return text.number(0 if node.name == "begin" else -1)
    length = text.call("len", expressions.value(cx, container))
    return length if node.name == "end" else text.binary(length, "-", Code("1"))


def _ordered(cx: Context, container: tree.Expression) -> Code:
    if container.type.arguments[0].tag is Tag.POINTER:
        raise Untranslatable("stepping an iterator through keys that are pointers")
    return expressions.value(cx, container)


def _key_after(cx: Context, container: tree.Expression, current: Code) -> Code:
    with cx.scope():
        key = cx.new_name("key")
        later = f"{key} for {key} in {_ordered(cx, container)} if {key} > {current.atom}"
        return Code(f"min(({later}), default=None)")


def _push(cx: Context, node: tree.LibraryCall) -> None:
    item = values.owned(cx, node.arguments[1], _item_type(node))
    holder = expressions.value(cx, node.arguments[0]).atom
    cx.emit(f"{holder}.append({item})" if "back" in node.name else f"{holder}.insert(0, {item})")


def _pop(cx: Context, node: tree.LibraryCall) -> None:
    holder = expressions.value(cx, node.arguments[0]).atom
    _discard(cx, Code(f"{holder}.pop({'' if 'back' in node.name else 0})"), _item_type(node))


def _discard(cx: Context, removal: Code, kind: Type) -> None:
    if not cx.facts.lifetimes.needs_destroying(kind) or kind.owner == "shared":
        cx.emit(removal.text)
    else:
        is_direct = kind.record or kind.owner
        lifetimes.destroy_item(cx, removal if is_direct else cx.temporary("removed", removal), kind)


def _clear(cx: Context, node: tree.LibraryCall) -> None:
    container = variables.settled(cx, node.arguments[0])
    if container.type.item.owner != "shared":
        lifetimes.destroy(cx, container)
    cx.emit(f"{expressions.value(cx, container).atom}.clear()")


def _resize(cx: Context, node: tree.LibraryCall) -> None:
    holder, kind = _holder(cx, node), _item_type(node)
    size = expressions.reusable(cx, uncast(node.arguments[1]), "size")
    item = node.arguments[2] if len(node.arguments) > 2 else tree.Construct(kind, [])
    missing = text.binary(size, "-", Code(f"len({holder})"))
    lifetimes.destroy_each(cx, Code(f"{holder}[{size}:]"), kind)
    cx.emit(f"{holder}[{size}:] = {values.repeated(cx, item, missing)}")


def _refill(cx: Context, node: tree.LibraryCall) -> None:
    holder, (_, *count, item) = _holder(cx, node), node.arguments
    size = arithmetic.index(cx, count[0]) if count else Code(f"len({holder})")
    lifetimes.destroy_each(cx, Code(holder), _item_type(node))
    cx.emit(f"{holder}[:] = {values.repeated(cx, item, size)}")


def _check_list_iterators(cx: Context, node: tree.LibraryCall) -> None:
    """A std::list's other iterators survive an insertion or an erasure; an index does not."""
    container, parents = node.arguments[0], cx.facts.flows.parent
    if container.type.tag is not Tag.LIST:
        return
    live: set[tree.Variable | None] = set()
    scope: tree.Node = node
    while scope in parents:
        scope = parents[scope]
        for child in scope.children:
            is_iterator = (
                isinstance(child, tree.Declare) and child.variable.type.tag is Tag.ITERATOR
            )
            if isinstance(child, tree.Declare) and is_iterator and child.value:
                live |= {child.variable for part in child.value.walk() if same(part, container)}
    if node.name == "vector.erase":
        live -= set(variables_in(node.arguments[1]))
    if live:
        raise Untranslatable("changing a std::list while another iterator into it is in use")


def _erase(cx: Context, node: tree.LibraryCall, wanted: bool = True) -> Code:
    _check_list_iterators(cx, node)
    container, first, *last = node.arguments
    if last and not wanted and algorithms.erase_removed(cx, container, first, last[0]):
        return Code("None")
    step = uncast(first)
    if isinstance(step, tree.Assign) and step.postfix and container.type.tag is Tag.LIST:
        first = step.target  # erase(it++): the next item moves to this index
    holder, kind = _holder(cx, node), _item_type(node)
    start = (
        expressions.reusable(cx, first, "position")
        if wanted or last
        else expressions.value(cx, first)
    )
    if last:
        stop = expressions.reusable(cx, last[0], "stop")
        span = f"{holder}[{start}:{'' if stop.text == f'len({holder})' else stop}]"
        lifetimes.destroy_each(cx, Code(span), kind)
        cx.emit(f"del {span}")
    elif cx.facts.lifetimes.needs_destroying(kind):
        _discard(cx, Code(f"{holder}.pop({start})"), kind)
    else:
        cx.emit(f"del {holder}[{start}]")
    return start


def _insert(cx: Context, node: tree.LibraryCall) -> Code:
    _check_list_iterators(cx, node)
    holder, (_, position, *rest) = _holder(cx, node), node.arguments
    at = expressions.value(cx, position)
    if not isinstance(cx.facts.flows.parent.get(node), tree.Evaluate) and not named(position):
        at = cx.temporary("position", at)
    if len(rest) == 1:
        cx.emit(f"{holder}.insert({at}, {values.owned(cx, rest[0], _item_type(node))})")
        return at
    items = algorithms.copied_range(cx, rest[0], rest[1])
    at_end = at.text == f"len({holder})"
    cx.emit(f"{holder}.extend({items})" if at_end else f"{holder}[{at}:{at}] = {items}")
    return at


def _insert_entry(cx: Context, node: tree.LibraryCall) -> None:
    """Unlike `m[k] = v`, this keeps a value that is there already."""
    container, *given = node.arguments
    entry = uncast(given[0])
    if len(given) == 1 and isinstance(entry, tree.Construct) and entry.arguments:
        given = entry.arguments
    elif len(given) == 1:
        whole = expressions.reusable(cx, entry, "entry").atom
        sides = zip(("first", "second"), entry.type.arguments, strict=True)
        given = [Python(kind, values.copy_of(cx, Code(f"{whole}.{s}"), kind)) for s, kind in sides]
    kinds = container.type.arguments
    key, held = (g if g.type == k else tree.Cast(k, g) for g, k in zip(given, kinds, strict=True))
    pair = text.joined([values.key(cx, key), values.owned(cx, held, kinds[1])])
    cx.emit(f"{expressions.value(cx, container).atom}.setdefault({pair})")


def _erase_key(cx: Context, node: tree.LibraryCall, wanted: bool = True) -> Code:
    container, holder = node.arguments[0], _holder(cx, node)
    key, result = expressions.reusable(cx, node.arguments[1], "key"), Code("None")
    if wanted and node.type.tag is Tag.KEY_ITERATOR:
        result = cx.temporary("following", _key_after(cx, container, key))
    elif wanted:
        result = cx.temporary("erased", Code(f"int({key.atom} in {holder})"))
    if container.type.tag in SETS:
        cx.emit(f"{holder}.discard({key})")
    elif cx.facts.lifetimes.needs_destroying(container.type.item):
        with cx.block(f"if {key.atom} in {holder}:"):
            _discard(cx, Code(f"{holder}.pop({key})"), container.type.item)
    else:
        cx.emit(f"{holder}.pop({key}, None)")
    return result


def _add(cx: Context, node: tree.LibraryCall) -> None:
    cx.emit(
        f"{expressions.value(cx, node.arguments[0]).atom}.add({values.key(cx, node.arguments[1])})"
    )


# For a call whose result is used.
HANDLERS: dict[str, Callable[[Context, tree.LibraryCall], Code | None]] = {
    **dict.fromkeys(["begin", "end", "rbegin", "rend"], _boundary),
    "map.next": lambda cx, n: _key_after(cx, n.arguments[0], expressions.value(cx, n.arguments[1])),
    "vector.erase": _erase,
    "vector.insert": _insert,
    "map.erase": _erase_key,
    "set.erase": _erase_key,
}

STATEMENTS: dict[str, Callable[[Context, tree.LibraryCall], object]] = {
    **dict.fromkeys(["vector.clear", "map.clear", "set.clear"], _clear),
    **dict.fromkeys(["map.erase", "set.erase"], lambda cx, node: _erase_key(cx, node, False)),
    "vector.push_back": _push,
    "vector.push_front": _push,
    "vector.pop_back": _pop,
    "vector.pop_front": _pop,
    "vector.resize": _resize,
    "vector.assign": _refill,
    "vector.fill": _refill,
    "vector.erase": lambda cx, node: _erase(cx, node, False),
    "vector.insert": _insert,
    "map.insert": _insert_entry,
    "map.emplace": _insert_entry,
    "set.insert": _add,
}
