"""<algorithm>, as comprehensions and Python's built-in functions."""

from contextlib import nullcontext
from dataclasses import replace

from glsim.port import text, tree, types
from glsim.port.reading import places
from glsim.port.shapes import any_item, is_call, same, uncast
from glsim.port.text import Code, Precedence
from glsim.port.translation import assignments, expressions, lifetimes, values
from glsim.port.translation.context import Context, Python, Untranslatable, place_named, writes
from glsim.port.translation.ranges import Span, apply, item_name, ordering, relation, span_of
from glsim.port.types import MAPS, SEQUENCES, Tag, Type


def _test(
    cx: Context, node: tree.LibraryCall, span: Span, given: tree.Expression, item: Code
) -> Code:
    """Whether an item is one of those sought."""
    place = place_named(span.item, item)
    if node.name.endswith(("_if", "_of")):
        return apply(cx, given, [place], expressions.condition)
    sought = Python(given.type, expressions.reusable(cx, given, "sought"))
    return relation(cx, place, "==", sought)


@writes("count", "count_if", "any_of", "all_of", "none_of", "copy_if")
def _test_items(cx: Context, node: tree.LibraryCall) -> Code:
    span, (given,) = span_of(cx, node)
    with cx.scope():
        name = item_name(cx, given)
        test = _test(cx, node, span, given, name)
        each, kept = f"for {name} in {span.items(cx)}", test.within(Precedence.OR)
        if node.name == "copy_if":
            copy = values.converted(cx, place_named(span.item, name), node.type.item)
            return Code(f"[{copy} {each} if {kept}]")
    if node.name in ("count", "count_if"):
        return Code(f"sum(1 {each} if {kept})")
    found = Code(f"{'all' if node.name == 'all_of' else 'any'}({test} {each})")
    return text.negation(found) if node.name == "none_of" else found


@writes("find", "find_if")
def _find(cx: Context, node: tree.LibraryCall) -> Code:
    span, (given,) = span_of(cx, node)
    with cx.scope():
        at = Code(cx.new_name("index" if span.is_indexed else "key"))
        item, each = expressions.value(cx, span.at(at)), f"{at} in {span.positions(cx)}"
        if span.is_indexed and not span.is_backwards:
            item = item_name(cx, given)
            numbered = text.call("enumerate", span.items(cx), *filter(None, [span.start]))
            each = f"{at}, {item} in {numbered}"
        test = _test(cx, node, span, given, item).within(Precedence.OR)
    return Code(f"next(({at} for {each} if {test}), {span.end})")


@writes("lower_bound", "upper_bound", "binary_search")
def _bound(cx: Context, node: tree.LibraryCall) -> Code:
    span, (given,) = span_of(cx, node)
    if not span.is_indexed or span.is_backwards or ordering(cx, span.item, [])[0]:
        raise Untranslatable(f"{node.name}() over these items")
    bounds = [] if span.is_whole else [span.first, span.end]
    arguments = [span.holder, expressions.reusable(cx, given, "sought"), *bounds]
    left, right = (text.call(f"bisect.bisect_{side}", *arguments) for side in ("left", "right"))
    return {"lower_bound": left, "upper_bound": right}.get(node.name) or text.binary(
        left, "<", right
    )


@writes("min_element", "max_element")
def _extreme(cx: Context, node: tree.LibraryCall) -> Code:
    span, given = span_of(cx, node)
    key, descending = ordering(cx, span.item, given, mirrored=node.name == "max_element")
    with cx.scope():
        at = Code(cx.new_name("index" if span.is_indexed else "key"))
        item = expressions.value(cx, span.at(at))
    measure = text.call(key.atom, item) if key else item
    options = f"key=lambda {at}: {measure}, default={span.end}"
    return Code(f"{'max' if descending else 'min'}({span.positions(cx)}, {options})")


@writes("for_each")
def _for_each(cx: Context, node: tree.LibraryCall) -> None:
    span, (action,) = span_of(cx, node)
    known = cx.facts.flows.function_of(action)
    if action.type.record and action.type.record.all_fields:
        action = Python(action.type, cx.temporary("action", values.owned(cx, action, action.type)))
    with cx.scope():
        if known and known.parameters[0] in cx.facts.references.boxed:
            name = Code(cx.new_name("index"))
            item, source = span.at(name), span.positions(cx)
        else:
            name = item_name(cx, action)
            item, source = place_named(span.item, name), span.items(cx)
        cx.emit(f"for {name} in {source}:", [text.Line(apply(cx, action, [item]).text)])


@writes("accumulate")
def _accumulate(cx: Context, node: tree.LibraryCall) -> Code:
    span, (start, *step) = span_of(cx, node)
    kind = node.type
    is_exact = kind == span.item and kind.tag is Tag.INT and kind.size >= 32 and not kind.unsigned
    is_double = kind.tag is Tag.FLOAT and not node.is_rounded
    if not step and span.item.tag in (Tag.INT, Tag.FLOAT) and (is_exact or is_double):
        return text.call("sum", span.items(cx), expressions.value(cx, start))
    if kind.record and not step:
        raise Untranslatable("accumulate() with a class's own operator+")
    total = Python(kind, cx.temporary("total", values.owned(cx, start, kind)))
    with cx.scope():
        name = Code(cx.new_name("item"))
        item = place_named(span.item, name)
        result = apply(cx, step[0], [total, item], wanted=kind) if step else None
        with cx.block(f"for {name} in {span.items(cx)}:"):
            if result:
                cx.emit(f"{total.code} = {result}")
            else:
                assignments.assign(
                    cx, tree.Assign(kind, "+", item, total, is_rounded=node.is_rounded)
                )
    return total.code


@writes("of_range", "transform")
def _collect(cx: Context, node: tree.LibraryCall) -> Code:
    span, change = span_of(cx, node)
    kind = node.type
    wanted = Type(Tag.TUPLE, kind.arguments) if kind.tag in MAPS else kind.item
    items = span.items(cx)
    if change or span.item != wanted or wanted.is_object:
        with cx.scope():
            name = item_name(cx, change[0]) if change else Code(cx.new_name("item"))
            item = place_named(span.item, name)
            if change:
                made = apply(cx, change[0], [item], wanted=wanted)
            else:
                made = values.converted(cx, item, wanted)
            items = Code(f"[{made} for {name} in {items}]")
    elif kind.tag in SEQUENCES:
        items = text.call("list", items)
    return values.collected(cx, kind, items)


def _kept_items(cx: Context, node: tree.LibraryCall) -> tuple[Span, Code]:
    span, given = span_of(cx, node)
    ends = cx.facts.lifetimes.needs_destroying(span.item) and span.item.owner != "shared"
    if not given and not ends and not span.item.is_object:
        with cx.scope():
            item = cx.new_name("item")
            return span, Code(f"[{item} for {item}, _ in itertools.groupby({span.items(cx)})]")
    kept = cx.temporary("kept", Code("[]")) if ends or not given else None
    with cx.scope():
        name = item_name(cx, given[0]) if given else Code(cx.new_name("item"))
        if given:
            test = _test(cx, node, span, given[0], name)
        else:
            last, item_place = (place_named(span.item, c) for c in (Code(f"{kept}[-1]"), name))
            test = text.binary(Code(f"{kept}"), "and", relation(cx, last, "==", item_place))
        if kept is None:
            keeps = text.negation(test).within(Precedence.OR)
            return span, Code(f"[{name} for {name} in {span.items(cx)} if {keeps}]")
        with cx.block(f"for {name} in {span.items(cx)}:"):
            with cx.block(f"if {test}:"):
                lifetimes.destroy_item(cx, name, span.item)
            cx.emit("else:", [text.Line(f"{kept}.append({name})")])
    return span, kept


@writes("vector.remove", "vector.remove_if", "vector.unique")
def _remove_now(cx: Context, node: tree.LibraryCall) -> None:
    span, kept = _kept_items(cx, node)
    span.replace(cx, kept)


def erase_removed(cx: Context, first: tree.Expression, last: tree.Expression) -> bool:
    """`v.erase(remove_if(v.begin(), v.end(), test), v.end())`"""
    removal = uncast(first)
    if not is_call(removal, "remove", "remove_if", "unique") or not removal.container:
        return False
    if not same(uncast(removal.arguments[1]), uncast(last)):
        return False
    if cx.facts.references.is_pinned(item := any_item(removal.container)):
        if not cx.facts.lifetimes.needs_destroying(item.type):
            return False
        cx.warn(
            cx.origin,
            "a pointer to an item follows that item here, but in C++ it stays at its index",
        )
    _remove_now(cx, removal)
    return True


@writes("remove", "remove_if", "unique")
def _remove(cx: Context, node: tree.LibraryCall) -> Code:
    """Without the erase, which comes later: the list keeps its length."""
    if cx.facts.lifetimes.needs_destroying(node.arguments[0].type.item):
        raise Untranslatable("remove() apart from its erase(), on items that have a destructor")
    span, kept = _kept_items(cx, node)
    kept = cx.held("kept", kept)
    span.stop = text.offset(span.first, "+", text.call("len", kept))
    span.rearrange(cx, kept)
    return span.stop


@writes("sort", "vector.sort")
def _sort(cx: Context, node: tree.LibraryCall) -> None:
    span, given = span_of(cx, node)
    key, descending = ordering(cx, span.item, given)
    if span.is_backwards and not span.item.is_object and not key:
        span.is_backwards, descending = False, not descending
    options = [Code(f"key={key}")] if key else []
    if descending:
        options.append(Code("reverse=True"))
    if node.name == "vector.sort" or span.is_plain_list(cx):  # a std::list relinks its items
        cx.emit(text.call(f"{span.holder}.sort", *options).text)
    else:
        span.rearrange(cx, text.call("sorted", span.items(cx), *options))


@writes("reverse", "shuffle", "rotate")
def _reorder(cx: Context, node: tree.LibraryCall) -> None:
    if node.name == "rotate":
        first, middle, last = node.arguments
        ranges = ([first, last], [middle, last], [first, middle])
        span, *halves = (span_of(cx, replace(node, arguments=ends))[0] for ends in ranges)
        span.rearrange(cx, text.binary(halves[0].slice, "+", halves[1].slice))
        return
    span, given = span_of(cx, node)
    if node.name == "shuffle":
        source = expressions.value(cx, given[0]).atom if given else "random"
        span.rearrange(cx, text.call(f"{source}.sample", span.items(cx), span.length))
    elif span.is_plain_list(cx) and span.container.type not in cx.facts.iterators.linked:
        cx.emit(f"{span.holder}.reverse()")
    else:
        span.rearrange(cx, Code(f"{span.items(cx).atom}[::-1]"))


@writes("fill", "iota", "generate", "replace")
def _fill(cx: Context, node: tree.LibraryCall) -> None:
    span, given = span_of(cx, node)
    if node.name == "fill" and not span.item.is_object and not span.item.owner:
        span.rearrange(cx, values.repeated(cx, places.convert(given[0], span.item), span.length))
        return
    if node.name == "iota" and span.item.tag is given[0].type.tag is Tag.INT:
        start = expressions.reusable(cx, given[0])
        numbers = text.call("range", start, text.offset(start, "+", span.length))
        span.rearrange(cx, text.call("list", numbers))
        return
    *sought, new = given
    if node.name != "generate":
        new = place_named(new.type, cx.temporary("model", expressions.value(cx, new)))
    with cx.scope():
        at = Code(cx.new_name("index"))
        item = span.at(at)
        if node.name == "generate":
            new = Python(span.item, apply(cx, new, [], wanted=span.item))
        test = _test(cx, node, span, sought[0], expressions.value(cx, item)) if sought else None
        with cx.block(f"for {at} in {span.positions(cx)}:"):
            with cx.block(f"if {test}:") if test else nullcontext():
                assignments.assign(
                    cx, tree.Assign(item.type, "", places.convert(new, item.type), item)
                )
            if node.name == "iota":
                assignments.assign(cx, tree.Assign(new.type, "+", tree.Literal(types.INT, 1), new))


@writes("overwrite")
def _overwrite(cx: Context, node: tree.LibraryCall) -> None:
    """What `copy` and `transform` do with their results."""
    target, source = node.arguments
    items = cx.held("values", expressions.new_value(cx, source))
    span, _ = span_of(cx, replace(node, arguments=[target, target]))
    span.stop = text.offset(span.first, "+", text.call("len", items))
    if cx.facts.lifetimes.copying_has_side_effects(span.item):
        raise Untranslatable("overwriting a range of objects that copy or destroy themselves")
    span.rearrange(cx, items)
