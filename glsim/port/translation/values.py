"""Making values, and copying them where C++ would and Python would share."""

from glsim.port import text, tree, types
from glsim.port.reading import places
from glsim.port.shapes import constant, is_place, is_pure, is_zero, named, parts, uncast
from glsim.port.text import Code
from glsim.port.translation import (
    arithmetic,
    assignments,
    calls,
    conversions,
    expressions,
    ranges,
    streams,
    variables,
)
from glsim.port.translation.context import Context, Python, Untranslatable, place_named
from glsim.port.types import CONTAINERS, MAPS, SETS, VECTORS, Tag, Type

_ZEROS = {
    Tag.BOOL: "False",
    Tag.CHAR: '"\\0"',
    Tag.INT: "0",
    Tag.ENUM: "0",
    Tag.FLOAT: "0.0",
    Tag.STRING: '""',
    Tag.DURATION: "0.0",
    Tag.TIME_POINT: "0.0",
    Tag.ITERATOR: "0",
    Tag.REVERSE_ITERATOR: "0",
    Tag.REVERSE_KEY_ITERATOR: "None",
    Tag.BITSET: "0",
    Tag.STREAM: "Stream()",
    Tag.KEY_ITERATOR: "None",
    Tag.POINTER: "None",
    Tag.FUNCTION: "None",
    Tag.RANDOM_DEVICE: "random",
    Tag.VOID: "None",
    Tag.TM: "None",
    Tag.GREATER: "None",
    Tag.LESS: "None",
    Tag.MT19937: "random.Random(5489)",
    Tag.VEC2: "vec2()",
    Tag.VEC3: "vec3()",
    Tag.RGB: "RGB()",
}
_FACTORIES = {
    **{tag: tag.value for tag in (Tag.INT, Tag.FLOAT, Tag.BOOL, *VECTORS)},
    **{Tag.ENUM: "int", Tag.STRING: "str", Tag.VECTOR: "list", Tag.SET: "set"},
}


def default(cx: Context, kind: Type) -> Code:
    if kind.tag in _ZEROS:
        return Code(_ZEROS[kind.tag])
    if kind.record:
        return calls.construction(cx, tree.Construct(kind, [], kind.record.default_constructor))
    if kind.tag is Tag.ARRAY:
        return filled(cx, kind.item, [], text.number(kind.size))
    if kind.tag in CONTAINERS:
        return collected(cx, kind, None)
    if kind.tag is Tag.TUPLE:
        return tuple_of([default(cx, side) for side in kind.arguments])
    if kind.tag is Tag.DISTRIBUTION:
        return text.call(f"std.{kind.spelling}")
    raise Untranslatable(f"the type {kind}")


def tuple_of(sides: list[Code]) -> Code:
    return text.call("Pair" if len(sides) == 2 else "Tuple", *sides)


def collected(cx: Context, kind: Type, items: Code | None) -> Code:
    """A container of these new items, which come as a list; a map's as pairs."""
    given = [items] if items else []
    if kind.tag is Tag.STRING:
        return text.call('"".join', *given)
    if kind.tag in SETS:
        _check_key(cx, kind)
        return text.call("set", *given)
    if kind.tag in MAPS:  # the first of two equal keys wins
        return _dictionary(cx, kind, items and text.call("dict", Code(f"{items.atom}[::-1]")))
    if kind.tag is Tag.PRIORITY_QUEUE:
        queue = _queue(cx, kind, [])
        if items is None:
            return queue
        queue, item = cx.temporary("queue", queue), cx.new_name("item")
        cx.emit(f"for {item} in {items}:", [text.Line(f"{queue}.push({item})")])
        return queue
    return text.call("List", *given) if kind in cx.facts.iterators.linked else items or Code("[]")


def _queue(cx: Context, kind: Type, given: list[tree.Expression]) -> Code:
    assert kind.order is not None
    if cx.facts.lifetimes.needs_destroying(kind):
        raise Untranslatable("a priority_queue of objects that have a destructor")
    if kind.order.tag is Tag.LESS and not kind.item.record:
        arithmetic.check_comparable(cx, kind.item, "<")
        return Code("PriorityQueue()")
    order = given[0] if given else tree.Construct(kind.order, [])
    with cx.scope():
        names = [ranges.item_name(cx, order, at, name) for at, name in enumerate("ab")]
        items = [place_named(kind.item, name) for name in names]
        if order.type.record and not order.type.record.all_fields:
            order = Python(order.type, default(cx, order.type))
        test = ranges.apply(cx, order, items, expressions.condition)
    return Code(f"PriorityQueue(lambda {text.joined(names)}: {test})")


def filled(cx: Context, kind: Type, model: list[tree.Expression], count: Code) -> Code:
    """A list of copies of the model, if there is one, or else of default values."""
    if model:
        return repeated(cx, model[0], count)
    return repeated(cx, tree.Construct(kind, []), count, anew=True)


def repeated(cx: Context, item: tree.Expression, count: Code, anew: bool = False) -> Code:
    """A list of `count` separate values: copies of the item, or each made anew."""
    if not item.type.is_object:
        return text.binary(Code(f"[{expressions.value(cx, item)}]"), "*", count)
    if anew or (isinstance(item, tree.Construct) and is_pure(item)):
        code = expressions.new_value(cx, item)
    else:
        code = copy_of(cx, expressions.reusable(cx, item, "model"), item.type)
    return Code(f"[{code} for _ in range({count})]")


def create(cx: Context, node: tree.Construct | tree.Braces | tree.New) -> Code:
    if isinstance(node, tree.New):
        return _new(cx, node)
    if isinstance(node, tree.Braces):
        return _braces(cx, node)
    kind, arguments = node.type, node.arguments
    if kind.record:
        return calls.construction(cx, node)
    if not arguments:
        return default(cx, kind)
    match kind.tag:
        case Tag.VEC2 | Tag.VEC3 | Tag.RGB:
            return _vector(cx, node)
        case Tag.TUPLE:
            return tuple_of([owned(cx, given, given.type) for given in arguments])
        case Tag.PRIORITY_QUEUE:
            return _queue(cx, kind, arguments)
        case Tag.ARRAY:
            return repeated(cx, arguments[1], arithmetic.index(cx, arguments[0]), anew=True)
        case Tag.VECTOR | Tag.DEQUE | Tag.LIST:
            count = arithmetic.index(cx, arguments[0])
            return collected(cx, kind, filled(cx, kind.item, arguments[1:], count))
        case Tag.STRING:
            count, letter = arithmetic.index(cx, arguments[0]), expressions.value(cx, arguments[1])
            return text.binary(letter, "*", count)
        case Tag.STREAM if kind.spelling.endswith("fstream"):
            return streams.opened(cx, Python(kind, Code("Stream()")), arguments)
        case Tag.STREAM:
            return text.call("Stream", conversions.as_text(cx, arguments[0]))
        case Tag.MT19937:
            return text.call("random.Random", expressions.value(cx, uncast(arguments[0])))
        case Tag.DISTRIBUTION:
            bounds = (expressions.value(cx, bound) for bound in arguments)
            return text.call(f"std.{kind.spelling}", *bounds)
    raise Untranslatable(f"the type {kind}")


def _vector(cx: Context, node: tree.Construct) -> Code:
    # RGB tells 0..1 from 0..255 by whether its numbers are floats.
    number = expressions.value if node.type.tag is Tag.RGB else arithmetic.loose
    return text.call(str(node.type), *(number(cx, argument) for argument in node.arguments))


def _new(cx: Context, node: tree.New) -> Code:
    if node.count is None:
        code = owned(cx, node.value, node.type.item)
        return code if node.type.item.is_object else text.call("Ref", code)
    count = arithmetic.index(cx, node.count)
    if not isinstance(node.value, tree.Braces):
        return repeated(cx, node.value, count, anew=True)
    return _padded(cx, node.value, count)


def _braces(cx: Context, node: tree.Braces) -> Code:
    kind = node.type
    if kind.record:
        pairs = zip(node.items, kind.record.fields, strict=False)
        return text.call(cx.names[kind.record], *(_field_value(cx, i, f.type) for i, f in pairs))
    if kind.tag in MAPS and _has_distinct_keys(node):
        entries = (entry.arguments for entry in node.items if isinstance(entry, tree.Construct))
        items = ", ".join(f"{key(cx, k)}: {owned(cx, v, kind.item)}" for k, v in entries)
        return _dictionary(cx, kind, Code(f"{{{items}}}"))
    if kind.tag in SETS and node.items:
        _check_key(cx, kind)
        return Code(f"{{{text.joined(key(cx, item) for item in node.items)}}}")
    if kind.tag is Tag.ARRAY and len(node.items) != kind.size and (kind.size or node.length):
        length = arithmetic.index(cx, node.length) if node.length else text.number(kind.size)
        return _padded(cx, node, length)
    item = Type(Tag.TUPLE, kind.arguments) if kind.tag in MAPS else kind.item
    return collected(cx, kind, Code(f"[{text.joined(owned(cx, i, item) for i in node.items)}]"))


def _has_distinct_keys(node: tree.Braces) -> bool:
    keys = set()
    for entry in node.items:
        first = (
            uncast(entry.arguments[0])
            if isinstance(entry, tree.Construct) and entry.arguments
            else None
        )
        keys.add(first.value if isinstance(first, tree.Literal) else constant(first))
    return None not in keys and len(keys) == len(node.items)


def _field_value(cx: Context, item: tree.Expression, kind: Type) -> Code:
    if kind.reference:
        return expressions.value(cx, item) if kind.is_object else variables.reference_to(cx, item)
    return expressions.value(cx, item) if kind.tag in VECTORS else owned(cx, item, kind)


def _padded(cx: Context, node: tree.Braces, length: Code) -> Code:
    kind = node.type.item
    if all(map(is_zero, node.items)):
        return filled(cx, kind, [], length)
    given = Code(f"[{text.joined(owned(cx, item, kind) for item in node.items)}]")
    missing = text.offset(length, "-", text.number(len(node.items)))
    return given if missing.number == 0 else text.binary(given, "+", filled(cx, kind, [], missing))


def _dictionary(cx: Context, kind: Type, entries: Code | None) -> Code:
    _check_key(cx, kind)
    item, record = kind.item, kind.item.record
    if record and not record.engine and not record.default_constructor:
        return entries or Code("{}")
    zero = default(cx, item)
    is_class = record is not None and not zero.operands
    factory = zero.operator if is_class else _FACTORIES.get(item.tag, f"lambda: {zero}")
    return text.call("defaultdict", Code(factory), *filter(None, [entries]))


def _is_compared_by_address(cx: Context, record: tree.Record) -> bool:
    """Whether Python itself may compare pointers to it, which needs `==` to mean identity."""
    kinds = {node.type for node in cx.facts.flows.nodes if isinstance(node, tree.Expression)}
    holders = (held for kind in kinds for held in types.within(kind) if held.is_object)
    items = (item for holder in holders for item in holder.arguments if item.tag is Tag.POINTER)
    return any(item.item.record in record.lineage for item in items)


def _check_key(cx: Context, container: Type) -> None:
    kind = container.arguments[0]
    is_ordered = container.tag in (Tag.MAP, Tag.SET)
    if kind.record and is_ordered and not _is_compared_by_address(cx, kind.record):
        arithmetic.check_comparable(cx, kind, "<")
        cx.keys.add(kind.record)
        return
    if any(part.is_object for part in (kind.arguments if kind.tag is Tag.TUPLE else (kind,))):
        raise Untranslatable("an object as the key of a map or a set")


def key(cx: Context, node: tree.Expression) -> Code:
    """A value that a dict or a set is to hold as a key."""
    return owned(cx, node, node.type)


def converted(cx: Context, node: tree.Expression, kind: Type) -> Code:
    return owned(cx, places.convert(node, kind), kind)


def owned(cx: Context, node: tree.Expression, kind: Type) -> Code:
    """A value of `kind` that is no variable's, and so can be stored."""
    inner = node
    while isinstance(inner, tree.Cast) and inner.style == "implicit" and inner.type.is_object:
        inner = inner.operand
    if isinstance(inner, tree.Cast) and inner.style == "move" and is_place(inner.operand):
        return _moved(cx, inner.operand, kind)
    if isinstance(inner, tree.Conditional) and kind.is_object:
        return expressions.choose(cx, inner, lambda side: owned(cx, side, kind))
    if not kind.is_object:
        return expressions.new_value(cx, node)
    is_sliced = kind.record is not None and inner.type.record is not kind.record
    if not is_sliced and not is_place(inner):
        return expressions.new_value(cx, inner)
    can_go = cx.facts.sharing.is_last_use(
        inner
    ) and not cx.facts.lifetimes.copying_has_side_effects(kind)
    if can_go and not is_sliced:
        return expressions.value(cx, inner)
    variable = named(inner)
    is_exact = not is_sliced and variable is not None and not variable.type.reference
    is_repeated = kind.tag in (Tag.TUPLE, Tag.PRIORITY_QUEUE)  # its copy may name it twice
    return copy_of(
        cx, (expressions.reusable if is_repeated else expressions.value)(cx, inner), kind, is_exact
    )


def _moved(cx: Context, place: tree.Expression, kind: Type) -> Code:
    """`std::move(x)`, which leaves a smart pointer null and a container empty."""
    source, facts = place.type, cx.facts
    if source.record and source.record.moves_itself:
        raise Untranslatable("a move constructor")
    if not _emptied(place):
        return owned(cx, place, kind)
    if facts.sharing.is_last_use(place) and not facts.lifetimes.needs_destroying(source):
        return expressions.value(cx, place)
    place = variables.settled(cx, place)
    code = expressions.value(cx, place)
    variable, scope = named(place), cx.frame.scopes[-1]
    others = [other for other in scope.to_destroy if named(other) is not variable]
    is_own = variable is not None and len(others) < len(scope.to_destroy)
    if (
        is_own
        and source.owner == "unique"
        and facts.sharing.is_last_use(place)
        and not facts.flows.catches
    ):
        scope.to_destroy = others  # moved for certain, so its block has nothing left to destroy
        return code
    is_container = source.tag in CONTAINERS and source.tag is not Tag.ARRAY
    taken = cx.temporary(
        "moved", Code(f"{code.atom}.copy()") if is_container else copy_of(cx, code, kind)
    )
    for part in _emptied(place):
        if part.type.is_object:
            assignments.check_numbers_follow(cx, part)
            cx.emit(f"{expressions.value(cx, part).atom}.clear()")
        else:
            variables.write(cx, part, default(cx, part.type))
    if source.owner == "shared":
        cx.afterwards.append(text.Line(f"{taken} = None"))
    return taken


def _emptied(place: tree.Expression) -> list[tree.Expression]:
    """The parts that a move leaves empty."""
    kind = place.type
    if kind.tag is Tag.TUPLE or (kind.record and all(r.is_plain for r in kind.record.lineage)):
        return [inner for part in parts(place) for inner in _emptied(part)]
    is_fixed_size = kind.size and kind.tag in (Tag.ARRAY, Tag.STRING)
    is_emptied = kind.owner or (kind.tag in (*CONTAINERS, Tag.STRING) and not is_fixed_size)
    return [place] if is_emptied else []


def copy_of(cx: Context, code: Code, kind: Type, is_exact: bool = False) -> Code:
    """`is_exact` says that the value is not of a derived class."""
    if not kind.is_object:
        return code
    if kind.tag is Tag.MT19937 or (kind.record and kind.record.engine):
        return text.call("copy.deepcopy", code)
    if record := kind.record:
        if record.copy_constructor:
            original = Python(kind, code)
            return calls.construction(cx, tree.Construct(kind, [original], record.copy_constructor))
        cx.copied.add(record)
        method = cx.names.generated("copy")
        if is_exact or len(cx.facts.flows.descendants(record)) == 1:
            return Code(f"{code.atom}.{method}()")
        return text.call(f"{cx.names[record]}.{method}", code)
    if kind.tag is Tag.STREAM:
        raise Untranslatable("a copy of a stream")
    if not any(part.is_object for part in kind.arguments) or kind.tag in SETS:
        return Code(f"{code.atom}.copy()")
    with cx.scope():
        if kind.tag is Tag.TUPLE:
            sides = parts(Python(kind, code))
            return tuple_of([copy_of(cx, expressions.value(cx, s), s.type, True) for s in sides])
        item = cx.new_name("item")
        inner = copy_of(cx, Code(item), kind.item, True)
        if kind.tag in MAPS:
            name = cx.new_name("key")
            entries = f"{{{name}: {inner} for {name}, {item} in {code.atom}.items()}}"
            return _dictionary(cx, kind, Code(entries))
        items = Code(f"[{inner} for {item} in {code.within(text.Precedence.OR)}]")
    if kind.tag is Tag.PRIORITY_QUEUE:
        return text.call("PriorityQueue", Code(f"{code.atom}.precedes"), items)
    return collected(cx, kind, items)
