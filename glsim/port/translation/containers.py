"""Methods of the standard containers. An iterator is an index, or in a map or a set a key."""

from glsim.port import text, tree
from glsim.port.shapes import is_call, is_pure, parts, uncast
from glsim.port.text import Code
from glsim.port.translation import algorithms, expressions, lifetimes, values, variables
from glsim.port.translation.context import Context, Untranslatable, place_named, writes
from glsim.port.types import MAPS, SETS, Tag, Type


def _holder(cx: Context, node: tree.LibraryCall) -> Code:
    """The container, in a form that can be written several times."""
    return Code(expressions.value(cx, variables.settled(cx, node.arguments[0])).atom)


def _item_type(node: tree.LibraryCall) -> Type:
    return node.arguments[0].type.item


def index_of(cx: Context, iterator: tree.Expression, code: Code) -> Code:
    """An iterator as a plain int."""
    is_object = cx.facts.iterators.may_be_object(iterator.type)
    return text.call("int", code) if is_object and not is_call(iterator, "begin", "end") else code


def following(cx: Context, variable: tree.Variable | None, position: Code) -> Code:
    """What a local iterator holds. One into a List has to follow its item."""
    if variable in cx.facts.iterators.adrift:
        raise Untranslatable("an iterator whose container is replaced or moved while it is in use")
    if variable and variable.container and variable.container.type in cx.facts.iterators.linked:
        return text.call("Iterator", expressions.value(cx, variable.container), position)
    return position


@writes("begin", "end", "rbegin", "rend")
def _boundary(cx: Context, node: tree.LibraryCall) -> Code:
    container = node.arguments[0]
    if container.type.tag in (*MAPS, *SETS):
        is_end = node.name.endswith("end")
        return Code("None") if is_end else _neighbour(cx, container, [], node.name == "rbegin")
    if node.name in ("begin", "rend"):
        return text.number(0 if node.name == "begin" else -1)
    length = text.call("len", expressions.value(cx, container))
    return length if node.name == "end" else text.binary(length, "-", text.number(1))


def _neighbour(cx: Context, container: tree.Expression, key: list[Code], back: bool) -> Code:
    if container.type.arguments[0].tag is Tag.POINTER:
        raise Untranslatable("stepping an iterator through keys that are pointers")
    options = [Code("reverse=True")] if back != container.type.is_descending else []
    return text.call("next_key", expressions.value(cx, container), *key, *options)


@writes("map.next", "map.previous", "map.lower_bound", "map.upper_bound")
def _step(cx: Context, node: tree.LibraryCall) -> Code:
    container, key = node.arguments[0], expressions.reusable(cx, node.arguments[1], "key")
    after = _neighbour(cx, container, [key], node.name == "map.previous")
    if node.name != "map.lower_bound":
        return after
    return text.choice(key, text.binary(key, "in", expressions.value(cx, container)), after)


@writes("vector.push_back", "vector.push_front", "priority_queue.push")
def _push(cx: Context, node: tree.LibraryCall) -> None:
    item = values.owned(cx, node.arguments[1], _item_type(node))
    holder = expressions.value(cx, node.arguments[0]).atom
    forms = {"vector.push_back": "append(", "vector.push_front": "insert(0, "}
    cx.emit(f"{holder}.{forms.get(node.name, 'push(')}{item})")


@writes("vector.pop_back", "vector.pop_front")
def _pop(cx: Context, node: tree.LibraryCall) -> None:
    holder = expressions.value(cx, node.arguments[0]).atom
    _discard(cx, Code(f"{holder}.pop({'' if 'back' in node.name else 0})"), _item_type(node))


def _discard(cx: Context, removal: Code, kind: Type) -> None:
    if not cx.facts.lifetimes.needs_destroying(kind) or kind.owner == "shared":
        cx.emit(removal.text)
    else:
        is_direct = kind.record or kind.owner
        lifetimes.destroy_item(cx, removal if is_direct else cx.temporary("removed", removal), kind)


@writes("vector.clear")
def _clear(cx: Context, node: tree.LibraryCall) -> None:
    container = variables.settled(cx, node.arguments[0])
    if container.type.item.owner != "shared":
        lifetimes.destroy(cx, container)
    cx.emit(f"{expressions.value(cx, container).atom}.clear()")


@writes("vector.resize")
def _resize(cx: Context, node: tree.LibraryCall) -> None:
    holder, kind = _holder(cx, node), _item_type(node)
    size = expressions.reusable(cx, uncast(node.arguments[1]), "size")
    missing = text.binary(size, "-", text.call("len", holder))
    lifetimes.destroy_each(cx, Code(f"{holder}[{size}:]"), kind)
    cx.emit(f"{holder}[{size}:] = {values.filled(cx, kind, node.arguments[2:], missing)}")


def _check_shift(cx: Context, container: tree.Expression) -> None:
    is_vector = container.type.tag is Tag.VECTOR and container.type.item.is_object
    if is_vector and cx.facts.references.keeps_pointer_into(container):
        cx.warn(cx.origin, "a pointer to a later item is invalid after this in C++, but not here")


@writes("vector.erase")
def _erase(cx: Context, node: tree.LibraryCall) -> Code | None:
    (_, first, *last), wanted = node.arguments, node is not cx.discarded
    if last and not wanted and algorithms.erase_removed(cx, first, last[0]):
        return None
    holder, kind = _holder(cx, node), _item_type(node)
    _check_shift(cx, node.arguments[0])
    if not last and (reads := cx.facts.iterators.reads_after(node)):
        cx.warn(cx.origin, "this index is used after erase(), when it may be past the end")
        name = cx.past_the_end.get(reads[0]) if not cx.is_draft else None
        name = name if name and name.text in cx.visible_names() else Code(cx.new_name("last"))
        cx.frame.scopes[0].names.add(name.text)
        cx.emit(f"{name} = {holder}[-1]")
        cx.past_the_end.update(dict.fromkeys(reads, name))
    start = (
        expressions.reusable(cx, first, "position")
        if wanted or last
        else expressions.value(cx, first)
    )
    if last:
        stop = "" if is_call(uncast(last[0]), "end") else expressions.reusable(cx, last[0], "stop")
        span = Code(f"{holder}[{start}:{stop}]")
        if wanted and not start.is_name:
            start = cx.temporary("position", start)
        lifetimes.destroy_each(cx, span, kind)
        cx.emit(f"del {span}")
    else:
        start = cx.held("position", start) if wanted and start.number is None else start
        if cx.facts.lifetimes.needs_destroying(kind):
            _discard(cx, Code(f"{holder}.pop({start})"), kind)
        else:
            if isinstance(uncast(first), tree.Binary):  # begin() + n, which may be past the end
                cx.unchecked.append(f"{holder}[{start}]")
            cx.emit(f"del {holder}[{start}]")
    return index_of(cx, first, start) if wanted else None


@writes("vector.insert")
def _insert(cx: Context, node: tree.LibraryCall) -> Code | None:
    (_, position, source), wanted = node.arguments, node is not cx.discarded
    holder, at = _holder(cx, node), expressions.value(cx, position)
    if not is_call(uncast(position), "end"):
        _check_shift(cx, node.arguments[0])
    if wanted:
        at = cx.temporary("position", index_of(cx, position, at))
    if isinstance(source, tree.Braces) and len(source.items) == 1:
        cx.emit(f"{holder}.insert({at}, {values.owned(cx, source.items[0], _item_type(node))})")
    elif is_call(uncast(position), "end"):
        cx.emit(f"{holder}.extend({expressions.new_value(cx, source)})")
    else:
        at = at if is_pure(position) else cx.held("position", at)
        cx.emit(f"{holder}[{at}:{at}] = {expressions.new_value(cx, source)}")
    return at if wanted else None


@writes("map.insert", "set.insert")
def _insert_entry(cx: Context, node: tree.LibraryCall) -> Code | None:
    """Unlike `m[k] = v`, this keeps a value that is there already."""
    (container, entry), wanted = node.arguments, node is not cx.discarded
    holder, given = _holder(cx, node), [entry]
    if container.type.tag in MAPS:
        given = entry.arguments if isinstance(entry, tree.Construct) else []
        given = given or parts(place_named(entry.type, expressions.reusable(cx, entry, "entry")))
    key, result = values.key(cx, given[0]), None
    if wanted:
        key = cx.held("key", key)
        is_new = cx.temporary("is_new", text.binary(key, "not in", holder))
        result = text.call("Pair", text.call("Iterator", holder, key), is_new)
    held = [values.owned(cx, value, container.type.item) for value in given[1:]]
    cx.emit(text.call(f"{holder}.{'setdefault' if held else 'add'}", key, *held).text)
    return result


@writes("map.erase")
def _erase_key(cx: Context, node: tree.LibraryCall) -> Code | None:
    container, holder, wanted = node.arguments[0], _holder(cx, node), node is not cx.discarded
    key, result = expressions.reusable(cx, node.arguments[1], "key"), None
    if wanted and node.type.tag is Tag.KEY_ITERATOR:
        result = cx.temporary("following", _neighbour(cx, container, [key], False))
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
