"""Loops: `for i in range(n)` where that is what the C++ does, and `while` where it is not."""

from dataclasses import dataclass

from glsim.port import text, tree, types
from glsim.port.shapes import any_item, constant, ends_in_jump, is_pure, mentions, named, uncast
from glsim.port.text import Code
from glsim.port.translation import (
    arithmetic,
    expressions,
    lifetimes,
    statements,
    values,
    variables,
)
from glsim.port.translation.context import Context, Python, Scope, Untranslatable, place_named
from glsim.port.types import MAPS, SEQUENCES, SETS, Tag, Type


@dataclass
class _Counter:
    """`for (variable = start; variable test limit; variable += step)`"""

    variable: tree.Variable
    start: tree.Expression
    test: str
    limit: tree.Expression
    step: tree.Expression
    sign: int


def write_loop(cx: Context, node: tree.Loop) -> None:
    with cx.scope() as scope:
        counter = _find_counter(cx, node)
        if not counter or not _write_range(cx, node, counter):
            if node.start:
                statements.write(cx, node.start)
            _write_while(cx, node)
        lifetimes.leave(cx, [scope])


def _write_body(
    cx: Context, header: str, node: tree.Loop | tree.ForEach, first: list[text.Line]
) -> None:
    with (
        cx.collecting() as body,
        cx.scope(Scope(is_breakable=True, on_continue=lambda: cx.emit("continue"))),
    ):
        cx.lines += first
        statements.write_all(cx, node.body.statements)
    frees = any(isinstance(inner, tree.Delete) for inner in node.body.walk())
    source = node.container if isinstance(node, tree.ForEach) else node.start or node.body
    if frees and not text.has_code(body) and is_pure(source):
        cx.lines += [line for line in body if line.comment is not None]
    else:
        cx.emit(header, body, node.body.remark)


def _find_counter(cx: Context, node: tree.Loop) -> _Counter | None:
    match node.start, node.condition, node.step:
        case (
            tree.Declare(variable=variable, value=tree.Expression() as start),
            tree.Binary(operator=test, left=left, right=limit),
            tree.Assign(operator="+" | "-" as direction, target=target, value=step),
        ) if named(uncast(left)) is variable and named(target) is variable:
            pass
        case _:
            return None
    effects = cx.facts.effects
    place = effects.locations(target)
    if variable.kind != "local" or variable in cx.facts.references.boxed or variable.type.reference:
        return None
    if (
        effects.may_change(place, node.body)
        or mentions(limit, variable)
        or mentions(step, variable)
    ):
        return None
    for fixed in (limit, step):
        if not is_pure(fixed) or effects.may_change(effects.reads(fixed), node.body):
            return None
    signs = cx.facts.signs.of(step)
    if len(signs) != 1 or 0 in signs:
        return None
    sign = min(signs) * (1 if direction == "+" else -1)
    if test not in ("<", "<=") if sign > 0 else test not in (">", ">="):
        return None
    return _Counter(variable, start, test, limit, step, sign)


def _write_range(cx: Context, node: tree.Loop, counter: _Counter) -> bool:
    kind, limit = counter.variable.type, counter.limit
    if (
        kind.tag is not Tag.INT
        or kind.size < 32
        or Tag.FLOAT in (limit.type.tag, counter.step.type.tag)
    ):
        return False
    if limit.type.unsigned and (counter.sign < 0 or cx.facts.signs.may_be_negative(counter.start)):
        return False
    start = expressions.value(cx, counter.start)
    stop = arithmetic.loose(cx, limit)
    if counter.test in ("<=", ">="):
        stop = text.offset(stop, "+" if counter.sign > 0 else "-", text.number(1))
    step = arithmetic.loose(cx, counter.step)
    if isinstance(node.step, tree.Assign) and node.step.operator == "-":
        step = Code(f"-{step.within(text.Precedence.POWER)}")
    bounds = [start, stop, step][: 2 if step.number == 1 else 3]
    bounds = bounds[1:] if len(bounds) == 2 and start.number == 0 else bounds
    if not mentions(node.body, counter.variable):
        name = "_" if "_" not in cx.visible_names() else cx.declare(counter.variable)
    else:
        name = cx.declare(counter.variable)
    if counter.test == "<":
        cx.limits[counter.variable] = uncast(limit)
    _write_body(cx, f"for {name} in {text.call('range', *bounds)}:", node, [])
    return True


def _write_while(cx: Context, node: tree.Loop) -> None:
    def check() -> None:
        if node.condition and constant(uncast(node.condition)) != 1:
            stop = text.negation(expressions.test(cx, node.condition))
            cx.emit(f"if {stop}:", [text.Line("break")])

    def end_turn() -> None:
        if node.step:
            expressions.statement(cx, node.step)
        if not node.tests_first:
            check()

    def skip() -> None:
        end_turn()
        cx.emit("continue")

    with cx.collecting() as needed:
        test = Code("True")
        if node.condition and node.tests_first:
            test = expressions.test(cx, node.condition)
    with cx.block(f"while {'True' if needed else test}:", node.body.remark):
        if needed:
            cx.lines += [*needed, text.Line(f"if {text.negation(test)}:", [text.Line("break")])]
        with cx.scope(Scope(is_breakable=True, on_continue=skip)):
            statements.write_all(cx, node.body.statements)
        if not ends_in_jump(node.body.statements):
            end_turn()


def write_for_each(cx: Context, node: tree.ForEach) -> None:
    container, variable = node.container, node.variable
    kind = container.type
    is_resized = _resizes(cx, node.body.statements, container)
    if is_resized and kind.tag is Tag.LIST:
        cx.warn(node.origin, "this loop may resize its list; only push_back works as in C++")
    elif is_resized and kind.tag not in (Tag.MAP, Tag.SET, Tag.ARRAY):
        cx.warn(node.origin, "this loop may resize its own container, which is undefined in C++")
    with cx.scope(), cx.sequenced(container):
        _write_items_loop(cx, node, is_resized)
        if kind.item.owner == "shared" and cx.facts.lifetimes.needs_destroying(kind.item):
            # Python's loop variable outlives the loop, and would keep the last item alive.
            _, name = cx.map_values.get(variable) or (container, cx.locals[variable])
            cx.emit(f"{name} = None")


def _resizes(cx: Context, body: list[tree.Statement], container: tree.Expression) -> bool:
    """Whether a loop's body may add to or erase from the container, and then carry on."""
    last = body[-1] if body else None
    if isinstance(last, tree.Jump) and last.keyword != "continue":
        return False
    effects = cx.facts.effects
    for child in (child for statement in body for child in statement.children):
        if isinstance(child, tree.Block):
            if _resizes(cx, child.statements, container):
                return True
        elif any(w.resizes and effects.resizes(w, container) for w in effects.writes_within(child)):
            return True
    return False


def _write_items_loop(cx: Context, node: tree.ForEach, is_resized: bool) -> None:
    container, variable = node.container, node.variable
    effects, references, sharing = cx.facts.effects, cx.facts.references, cx.facts.sharing
    if container.type.tag in MAPS:
        _write_map_loop(cx, node, is_resized)
        return
    writes_back = variable in references.mirrored or (
        variable.type.reference and variable in references.boxed
    )
    if writes_back and container.type.tag not in SETS:
        _write_indexed(cx, node)
        return
    items = items_of(cx, container, is_resized)
    name = cx.declare(variable)
    header, item = f"for {name} in {items}:", Python(container.type.item, Code(name))
    if container.type.tag is Tag.STRING and effects.may_change(
        effects.locations(container), node.body
    ):
        at = cx.new_name("index")  # the loop would run over the string as it was
        header = f"for {at} in range(len({items})):"
        item.code = Code(f"{items.atom}[{at}]")
    code = item.code
    if item.type != variable.type:
        code = values.converted(cx, place_named(item.type, code), variable.type)
    elif not (variable.type.reference or sharing.borrows(variable) or sharing.takes_items(node)):
        code = values.copy_of(cx, code, variable.type, is_exact=True)
    code = text.call("Ref", code) if variable in references.boxed else code
    first = [text.Line(f"{name} = {code}")] if code != Code(name) else []
    if cx.facts.lifetimes.needs_destroying(variable.type) and not variable.type.owner:
        _write_owning_body(cx, header, node, first)
    else:
        _write_body(cx, header, node, first)


def in_order(kind: Type, keys: Code, backwards: bool = False, is_resized: bool = False) -> Code:
    """A map's or a set's keys in the order that C++ visits them."""
    if kind.tag not in (Tag.SET, Tag.MAP) or kind.arguments[0].tag is Tag.POINTER:
        return text.call("list", keys) if is_resized else keys
    options = [Code("reverse=True")] if backwards != kind.is_descending else []
    return text.call("each_key" if is_resized else "sorted", keys, *options)


def items_of(cx: Context, container: tree.Expression, is_resized: bool) -> Code:
    kind = container.type
    code = expressions.value(cx, container)
    if kind.tag in (*SETS, *MAPS):
        return in_order(kind, code, is_resized=is_resized)
    if kind.tag is Tag.STRING and kind.size:
        return Code(f'{code.atom}.ljust({kind.size}, "\\0")')
    if kind.tag not in (*SEQUENCES, Tag.STRING):
        raise Untranslatable("a range-for over a class of the program's own")
    return code


def _write_owning_body(
    cx: Context, header: str, node: tree.ForEach, first: list[text.Line]
) -> None:
    loop = Scope(is_breakable=True, on_continue=lambda: cx.emit("continue"))
    with cx.block(header, node.body.remark), cx.scope(loop):
        cx.lines += first
        own = Scope(to_destroy=[tree.Name(node.variable.type, node.variable)])
        statements.write_all(cx, node.body.statements, own)


def _write_indexed(cx: Context, node: tree.ForEach) -> None:
    """The loop assigns to its variable, which must reach the list."""
    variable, container = node.variable, variables.settled(cx, node.container)
    index = cx.new_name("index")
    slot = tree.Index(variable.type.value, container, Python(types.INT, Code(index)))
    items, name = items_of(cx, container, False), cx.declare(variable)
    if variable in cx.facts.references.mirrored:
        cx.mirrors[variable] = slot
        _write_body(cx, f"for {index}, {name} in enumerate({items}):", node, [])
    else:
        first = [text.Line(f"{name} = {variables.reference_to(cx, slot)}")]
        _write_body(cx, f"for {index} in range(len({items})):", node, first)


def _write_map_loop(cx: Context, node: tree.ForEach, is_resized: bool) -> None:
    container, key, effects = node.container, node.variable, cx.facts.effects
    held = effects.locations(any_item(container))
    replaced = any(
        write.reaches(place) and len(write.location[1]) <= len(place[1])
        for write in effects.writes_within(node.body)
        for place in held
    )
    takes_address = any(isinstance(inner, tree.AddressOf) for inner in node.body.walk())
    is_steady = not (replaced or takes_address or is_resized)
    moves = not is_pure(container) or effects.may_change(
        effects.reads_to_find(container), node.body
    )
    if moves and not is_steady:
        raise Untranslatable("a range-for that changes a map which has no name; name the map first")
    if not is_steady:
        _write_body(
            cx, f"for {cx.declare(key)} in {items_of(cx, container, is_resized)}:", node, []
        )
        return
    pairs = in_order(container.type, Code(f"{expressions.value(cx, container).atom}.items()"))
    name = cx.declare(key)
    cx.map_values[key] = container, cx.new_name("value")
    _write_body(cx, f"for {name}, {cx.map_values[key][1]} in {pairs}:", node, [])
