"""What the algorithms share: the range that they work on, and the functions that they are given."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from glsim.port import library, text, tree, types
from glsim.port.reading import places
from glsim.port.shapes import any_item, constant, is_call, mentions, named, same, uncast
from glsim.port.text import Code
from glsim.port.translation import (
    arithmetic,
    assignments,
    calls,
    containers,
    expressions,
    functions,
    loops,
    values,
    variables,
)
from glsim.port.translation.context import Context, Python, Untranslatable, place_named
from glsim.port.types import MAPS, SETS, Tag, Type


@dataclass
class Span:
    """The part of a container that an algorithm works on."""

    container: tree.Expression
    holder: Code
    start: Code | None = None  # None is the container's own start, or end
    stop: Code | None = None
    is_backwards: bool = False

    @property
    def item(self) -> Type:
        kind = self.container.type
        return Type(Tag.TUPLE, kind.arguments) if kind.tag in MAPS else kind.item

    @property
    def is_indexed(self) -> bool:
        return self.container.type.tag not in (*MAPS, *SETS)

    @property
    def is_whole(self) -> bool:
        return not self.start and not self.stop

    @property
    def first(self) -> Code:
        return self.start or text.number(0)

    @property
    def length(self) -> Code:
        return text.offset(self.stop or text.call("len", self.holder), "-", self.first)

    @property
    def end(self) -> Code:
        """The iterator that says "not found"."""
        if not self.is_indexed:
            return Code("None")
        return text.number(-1) if self.is_backwards else self.stop or text.call("len", self.holder)

    @property
    def slice(self) -> Code:
        return Code(f"{self.holder}[{self.start or ''}:{self.stop or ''}]")

    def at(self, position: Code) -> tree.Expression:
        kind = self.container.type
        if self.is_indexed:
            return tree.Index(self.item, self.container, Python(types.INT, position), checked=True)
        key = Python(kind.arguments[0], position)
        return tree.Entry(self.item, self.container, key) if kind.tag in MAPS else key

    def positions(self, cx: Context) -> Code:
        if not self.is_indexed:
            return loops.in_order(self.container.type, self.holder, self.is_backwards)
        indices = text.call(
            "range", *filter(None, [self.start]), self.stop or text.call("len", self.holder)
        )
        return text.call("reversed", indices) if self.is_backwards else indices

    def items(self, cx: Context) -> Code:
        """In the order that C++ visits them."""
        if self.container.type.tag in MAPS:
            with cx.scope():
                key = Code(cx.new_name("key"))
                entry = expressions.value(cx, self.at(key))
                return Code(f"[{entry} for {key} in {self.positions(cx)}]")
        if not self.is_indexed:
            return self.positions(cx)
        if self.is_backwards:
            return Code(f"{self.holder}[::-1]")
        return self.holder if self.is_whole else self.slice

    def is_plain_list(self, cx: Context) -> bool:
        """Whether it is all of a list whose objects may change places."""
        is_list = self.container.type.tag is not Tag.STRING and not self.is_backwards
        is_free = not cx.facts.references.is_pinned(any_item(self.container))
        is_linked = self.container.type in cx.facts.iterators.linked
        return self.is_whole and is_list and is_free and not is_linked

    def replace(self, cx: Context, items: Code) -> None:
        """Put these very objects, of any number, where the range is."""
        kind = self.container.type
        if self.is_backwards:
            items = Code(f"{items.atom}[::-1]")
        if not kind.is_text:
            cx.emit(f"{self.slice} = {items}")
            return
        if kind.tag is Tag.POINTER:
            raise Untranslatable("changing text through a char pointer")
        code = text.call('"".join', items)
        code = text.binary(Code(f"{self.holder}[:{self.start}]"), "+", code) if self.start else code
        code = text.binary(code, "+", Code(f"{self.holder}[{self.stop}:]")) if self.stop else code
        variables.write(cx, self.container, code)

    def rearrange(self, cx: Context, items: Code) -> None:
        """Give each place of the range a value, as a reference to that place then sees."""
        is_linked = self.container.type in cx.facts.iterators.linked
        if not is_linked and not cx.facts.references.is_pinned(any_item(self.container)):
            self.replace(cx, items)
            return
        if cx.facts.lifetimes.copying_has_side_effects(self.item):
            cx.warn(
                cx.origin,
                "a pointer to an item follows that item here, but in C++ it stays at its index",
            )
            self.replace(cx, items)
            return
        copies = values.copy_of(cx, text.call("list", items), Type(Tag.VECTOR, (self.item,)))
        assignments.assign_each(cx, self.container, self.positions(cx), copies)


def span_of(cx: Context, node: tree.LibraryCall) -> tuple[Span, list[tree.Expression]]:
    """The items that a call works on, and its other arguments."""
    is_method = not library.record_of(node).on_range
    container = variables.settled(cx, uncast(node.container or node.arguments[0]))
    span = Span(container, Code(expressions.value(cx, container).atom))
    if is_method:
        return span, node.arguments[1:]
    first, last, *rest = node.arguments
    span.is_backwards = first.type.tag in (Tag.REVERSE_ITERATOR, Tag.REVERSE_KEY_ITERATOR)
    is_whole = is_call(uncast(first), "begin", "rbegin") and is_call(uncast(last), "end", "rend")
    if not is_whole and (span.is_backwards or not span.is_indexed):
        raise Untranslatable("an algorithm over part of a map, a set or a reversed range")
    if not is_whole:
        span.start = None if is_call(uncast(first), "begin") else position(cx, container, first)
        span.stop = None if _is_end(container, last) else position(cx, container, last)
        span.start = None if span.start and span.start.number == 0 else span.start
    return span, rest


def _is_end(container: tree.Expression, iterator: tree.Expression) -> bool:
    match inner := uncast(iterator):
        case tree.Binary(operator="+", left=left, right=right) if same(uncast(left), container):
            return container.type.tag is Tag.ARRAY and constant(right) == container.type.size
    return is_call(inner, "end")


def position(cx: Context, container: tree.Expression, iterator: tree.Expression) -> Code:
    inner = uncast(iterator)
    if iterator.type.tag is not Tag.POINTER or isinstance(inner, tree.LibraryCall):
        return containers.index_of(cx, inner, expressions.reusable(cx, inner, "position"))
    if same(inner, container):
        return text.number(0)
    if isinstance(inner, tree.AddressOf) and isinstance(item := inner.operand, tree.Index):
        return arithmetic.index(cx, item.index)
    if isinstance(inner, tree.Binary) and inner.operator in ("+", "-"):
        start = position(cx, container, inner.left)
        return text.offset(start, inner.operator, arithmetic.index(cx, inner.right))
    raise Untranslatable("arithmetic on a pointer")


def relation(cx: Context, left: tree.Expression, symbol: str, right: tree.Expression) -> Code:
    record = left.type.record
    if record is None:
        is_mixed = left.type != right.type and Tag.CHAR in (left.type.tag, right.type.tag)
        return arithmetic.compare(
            cx, left, symbol, places.convert(right, left.type) if is_mixed else right
        )
    found = (r.comparisons[symbol] for r in reversed(record.lineage) if symbol in r.comparisons)
    if (function := next(found, None)) is None:
        raise Untranslatable(f"an algorithm that needs an operator{symbol} of {record.name}'s")
    receiver, given = (left, [right]) if function.this else (None, [left, right])
    return calls.invocation(cx, tree.Call(types.BOOL, function, receiver, given))


def item_name(cx: Context, given: tree.Expression, position: int = 0, usual: str = "item") -> Code:
    """A new name for an item: the one that the function it is given to has for it."""
    function = cx.facts.flows.function_of(given)
    own = function.parameters[position].name if function and function.parameters else "_"
    return Code(cx.new_name(usual if own == "_" else own))


def apply(
    cx: Context,
    function: tree.Expression,
    items: list[tree.Expression],
    translate: Callable[[Context, tree.Expression], Code] | None = None,
    wanted: Type | None = None,
) -> Code:
    """What a function gives for these items. Whatever it needs first is written once, now."""
    inner = uncast(function)
    if inner.type.tag in (Tag.GREATER, Tag.LESS):
        return relation(cx, items[0], ">" if inner.type.tag is Tag.GREATER else "<", items[1])
    if inner.type.tag is Tag.MANIPULATOR and (case := named(inner)):  # toupper, tolower
        return text.call(case.name, expressions.value(cx, items[0]))
    known = cx.facts.flows.called_as(inner)
    if len(known) != 1:
        return calls.value_of(cx, tree.Invoke(wanted or types.VOID, inner, items))
    parameters = known[0].parameters
    given = [places.convert(item, p.type) for item, p in zip(items, parameters, strict=False)]
    code = None
    if isinstance(inner, tree.FunctionValue) and inner.body and given == items:
        names = [expressions.value(cx, item).atom for item in items]
        code = functions.inlined(cx, inner, names, translate or expressions.value)
    if code is None and isinstance(inner, tree.FunctionValue) and inner.body:
        inner = Python(inner.type, Code(cx.new_name("test" if translate else "action")))
        functions.define_lambda(cx, cast(tree.FunctionValue, uncast(function)), inner.code.text)
    if code is None:
        callee = expressions.reusable(cx, inner, "test").atom
        code = text.call(callee, *calls.arguments(cx, known[0], given))
    return values.converted(cx, Python(known[0].result, code), wanted) if wanted else code


def ordering(
    cx: Context, kind: Type, given: list[tree.Expression], mirrored: bool = False
) -> tuple[Code | None, bool]:
    """A key function, if one is needed, and whether the order is descending."""
    order = uncast(given[0]) if given else tree.Construct(Type(Tag.LESS), [])
    if order.type.tag in (Tag.LESS, Tag.GREATER):
        descending = order.type.tag is Tag.GREATER
        symbol = kind.record.comparisons.get("<") if kind.record else None
        if kind.tag is Tag.POINTER:
            raise Untranslatable("ordering pointers by their addresses")
        if not kind.record or (symbol and symbol.this and not descending):
            arithmetic.check_comparable(cx, kind, "<")
            return None, descending != mirrored
    with cx.scope():
        names = [item_name(cx, order, 0, "a"), item_name(cx, order, 1, "b")]
        if measure := _measure(cx, order, names[0]):
            return measure[0], measure[1] != mirrored
        items = [place_named(kind, name) for name in (names[::-1] if mirrored else names)]
        precedes = apply(cx, order, items, expressions.condition)
    answer = text.choice(Code("-1"), precedes, Code("0"))
    return Code(f"functools.cmp_to_key(lambda {text.joined(names)}: {answer})"), False


def _measure(cx: Context, order: tree.Expression, name: Code) -> tuple[Code | None, bool] | None:
    """`[](a, b) { return a.y < b.y; }` takes the same measure of each item: a key."""
    match order:
        case tree.FunctionValue(
            function=tree.Function(parameters=[a, b]),
            body=tree.Block(statements=[tree.Jump(value=tree.Binary(operator="<" | ">") as test)]),
        ) if not cx.facts.effects.writes_within(test):
            pass
        case _:
            return None
    left, right = test.left, test.right
    own, other = (a, b) if mentions(left, a) else (b, a)
    is_key = same(left, right, (own, other)) and not (mentions(left, other) or mentions(right, own))
    sources = cx.facts.flows.sources[own]
    if not is_key or left.type.tag is Tag.POINTER or any(s.type != own.type for s in sources):
        return None
    descending = (test.operator == ">") == (own is a)
    if named(left):
        return None, descending
    code = functions.inlined(cx, order, [name.text] * 2, lambda cx, _: arithmetic.loose(cx, left))
    return (Code(f"lambda {name}: {code}", text.Precedence.LAMBDA), descending) if code else None
