"""<algorithm>, as comprehensions and Python's built-in functions."""

from collections.abc import Callable
from dataclasses import dataclass

from glsim.port import text, tree, types
from glsim.port.shapes import named, same, uncast
from glsim.port.text import Code, Precedence
from glsim.port.translation import (
    arithmetic,
    calls,
    expressions,
    functions,
    lifetimes,
    values,
    variables,
)
from glsim.port.translation.context import Context, Python, Untranslatable
from glsim.port.types import Tag, Type

_REWRITE_TEXT = ("reverse", "for_each", "transform")


@dataclass
class _Range:
    holder: str
    item: Type
    start: Code
    stop: Code

    @property
    def is_whole(self) -> bool:
        return self.start.text == "0" and self.stop.text == f"len({self.holder})"

    @property
    def slice(self) -> str:
        stop = "" if self.stop.text == f"len({self.holder})" else self.stop.text
        return f"{self.holder}[{'' if self.start.text == '0' else self.start}:{stop}]"

    @property
    def items(self) -> str:
        return self.holder if self.is_whole else self.slice

    @property
    def indices(self) -> Code:
        return text.call("range", *[self.start] * (self.start.text != "0"), self.stop)


def _range(cx: Context, node: tree.LibraryCall) -> tuple[_Range, list[tree.Expression]]:
    """The items that a call works on, and its other arguments."""
    if node.name.startswith("vector.") and node.name != "vector.of_range":
        holder = expressions.value(cx, variables.settled(cx, node.arguments[0])).atom
        whole = _Range(holder, node.arguments[0].type.item, Code("0"), Code(f"len({holder})"))
        return whole, node.arguments[1:]
    assert node.container is not None
    if node.changes and node.container.type.is_text and node.name not in _REWRITE_TEXT:
        raise Untranslatable(f"{node.name}() on a string")
    return _between(cx, node.container, *node.arguments[:2]), node.arguments[2:]


def _between(
    cx: Context, container: tree.Expression, first: tree.Expression, last: tree.Expression
) -> _Range:
    container = uncast(container)
    if first.type.tag not in (Tag.ITERATOR, Tag.POINTER):
        raise Untranslatable("an algorithm over a map, a set or a reversed range")
    holder = expressions.value(cx, container).atom
    stop = _position(cx, container, last)
    if container.type.tag is Tag.ARRAY and stop.text == str(container.type.size):
        stop = Code(f"len({holder})")
    return _Range(holder, first.type.item, _position(cx, container, first), stop)


def _position(cx: Context, container: tree.Expression, iterator: tree.Expression) -> Code:
    inner = uncast(iterator)
    if iterator.type.tag is not Tag.POINTER or isinstance(inner, tree.LibraryCall):
        return expressions.reusable(cx, inner, "position")
    if same(inner, container):
        return Code("0")
    if isinstance(inner, tree.AddressOf) and isinstance(item := inner.operand, tree.Index):
        return arithmetic.index(cx, item.index)
    if isinstance(inner, tree.Binary) and inner.operator in ("+", "-"):
        start, offset = _position(cx, container, inner.left), arithmetic.index(cx, inner.right)
        return offset if start.text == "0" else text.binary(start, inner.operator, offset)
    raise Untranslatable("arithmetic on a pointer")


def copied_range(cx: Context, first: tree.Expression, last: tree.Expression) -> Code:
    source = next((n.container for n in first.walk() if isinstance(n, tree.LibraryCall)), None)
    if source is None and first.type.tag is Tag.POINTER:
        source = first
    if source is None:
        raise Untranslatable("a range whose container is not evident here")
    return _copies(cx, _between(cx, source, first, last))


def _copies(cx: Context, span: _Range) -> Code:
    if not span.item.is_object:
        return Code(span.slice)
    return values.copy_of(cx, Code(span.items), Type(Tag.VECTOR, (span.item,)))


def _operator(record: tree.Record, symbol: str) -> tree.Function:
    for ancestor in reversed(record.lineage):
        for method in ancestor.functions("method"):
            if method.name == f"operator{symbol}" and len(method.parameters) == 1:
                return method
    raise Untranslatable(f"an algorithm that uses an operator{symbol} from outside {record.name}")


def _relation(cx: Context, left: tree.Expression, symbol: str, right: tree.Expression) -> Code:
    if record := left.type.record:
        return calls.invocation(cx, tree.Call(types.BOOL, _operator(record, symbol), left, [right]))
    return arithmetic.compare(cx, left, symbol, right)


def _name_for(cx: Context, test: tree.Expression, position: int = 0, usual: str = "item") -> str:
    function = cx.facts.flows.function_of(test)
    own = function.parameters[position].name if function and function.parameters else "_"
    return cx.new_name(usual if own == "_" else own)


def _apply(cx: Context, function: tree.Expression, kind: Type, names: list[str]) -> Code:
    """A predicate's answer for the items of these names."""
    items: list[tree.Expression] = [Python(kind, Code(name)) for name in names]
    inner = uncast(function)
    if inner.type.tag in (Tag.GREATER, Tag.LESS):
        return _relation(cx, items[0], ">" if inner.type.tag is Tag.GREATER else "<", items[1])
    if inner.type.record:
        callee = expressions.reusable(cx, inner, "test")
        return text.call(callee.atom, *map(Code, names))
    known = cx.facts.flows.function_of(inner)
    if known and any(p in cx.facts.references.boxed and p.type.reference for p in known.parameters):
        raise Untranslatable("an algorithm whose function changes a number through a reference")
    if isinstance(inner, tree.FunctionValue) and inner.body:
        if code := functions.inlined(cx, inner, names, expressions.condition):
            return code
        callee = Code(cx.new_name("test"))
        functions.define_lambda(cx, inner, callee.text)
        return text.call(callee.text, *map(Code, names))
    return text.call(expressions.reusable(cx, inner, "test").atom, *map(Code, names))


def _test(
    cx: Context, node: tree.LibraryCall, span: _Range, given: tree.Expression
) -> tuple[str, Code]:
    """A name for each item, and whether that item is one of those sought."""
    name = _name_for(cx, given)
    if node.name.endswith(("_if", "_of", "for_each")):
        return name, _apply(cx, given, span.item, [name])
    sought = Python(given.type, expressions.reusable(cx, given, "sought"))
    return name, _relation(cx, Python(span.item, Code(name)), "==", sought)


def _search(cx: Context, node: tree.LibraryCall) -> Code | None:
    span, (given,) = _range(cx, node)
    with cx.scope():
        name, test = _test(cx, node, span, given)
        each, kept = f"for {name} in {span.items}", test.within(Precedence.OR)
        match node.name:
            case "for_each":
                cx.emit(f"{each}:", [text.Line(test.text)])
                return None
            case "count" | "count_if":
                return Code(f"sum(1 {each} if {kept})")
            case "any_of" | "all_of":
                return Code(f"{node.name[:3]}({test} {each})")
            case "none_of":
                return text.negation(Code(f"any({test} {each})"))
        at = cx.new_name("index")
        numbered = text.call(
            "enumerate", Code(span.items), *[span.start] * (span.start.text != "0")
        )
        return Code(f"next(({at} for {at}, {name} in {numbered} if {kept}), {span.stop})")


def _survivors(cx: Context, node: tree.LibraryCall) -> tuple[_Range, Code]:
    span, (given,) = _range(cx, node)
    needs_destroying = (
        cx.facts.lifetimes.needs_destroying(span.item) and span.item.owner != "shared"
    )
    kept = cx.temporary("kept", Code("[]")) if needs_destroying else None
    with cx.scope():
        name, test = _test(cx, node, span, given)
        if kept is None:
            keeps = text.negation(test).within(Precedence.OR)
            return span, Code(f"[{name} for {name} in {span.items} if {keeps}]")
        with cx.block(f"for {name} in {span.items}:"):
            with cx.block(f"if {test}:"):
                lifetimes.destroy_item(cx, Code(name), span.item)
            cx.emit("else:", [text.Line(f"{kept}.append({name})")])
    return span, kept


def _remove_now(cx: Context, node: tree.LibraryCall) -> None:
    span, kept = _survivors(cx, node)
    cx.emit(f"{span.slice} = {kept}")


def erase_removed(
    cx: Context, container: tree.Expression, first: tree.Expression, last: tree.Expression
) -> bool:
    """`v.erase(remove_if(v.begin(), v.end(), test), v.end())`"""
    removal = uncast(first)
    if not isinstance(removal, tree.LibraryCall) or removal.name not in ("remove", "remove_if"):
        return False
    if not same(uncast(removal.arguments[1]), uncast(last)):
        return False
    _remove_now(cx, removal)
    return True


def _remove(cx: Context, node: tree.LibraryCall) -> Code:
    """Without the erase, which comes later: the list keeps its length."""
    if cx.facts.lifetimes.needs_destroying(node.arguments[0].type.item):
        raise Untranslatable("remove() apart from its erase(), on items that have a destructor")
    span, kept = _survivors(cx, node) if node.name != "unique" else _distinct(cx, node)
    kept = cx.temporary("kept", kept)
    end = text.call("len", kept)
    end = end if span.start.text == "0" else text.binary(span.start, "+", end)
    cx.emit(f"{span.holder}[{span.start}:{end}] = {kept}")
    return end


def _distinct(cx: Context, node: tree.LibraryCall) -> tuple[_Range, Code]:
    span, _ = _range(cx, node)
    if span.item.record:
        raise Untranslatable("unique() on objects of a class")
    with cx.scope():
        item = cx.new_name("item")
        return span, Code(f"[{item} for {item}, _ in itertools.groupby({span.items})]")


def _ordering(cx: Context, kind: Type, given: list[tree.Expression]) -> tuple[str, bool]:
    """A key function, if one is needed, and whether the order is descending."""
    if not given:
        if kind.record:
            _operator(kind.record, "<")
        elif kind.tag is Tag.POINTER:
            raise Untranslatable("ordering pointers by their addresses")
        return "", False
    with cx.scope():
        first, second = _name_for(cx, given[0], 0, "a"), _name_for(cx, given[0], 1, "b")
        precedes = _apply(cx, given[0], kind, [first, second])
        if precedes.operator in ("<", ">") and kind.tag is not Tag.PAIR:
            with cx.collecting():
                left, right = _apply(cx, given[0], kind, [second, first]).operands
            # The same measure of each item, and of nothing else: a key.
            if (right, left) == precedes.operands and not _mentions(right, second):
                key = "" if right.text == first else f"lambda {first}: {right}"
                return key, precedes.operator == ">"
        order = text.choice(Code("-1"), precedes, Code("0"))
        return f"functools.cmp_to_key(lambda {first}, {second}: {order})", False


def _mentions(code: Code, name: str) -> bool:
    return name in functions.names_in([text.Line(code.text)])


def _sort(cx: Context, node: tree.LibraryCall) -> None:
    ends = [uncast(argument) for argument in node.arguments[:2]]
    is_backwards = [getattr(end, "name", "") for end in ends] == ["rbegin", "rend"]
    if is_backwards and node.container:
        node = tree.LibraryCall(node.type, "vector.sort", [node.container, *node.arguments[2:]])
    span, given = _range(cx, node)
    key, descending = _ordering(cx, span.item, given)
    descending ^= is_backwards
    options = [*[f"key={key}"] * bool(key), *["reverse=True"] * descending]
    if span.is_whole:
        cx.emit(f"{span.holder}.sort({', '.join(options)})")
    else:
        cx.emit(f"{span.slice} = sorted({', '.join([span.slice, *options])})")


def _extreme(cx: Context, node: tree.LibraryCall) -> Code:
    span, given = _range(cx, node)
    key, descending = _ordering(cx, span.item, given)
    is_greatest = (node.name == "max_element") != descending
    if "cmp_to_key" in key and is_greatest:
        # max() asks whether the newcomer is greater, which is the same test the other way round.
        key = key.replace(": -1 if ", ": 1 if ", 1)
        head, _, tail = key.partition(": ")
        first, second = head.removeprefix("functools.cmp_to_key(lambda ").split(", ")
        key = f"functools.cmp_to_key(lambda {second}, {first}: {tail}"
    with cx.scope():
        at = cx.new_name("index")
        measure = f"({key})({span.holder}[{at}])" if key else f"{span.holder}[{at}]"
    word = "max" if is_greatest else "min"
    return Code(f"{word}({span.indices}, key=lambda {at}: {measure}, default={span.stop})")


def _rewrite(cx: Context, node: tree.LibraryCall) -> None:
    span, given = _range(cx, node)
    if span.item.tag is Tag.CHAR:
        assert node.container is not None
        if node.name != "reverse" or not span.is_whole or node.container.type.tag is not Tag.STRING:
            raise Untranslatable(f"{node.name}() on text")
        variables.write(cx, node.container, Code(f"{span.holder}[::-1]"))
        return
    count = span.stop if span.start.text == "0" else text.binary(span.stop, "-", span.start)
    first = [g if g.type == span.item else tree.Cast(span.item, g) for g in given]
    if node.name == "fill":
        cx.emit(f"{span.slice} = {values.repeated(cx, first[0], count)}")
    elif node.name == "iota" and span.item.tag is Tag.INT:
        start = expressions.reusable(cx, first[0])
        cx.emit(f"{span.slice} = range({start}, {text.binary(start, '+', count)})")
    elif node.name == "reverse":
        cx.emit(
            f"{span.holder}.reverse()" if span.is_whole else f"{span.slice} = {span.slice}[::-1]"
        )
    elif node.name == "shuffle":
        source = expressions.value(cx, given[0]).atom if given else "random"
        cx.emit(f"{span.slice} = {source}.sample({span.items}, {count})")
    else:
        raise Untranslatable(f"{node.name}() on these items")


def _transform(cx: Context, node: tree.LibraryCall) -> None:
    """Only in place: `transform(v.begin(), v.end(), v.begin(), change)`."""
    span, (target, change) = _range(cx, node)
    if not same(uncast(target), uncast(node.arguments[0])) or not span.is_whole:
        raise Untranslatable("transform() into another place")
    assert node.container is not None
    if span.item.tag is Tag.CHAR:
        case = named(uncast(change))
        if case is None or case.name not in ("toupper", "tolower") or case.kind != "library":
            raise Untranslatable("transform() on a string, other than to change its case")
        variables.write(cx, node.container, Code(f"{span.holder}.{case.name[2:]}()"))
        return
    known = cx.facts.flows.function_of(change)
    if known is None or known.result != span.item or known.result.reference:
        raise Untranslatable("transform() with a function that returns another type")
    function = expressions.value(cx, change)
    cx.emit(f"{span.slice} = {text.call('map', function, Code(span.items))}")


def _accumulate(cx: Context, node: tree.LibraryCall) -> Code:
    span, (start,) = _range(cx, node)
    if start.type.tag not in (span.item.tag, Tag.FLOAT) or start.type.tag is Tag.STRING:
        raise Untranslatable("accumulate() that starts from another type than its items'")
    return text.call("sum", Code(span.items), expressions.value(cx, start))


HANDLERS: dict[str, Callable[[Context, tree.LibraryCall], Code | None]] = {
    **dict.fromkeys(["find", "find_if", "count", "count_if", "for_each"], _search),
    **dict.fromkeys(["any_of", "all_of", "none_of"], _search),
    **dict.fromkeys(["remove", "remove_if", "unique"], _remove),
    **dict.fromkeys(["vector.remove", "vector.remove_if"], _remove_now),
    **dict.fromkeys(["sort", "vector.sort"], _sort),
    **dict.fromkeys(["min_element", "max_element"], _extreme),
    **dict.fromkeys(["fill", "iota", "reverse", "shuffle"], _rewrite),
    "transform": _transform,
    "accumulate": _accumulate,
    "vector.of_range": lambda cx, node: _copies(cx, _range(cx, node)[0]),
}
