"""Making values, and copying them where C++ would and Python would share."""

from glsim.port import text, tree
from glsim.port.analysis.effects import is_pure
from glsim.port.shapes import is_place, named, uncast
from glsim.port.text import Code
from glsim.port.translation import arithmetic, calls, conversions, expressions, streams, variables
from glsim.port.translation.context import Context, Python, Untranslatable
from glsim.port.types import MAPS, SEQUENCES, SETS, VECTORS, Tag, Type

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
    Tag.KEY_ITERATOR: "None",
    Tag.POINTER: "None",
    Tag.FUNCTION: "None",
    Tag.RANDOM_DEVICE: "None",
    Tag.VOID: "None",
    Tag.TM: "None",
    Tag.GREATER: "None",
    Tag.LESS: "None",
    Tag.MT19937: "random.Random(5489)",
    Tag.VEC2: "vec2()",
    Tag.VEC3: "vec3()",
    Tag.RGB: "RGB()",
}
_FACTORIES = {"0": "int", "0.0": "float", "False": "bool", '""': "str", "[]": "list"}


def default(cx: Context, kind: Type) -> Code:
    if kind.tag in _ZEROS:
        return Code(_ZEROS[kind.tag])
    if kind.record:
        return calls.construction(cx, tree.Construct(kind, [], kind.record.default_constructor))
    if kind.tag is Tag.ARRAY:
        return repeated(cx, tree.Construct(kind.item, []), text.number(kind.size))
    if kind.tag in SEQUENCES:
        return Code("[]")
    if kind.tag in SETS:
        return Code("set()")
    if kind.tag in MAPS:
        return _dictionary(cx, kind, [])
    if kind.tag is Tag.PAIR:
        return text.call("Pair", *(default(cx, side) for side in kind.arguments))
    if kind.tag is Tag.STREAM:
        return Code("Stream()")
    raise Untranslatable(f"the type {kind}")


def repeated(cx: Context, item: tree.Expression, count: Code) -> Code:
    """A list of `count` separate values: copies of an argument, or else each made anew."""
    if not item.type.is_object:
        code = expressions.value(cx, item)
        return text.binary(Code(f"[{code}]"), "*", count)
    is_model = isinstance(cx.facts.flows.parent.get(item), tree.Construct | tree.LibraryCall)
    if isinstance(item, tree.Construct) and (is_pure(item) or not is_model):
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
    if kind.tag in VECTORS:
        return _vector(cx, node)
    if kind.tag is Tag.PAIR:
        return text.call("Pair", *(owned(cx, a, a.type) for a in arguments))
    if kind.tag in SEQUENCES:
        item = arguments[1] if len(arguments) > 1 else tree.Construct(kind.item, [])
        return repeated(cx, item, arithmetic.index(cx, arguments[0]))
    if kind.tag is Tag.STRING:
        count, letter = arithmetic.index(cx, arguments[0]), expressions.value(cx, arguments[1])
        return text.binary(letter, "*", count)
    if kind.tag is Tag.STREAM and kind.spelling.endswith("fstream"):
        return streams.opened(cx, Python(kind, Code("Stream()")), arguments)
    if kind.tag is Tag.STREAM:
        return text.call("Stream", conversions.as_text(cx, arguments[0]))
    if kind.tag is Tag.MT19937:
        return text.call("random.Random", expressions.value(cx, uncast(arguments[0])))
    if kind.tag is Tag.DISTRIBUTION:
        return Code(f"({text.joined(expressions.value(cx, a) for a in arguments)})")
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
        return repeated(cx, node.value, count)
    return _padded(cx, node.value, count)


def _braces(cx: Context, node: tree.Braces) -> Code:
    kind = node.type
    if kind.record:
        pairs = zip(node.items, kind.record.fields, strict=False)
        return text.call(cx.names[kind.record], *(_field_value(cx, i, f.type) for i, f in pairs))
    if kind.tag in MAPS:
        return _dictionary(cx, kind, node.items)
    if kind.tag in SETS:
        keys = text.joined(key(cx, item) for item in node.items)
        return Code(f"{{{keys}}}" if keys else "set()")
    return _padded(cx, node, text.number(max(kind.size, len(node.items))))


def _field_value(cx: Context, item: tree.Expression, kind: Type) -> Code:
    if kind.reference:
        return expressions.value(cx, item) if kind.is_object else variables.reference_to(cx, item)
    return expressions.value(cx, item) if kind.tag in VECTORS else owned(cx, item, kind)


def _padded(cx: Context, node: tree.Braces, length: Code) -> Code:
    kind = node.type.item
    items = [owned(cx, item, kind) for item in node.items]
    given = Code(f"[{text.joined(items)}]")
    if length.text == str(len(items)):
        return given
    zero = tree.Construct(kind, [], kind.record.default_constructor if kind.record else None)
    if all(item == default(cx, kind) for item in items):
        return repeated(cx, zero, length)
    if length.text.isdigit():
        missing = text.number(int(length.text) - len(items))
    else:
        missing = text.binary(length, "-", text.number(len(items)))
    return text.binary(given, "+", repeated(cx, zero, missing))


def _dictionary(cx: Context, kind: Type, entries: list[tree.Expression]) -> Code:
    items = []
    for entry in map(uncast, entries):
        if not isinstance(entry, tree.Construct) or len(entry.arguments) != 2:
            raise Untranslatable("a map that starts with anything but {key, value} pairs")
        items.append(f"{key(cx, entry.arguments[0])}: {owned(cx, entry.arguments[1], kind.item)}")
    given = Code(f"{{{', '.join(items)}}}")
    record = kind.item.record
    if record and not record.engine and not record.default_constructor:
        return given
    zero = default(cx, kind.item).text
    factory = _FACTORIES.get(zero) or (
        zero[:-2] if zero[:-2].isidentifier() and zero.endswith("()") else f"lambda: {zero}"
    )
    return text.call("defaultdict", Code(factory), *[given] * bool(items))


def key(cx: Context, node: tree.Expression) -> Code:
    """A value that a dict or a set is to hold as a key."""
    parts = node.type.arguments if node.type.tag is Tag.PAIR else (node.type,)
    if any(part.is_object for part in parts):
        raise Untranslatable("an object as the key of a map or a set")
    return owned(cx, node, node.type)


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
    can_go = cx.facts.sharing.is_last_use(inner) and not cx.facts.lifetimes.copying_shows(kind)
    if can_go and not is_sliced:
        return expressions.value(cx, inner)
    variable = named(inner)
    is_exact = not is_sliced and variable is not None and not variable.type.reference
    return copy_of(cx, expressions.value(cx, inner), kind, is_exact)


def _moved(cx: Context, place: tree.Expression, kind: Type) -> Code:
    """`std::move(x)`, which leaves a smart pointer null and a container empty."""
    source = place.type
    empties = source.owner or source.tag in (Tag.STRING, Tag.VECTOR, Tag.DEQUE, Tag.LIST, *MAPS)
    if not empties:
        return owned(cx, place, kind)
    if cx.facts.sharing.is_last_use(place) and not cx.facts.lifetimes.needs_destroying(source):
        return expressions.value(cx, place)
    place = variables.settled(cx, place)
    code = expressions.value(cx, place)
    if source.is_object:
        taken = cx.temporary("moved", Code(f"{code.atom}.copy()"))
        cx.emit(f"{code.atom}.clear()")
        return taken
    variable, scope = named(place), cx.frame.scopes[-1]
    others = [other for other in scope.to_destroy if named(other) is not variable]
    is_own = variable is not None and len(others) < len(scope.to_destroy)
    if is_own and source.owner == "unique" and cx.facts.sharing.is_last_use(place):
        scope.to_destroy = others  # moved for certain, so its block has nothing left to destroy
        return code
    taken = cx.temporary("moved", code)
    variables.write(cx, place, default(cx, source))
    if source.owner == "shared":
        cx.afterwards.append(text.Line(f"{taken} = None"))
    return taken


def copy_of(cx: Context, code: Code, kind: Type, is_exact: bool = False) -> Code:
    """`is_exact` says that the value is not of a derived class."""
    if not kind.is_object:
        return code
    if kind.tag is Tag.MT19937 or (kind.record and kind.record.engine):
        return text.call("copy.deepcopy", code)
    if record := kind.record:
        if record.copy_constructor:
            return calls.construction(
                cx, tree.Construct(kind, [Python(kind, code)], record.copy_constructor)
            )
        cx.copied.add(record)
        method = cx.names.generated("copy")
        if is_exact or len(cx.facts.flows.descendants(record)) == 1:
            return Code(f"{code.atom}.{method}()")
        return text.call(f"{cx.names[record]}.{method}", code)
    if kind.tag is Tag.STREAM:
        raise Untranslatable("a copy of a stream")
    if not any(part.is_object for part in kind.arguments) or kind.tag in SETS:
        return Code(f"{code.atom}.copy()")
    if not _has_pointers(kind) and kind.tag not in SEQUENCES:
        return text.call("copy.deepcopy", code)
    with cx.scope():
        item = cx.new_name("item")
        if kind.tag in SEQUENCES:
            inner = copy_of(cx, Code(item), kind.item, True)
            return Code(f"[{inner} for {item} in {code.within(text.Precedence.OR)}]")
        if kind.tag is Tag.PAIR:
            whole = code if code.text.isidentifier() else cx.temporary("pair", code)
            sides = zip(("first", "second"), kind.arguments, strict=True)
            return text.call(
                "Pair", *(copy_of(cx, Code(f"{whole}.{s}"), t, True) for s, t in sides)
            )
        name, inner = cx.new_name("key"), copy_of(cx, Code(item), kind.item, True)
        entries = Code(f"{{{name}: {inner} for {name}, {item} in {code.atom}.items()}}")
        empty = default(cx, kind)
        return text.call("defaultdict", *empty.operands, entries) if empty.operands else entries


def _has_pointers(kind: Type) -> bool:
    """Whether deepcopy would copy too much, or pass over the program's own way of copying."""
    return kind.tag in (Tag.POINTER, Tag.RECORD) or any(map(_has_pointers, kind.arguments))
