"""Statements. C++'s blocks disappear, so a name that would hide an outer one is changed."""

from glsim.port import text, tree
from glsim.port.shapes import (
    ends_in_jump,
    is_fixed,
    is_place,
    is_pure,
    is_zero,
    mentions,
    named,
    uncast,
)
from glsim.port.text import Code, Line
from glsim.port.translation import (
    classes,
    containers,
    exceptions,
    expressions,
    functions,
    lifetimes,
    loops,
    switches,
    values,
    variables,
)
from glsim.port.translation.context import Context, Python, Scope, Untranslatable
from glsim.port.types import MAPS, Tag


def write_all(cx: Context, statements: list[tree.Statement], scope: Scope | None = None) -> None:
    """Statements in a scope of their own."""
    with cx.scope(scope) as inner:
        exceptions.write_guarded(cx, statements)
        if not ends_in_jump(statements):
            lifetimes.leave(cx, [inner])


def write(cx: Context, node: tree.Statement) -> None:
    cx.lines += text.comment_lines(node.comments)
    start = len(cx.lines)
    with cx.guarded(node.origin):
        _write_bare(cx, node)
    if not node.remark:
        return
    last = cx.lines[-1] if len(cx.lines) > start else None
    while last and last.body:
        last = last.body[-1]
    if last and last.code and not last.comment:
        last.comment = node.remark
    else:
        cx.lines.append(Line(comment=node.remark))


def _write_bare(cx: Context, node: tree.Statement) -> None:
    match node:
        case tree.Block(statements=statements, scoped=True):
            write_all(cx, statements)
        case tree.Block(statements=statements):
            for statement in statements:
                write(cx, statement)
        case tree.Evaluate(value=value):
            expressions.statement(cx, value)
        case tree.Declare(variable=tree.Variable(kind="field")) | tree.ConstructBase():
            with cx.sequenced(node):
                classes.initialize(cx, node)
        case tree.Declare(variable=tree.Variable(kind="persistent")):
            _declare_static(cx, node)
        case tree.VirtualBases():
            classes.construct_virtual_bases(cx, node)
        case tree.Try():
            exceptions.write_try(cx, node)
        case tree.Declare(variable=variable) if _is_set_at_once(cx, node):
            cx.declare(variable)
        case tree.Declare():
            with cx.sequenced(node):
                _declare(cx, node.variable, node.value)
        case tree.If():
            _if(cx, node)
        case tree.Loop():
            loops.write_loop(cx, node)
        case tree.ForEach():
            loops.write_for_each(cx, node)
        case tree.Switch():
            switches.write_switch(cx, node)
        case tree.Jump(keyword="return"):
            write_return(cx, node.value)
        case tree.Jump(keyword=keyword):
            jump(cx, keyword)


def initial_value(cx: Context, variable: tree.Variable, value: tree.Expression | None) -> Code:
    """What a new variable holds."""
    kind, boxed = variable.type, variable in cx.facts.references.boxed
    if value is None:
        code = values.default(cx, kind)
    elif kind.reference and boxed:
        return variables.reference_to(cx, value)
    elif (kind.reference and is_place(value)) or (
        kind.is_object and cx.facts.sharing.borrows(variable)
    ):
        code = expressions.value(cx, value)
    else:
        code = values.owned(cx, value, kind)
    return text.call("Ref", code) if boxed else code


def _declare(cx: Context, variable: tree.Variable, value: tree.Expression | None) -> None:
    facts = cx.facts
    if value and variable in facts.references.inlined:
        _make_entry(cx, variable, value)
        return
    if facts.checks.is_left_out(variable):
        if value:
            expressions.effect(cx, value)
        return
    function = uncast(value) if value else None
    if (
        isinstance(function, tree.FunctionValue)
        and function.body
        and variable not in facts.references.boxed
    ):
        functions.define_lambda(cx, function, cx.declare(variable))
        return
    try:
        code = initial_value(cx, variable, value)
    finally:
        name = cx.declare(variable)
    is_blank = isinstance(value, tree.Construct)
    cx.emit(f"{name} = {code if is_blank else containers.following(cx, variable, code)}")
    owns = not variable.type.reference or not (value and is_place(value))
    if owns and facts.lifetimes.needs_destroying(variable.type.value):
        cx.frame.scopes[-1].to_destroy.append(tree.Name(variable.type.value, variable))
    elif variable.type.owner == "shared" and facts.lifetimes.needs_destroying(variable.type.value):
        cx.frame.scopes[-1].to_destroy.append(Python(variable.type.value, Code(name)))


def _make_entry(cx: Context, reference: tree.Variable, place: tree.Expression) -> None:
    """A reference is written as the place it names. Binding it still adds a map's missing key."""
    flows = cx.facts.flows
    declaration = flows.parent[place]
    siblings = flows.parent[declaration].children
    match siblings[siblings.index(declaration) + 1 :]:
        case [tree.Evaluate(value=tree.Assign(target=target, value=value)), *_]:
            if named(target) is reference and is_fixed(value):
                return
    if isinstance(place, tree.Index) and place.base.type.tag in MAPS and not place.checked:
        holder, key = expressions.value(cx, place.base), values.key(cx, place.index)
        cx.emit(text.call(f"{holder.atom}.setdefault", key, values.default(cx, place.type)).text)
    else:
        expressions.effect(cx, place)


def _is_set_at_once(cx: Context, node: tree.Declare) -> bool:
    """`int n; n = f();` needs only its second line."""
    variable, block = node.variable, cx.facts.flows.parent.get(node)
    is_shared = variable in cx.facts.flows.captured or variable in cx.facts.references.boxed
    if (
        is_shared
        or variable.type.is_object
        or variable.type.owner
        or not isinstance(block, tree.Block)
    ):
        return False
    following = block.statements[block.statements.index(node) + 1 :]
    first = following[0].value if following and isinstance(following[0], tree.Evaluate) else None
    while isinstance(first, tree.Binary | tree.Assign) and cx.facts.checks.status(first):
        first = first.left if isinstance(first, tree.Binary) else first.value  # a call of FMOD's
    if not isinstance(first, tree.Assign) or first.operator or named(first.target) is not variable:
        return False
    return (node.value is None or is_zero(node.value)) and not mentions(first.value, variable)


def _declare_static(cx: Context, node: tree.Declare) -> None:
    """A static local is a global, unless it is a constant."""
    variable = node.variable
    is_constant = variable.type.const and is_fixed(node.value)
    if cx.facts.checks.is_left_out(variable) or (
        is_constant and variable not in cx.facts.flows.captured
    ):
        _declare(cx, variable, node.value)
        return
    name = cx.names[variable]
    if is_fixed(node.value):
        with cx.collecting() as definition:
            cx.emit(f"{name} = {initial_value(cx, variable, node.value)}", comment=node.remark)
        cx.statics[variable] = definition
        return
    ready = cx.names.new_global(f"{name}_is_set")
    cx.statics[variable] = [Line(f"{ready} = False")]
    cx.frame.rebound_globals |= {name, ready}
    with cx.block(f"if not {ready}:"):
        with cx.sequenced(node):
            cx.emit(f"{name} = {initial_value(cx, variable, node.value)}")
        cx.emit(f"{ready} = True")
        functions.destroy_at_exit(cx, variable)


def _if(cx: Context, node: tree.If) -> None:
    if (answer := cx.facts.checks.answer(node.condition)) is not None:
        expressions.statement(cx, node.condition)
        taken = node.then if answer else node.otherwise
        write_all(cx, taken.statements if taken else [])
        return
    test = expressions.test(cx, node.condition)
    with cx.collecting() as then:
        write_all(cx, node.then.statements)
    with cx.collecting() as otherwise:
        write_all(cx, node.otherwise.statements if node.otherwise else [])
    is_empty = not text.has_code(then) and not text.has_code(otherwise)
    if is_empty and is_pure(node.condition) and _does_nothing_here(cx, node):
        cx.lines += [line for line in then + otherwise if line.comment is not None]
        return
    cx.emit(f"if {test}:", then, node.then.remark)
    remark = node.otherwise.remark if node.otherwise else ""
    code = [line for line in otherwise if line.code]
    is_chain = bool(code) and code[0].code.startswith("if ") and not remark
    if is_chain and all(line.code.startswith(("elif ", "else:")) for line in code[1:]):
        code[0].code = f"el{code[0].code}"
        cx.lines += otherwise
    elif code or remark:
        cx.emit("else:", otherwise, remark)
    else:
        cx.lines += otherwise


def _does_nothing_here(cx: Context, node: tree.Node) -> bool:
    """Whether it has something to do in C++: freeing memory, or a call of FMOD's."""
    inside = (inner for inner in node.walk() if isinstance(inner, tree.Expression))
    return any(isinstance(inner, tree.Delete) or cx.facts.checks.status(inner) for inner in inside)


def jump(cx: Context, keyword: str) -> None:
    scopes = cx.frame.scopes[::-1]
    for depth, scope in enumerate(scopes):
        if scope.on_continue if keyword == "continue" else scope.is_breakable:
            lifetimes.leave(cx, scopes[:depth])
            if keyword == "continue" and scope.on_continue:
                scope.on_continue()
            else:
                cx.emit("break")
            return
    raise Untranslatable(f"a {keyword} in this position")


def write_return(cx: Context, value: tree.Expression | None) -> None:
    function = cx.frame.function
    assert function is not None
    scopes = cx.frame.scopes[::-1]
    if value is None or value.type.tag is Tag.VOID or functions.ignores_result(cx, function):
        if value:
            expressions.statement(cx, value)
        lifetimes.leave(cx, scopes)
        cx.emit(f"return {functions.implied_result(cx, function)}".strip())
        return
    local = named(uncast(value))
    is_given_up = local is not None and local.kind == "local" and not local.type.reference
    is_given_up = is_given_up and uncast(value).type == function.result and _owns(cx, value)
    code = cx.finished(value, lambda: _result(cx, function, value, is_given_up))
    with cx.collecting() as ending:
        lifetimes.leave(cx, scopes, keeping=local if is_given_up else None)
    if ending and not is_fixed(value) and not is_given_up:
        code = cx.temporary("result", code)
    cx.lines += ending
    cx.emit(f"return {code}")


def _owns(cx: Context, value: tree.Expression) -> bool:
    variable = named(uncast(value))
    if variable is None or not (variable.type.is_object or variable.type.owner):
        return False
    return not cx.facts.sharing.borrows(variable) and variable not in cx.facts.flows.captured


def _result(cx: Context, function: tree.Function, value: tree.Expression, given_up: bool) -> Code:
    if function in cx.facts.references.boxed:
        return variables.reference_to(cx, value)
    if given_up or (function.result.reference and is_place(value)):
        return expressions.value(cx, value)
    return values.owned(cx, value, function.result)
