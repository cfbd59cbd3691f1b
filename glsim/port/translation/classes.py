"""Classes: members in the class body, constructors, and the methods that C++ supplies itself."""

from glsim.port import text, tree, types
from glsim.port.shapes import is_fixed, is_null, named, uncast, variables_in
from glsim.port.text import Code, Line
from glsim.port.translation import (
    annotations,
    assignments,
    calls,
    exceptions,
    expressions,
    functions,
    statements,
    values,
    variables,
)
from glsim.port.translation.context import Context, Python, Untranslatable
from glsim.port.types import VECTORS, Tag


def write_class(cx: Context, record: tree.Record) -> Line:
    with cx.collecting() as body:
        if record.engine:
            cx.emit(
                f'"""glsim\'s {record.engine}, with what this project changed in its own copy."""'
            )
            cx.lines.append(Line())
        if problem := record.problem or _inheritance_problem(record):
            with cx.block("def __new__(cls, *arguments):"):
                cx.refuse(record.origin, f"the class {record.name}: {problem}")
        for member in _in_reading_order(record):
            if isinstance(member, tree.Variable):
                _write_variable(cx, record, member)
            else:
                _write_method(cx, record, member)
        if not record.functions("destructor"):
            _write_method(cx, record, _implicit_destructor(record))
        if record.engine and _sets_fields(cx, record):
            functions.with_own_frame(cx, None, lambda: _write_engine_constructor(cx, record))
        if record.before_run:
            _write_run(cx, record)
        cx.lines += text.comment_lines(record.closing_comments)
    bases = _bases(cx, record)
    header = f"class {cx.names[record]}({', '.join(bases)}):".replace("():", ":")
    return Line(header, body, record.remark or None)


def _in_reading_order(record: tree.Record) -> list[tree.Variable | tree.Function]:
    """The fields, as is Python's custom, and then the methods."""

    def rank(member: tree.Variable | tree.Function) -> int:
        if isinstance(member, tree.Variable):
            return 0
        return 1 if member.is_implicit else 2

    return sorted(record.members, key=rank)


def _inheritance_problem(record: tree.Record) -> str:
    def copies(whole: tree.Record) -> list[tree.Record]:
        return [whole, *(part for base in whole.own_bases for part in copies(base))]

    held = [part for whole in (record, *record.virtual_bases) for part in copies(whole)]
    twice = [part for part in held if part.fields and held.count(part) > 1]
    return f"it inherits {twice[0].name}'s fields twice" if twice else ""


def is_in_body(cx: Context, variable: tree.Variable) -> bool:
    """Whether the class body gives a member its first value."""
    kind, initial = variable.type, variable.initial
    can_be_shared = kind.tag in VECTORS and (variable.kind == "field" or kind.const)
    if kind.reference or (kind.is_object and not can_be_shared) or not is_fixed(initial):
        return False
    owner = variable.owner if isinstance(variable.owner, tree.Record) else None
    return can_be_read_in_body(cx, owner, variables_in(initial), before=variable)


def can_be_read_in_body(
    cx: Context,
    record: tree.Record | None,
    used: list[tree.Variable],
    before: tree.Variable | None = None,
) -> bool:
    """In a class body, a member hides a global of its name, and a later static is not there yet."""
    members = record.members if record else []
    earlier = members[: members.index(before)] if before in members and before else members
    hiding = {cx.names[member] for member in earlier}
    for variable in used:
        is_hidden = variable in members or cx.names[variable].split(".")[0] in hiding
        if variable not in earlier and is_hidden:
            return False
        if variable.kind == "static" and not is_in_body(cx, variable):
            return False
    return True


def _write_variable(cx: Context, record: tree.Record, variable: tree.Variable) -> None:
    if cx.facts.checks.is_left_out(variable):
        return
    cx.lines += text.comment_lines(variable.comments)
    name, kind = cx.names[variable], variable.type
    declaration = f"{name}: {annotations.of(cx, variable)}"
    if variable.kind == "field" and kind.tag in VECTORS and not kind.reference:
        declaration = f"{name} = {values.default(cx, kind)}"
    if is_in_body(cx, variable):
        cx.class_body = record
        try:
            initial = variable.initial
            code = expressions.value(cx, initial) if initial else values.default(cx, kind)
            is_widened = kind.tag is Tag.VEC3 and initial and uncast(initial).type.tag is Tag.RGB
            is_none = initial and (is_null(initial) or kind.tag is Tag.FUNCTION)
            hint = f": {annotations.of(cx, variable)} | None" if is_none else ""
            declaration = f"{name}{hint} = {text.call('vec3', code) if is_widened else code}"
        except Untranslatable as reason:
            cx.refuse(variable.origin, str(reason))
        cx.class_body = None
    cx.emit(declaration, comment=variable.remark)


def initialize(cx: Context, node: tree.Declare | tree.ConstructBase) -> None:
    """One entry of a constructor's initialiser list."""
    if isinstance(node, tree.ConstructBase):
        _construct_base(cx, node.value)
        return
    field = node.variable
    if cx.facts.checks.is_left_out(field) and node.value:
        expressions.effect(cx, node.value)
        return
    if node.value is None or (node.value is field.initial and is_in_body(cx, field)):
        return
    place = tree.Member(field.type.value, Python(types.VOID, Code("self")), field)
    if field.type.reference:
        cx.emit(f"self.{cx.names[field]} = {statements.initial_value(cx, field, node.value)}")
    else:
        assignments.store(cx, place, node.value)


def _construct_base(cx: Context, node: tree.Construct) -> None:
    base, caller = node.type.record, cx.frame.function
    assert base is not None and caller is not None and caller.owner is not None
    own, constructor = caller.owner, node.constructor or base.default_constructor
    if base.engine:
        given, method = [expressions.value(cx, argument) for argument in node.arguments], "__init__"
        is_bare = caller.is_implicit and not _sets_fields(cx, own)
        if not given and _is_needless(cx, base) and (is_bare or own.virtual_bases):
            return
    elif constructor is None and base in own.virtual_bases:
        return  # this class is abstract, and so is never the one that makes it
    elif constructor is None or constructor.body is None:
        raise Untranslatable(f"a constructor of {base.name} that no file of the project defines")
    elif _is_needless(cx, base):
        return
    else:
        given, method = calls.arguments(cx, constructor, node.arguments), cx.names[constructor]
        if takes_is_base(cx, constructor):
            given.append(Code("is_base=is_base" if base is own else "is_base=True"))
    if base in own.own_bases and calls.has_one_line_of_descent(cx, own):
        cx.emit(text.call(f"super().{method}", *given).text)
    else:
        ending = "" if method == "__init__" else ".on"
        cx.emit(text.call(f"{cx.names[base]}.{method}{ending}", Code("self"), *given).text)


def takes_is_base(cx: Context, function: tree.Function) -> bool:
    """Whether a constructor or destructor must know if the virtual bases are its own to handle."""
    bases = function.owner.virtual_bases if function.owner else []
    if function.kind == "destructor":
        return any(cx.facts.lifetimes.needs_destroying(base.type) for base in bases)
    return function.kind == "constructor" and bool(bases)


def construct_virtual_bases(cx: Context, node: tree.VirtualBases) -> None:
    with cx.collecting() as body:
        for base in node.bases:
            statements.write(cx, base)
    if body:
        cx.emit("if not is_base:", body)


def destroy_base(cx: Context, base: tree.Record) -> None:
    caller = cx.frame.function
    options = ", is_base=True" if takes_is_base(cx, _implicit_destructor(base)) else ""
    ending = f"{cx.names[base]}.{cx.names.generated('destroy')}(self{options})"
    if caller and caller.owner and base in caller.owner.virtual_bases:
        cx.emit("if not is_base:", [Line(ending)])
    else:
        cx.emit(ending)


def _sets_fields(cx: Context, record: tree.Record) -> bool:
    return any(field.initial and not is_in_body(cx, field) for field in record.fields)


def _is_aggregate(cx: Context, record: tree.Record) -> bool:
    return any(isinstance(n, tree.Braces) and n.type.record is record for n in cx.facts.flows.nodes)


def _is_needless(cx: Context, record: tree.Record) -> bool:
    """Whether a class and its bases need no constructor at all."""
    if record.engine:
        return record.engine == "Game2D" and not _sets_fields(cx, record)
    constructors = record.functions("constructor")
    if len(constructors) != 1 or _sets_fields(cx, record) or _is_aggregate(cx, record):
        return False
    return constructors[0].is_implicit and all(_is_needless(cx, base) for base in record.bases)


def _write_method(cx: Context, record: tree.Record, method: tree.Function) -> None:
    name, cleanup = cx.names[method], []
    if method.kind == "destructor":
        if not _needs_destructor(cx, record, method):
            return
        name, cleanup = cx.names.generated("destroy"), _parts(cx, record, method)
    elif (method.body is None and not method.virtual) or (
        method.is_implicit and _is_needless(cx, record)
    ):
        return
    cx.lines += [Line(), *text.comment_lines(method.comments)]
    if method.kind == "constructor" and method.is_implicit and _is_aggregate(cx, record):
        functions.with_own_frame(cx, method, lambda: _write_aggregate_constructor(cx, record))
        return
    if method.kind == "static":
        cx.emit("@staticmethod")
    elif method.kind == "constructor" and name != "__init__":
        cx.emit("@constructor")
    functions.define(cx, method, name, cleanup)
    if method.kind in ("constructor", "destructor"):
        _check_virtual_calls(cx, record, method)
    cx.lines.append(Line())


def _check_virtual_calls(cx: Context, record: tree.Record, method: tree.Function) -> None:
    """A helper that a constructor calls would, in Python, reach a derived class's override."""
    heirs = set(cx.facts.flows.descendants(record)) - {record}
    pending, seen = [method], {method}
    for function in pending:
        for node in function.body.walk() if function.body else ():
            if not isinstance(node, tree.Call) or not node.receiver:
                continue
            if named(uncast(node.receiver)) is not function.this:
                continue
            targets = cx.facts.flows.targets(node)
            if function is not method and any(target.owner in heirs for target in targets):
                reason = (
                    f"{function.name}() calling the virtual {node.function.name}()"
                    f" while a {record.name} is being made or destroyed"
                )
                with cx.collecting() as refusal:
                    cx.refuse(method.origin, reason)
                (cx.lines[-1].body or [])[:0] = refusal
                return
            pending += [t for t in targets if t not in seen and t.owner not in heirs]
            seen.update(targets)


def _write_aggregate_constructor(cx: Context, record: tree.Record) -> None:
    """`Point p = {1, 2};` is `Point(1, 2)`."""
    parameters = ["self"]
    cx.locals[record.functions("constructor")[0].this or record.fields[0]] = "self"
    with cx.collecting() as body:
        for field in record.fields:
            with cx.guarded(field.origin):
                name = cx.new_name(cx.names[field])
                kind, initial = field.type, field.initial or tree.Construct(field.type, [])
                first = Code("None") if kind.reference else expressions.new_value(cx, initial)
                annotation, code = annotations.of(cx, field), Code(name)
                if not kind.reference and not is_in_body(cx, field):
                    code = text.choice(first, text.binary(code, "is", Code("None")), code)
                    annotation, first = f"{annotation} | None", Code("None")
                parameters.append(f"{name}: {annotation} = {first}")
                cx.emit(f"self.{cx.names[field]} = {code}")
    cx.emit(f"def __init__({', '.join(parameters)}) -> None:", body)
    cx.lines.append(Line())


def _implicit_destructor(record: tree.Record) -> tree.Function:
    this = tree.Variable(name="self", type=record.type, kind="parameter")
    return tree.Function(
        name="", kind="destructor", owner=record, this=this, body=tree.Block([]), is_implicit=True
    )


def _needs_destructor(cx: Context, record: tree.Record, method: tree.Function) -> bool:
    lifetimes = cx.facts.lifetimes
    if not lifetimes.needs_destroying(record.type):
        return (
            method.virtual and not record.bases and lifetimes.deleting_has_side_effects(record.type)
        )
    own_parts = any(lifetimes.needs_destroying(field.type) for field in record.fields)
    return (
        not method.is_implicit or own_parts or len(record.bases) > 1 or bool(record.virtual_bases)
    )


def _parts(cx: Context, record: tree.Record, method: tree.Function) -> list[tree.Expression]:
    """What is destroyed after a destructor's body, from last to first."""
    if method.body is None:
        method.body = tree.Block([])
    this = Python(record.type, Code("self"))
    bases = [*record.virtual_bases, *record.own_bases]
    parts: list[tree.Expression] = [tree.Cast(base.type, this) for base in bases]
    parts += [tree.Member(field.type, this, field) for field in record.fields]
    return [part for part in parts if cx.facts.lifetimes.needs_destroying(part.type)]


def _write_engine_constructor(cx: Context, record: tree.Record) -> None:
    cx.lines.append(Line())
    with cx.block("def __init__(self, *arguments) -> None:"):
        cx.emit("super().__init__(*arguments)")
        for field in record.fields:
            statements.write(cx, tree.Declare(field, field.initial, origin=field.origin))


def _write_run(cx: Context, record: tree.Record) -> None:
    cx.lines.append(Line())
    with cx.block("def run(self) -> None:"):
        for setting in record.before_run:
            with cx.guarded(record.origin):
                expressions.statement(cx, setting)
        cx.emit("super().run()")


def write_copy(cx: Context, record: tree.Record) -> None:
    name = cx.names[record]
    cx.lines.append(Line())
    with cx.block(f"def {cx.names.generated('copy')}(self) -> {name}:"):
        cx.frame.scopes[0].names |= {"self", "twin"}
        cx.emit(f"twin = {name}.__new__({name})")
        for ancestor in record.lineage[:-1]:
            if ancestor.copy_constructor or ancestor.engine not in ("", "Game2D"):
                cx.refuse(record.origin, f"a copy of a {record.name}, whose base copies itself")
        for field in record.all_fields:
            code = Code(f"self.{cx.names[field]}")
            if not field.type.reference and field.type.tag not in VECTORS:
                with cx.guarded(field.origin):
                    code = values.copy_of(cx, code, field.type, is_exact=True)
            cx.emit(f"twin.{cx.names[field]} = {code}")
        cx.emit("return twin")


def write_assign(cx: Context, record: tree.Record) -> None:
    cx.lines.append(Line())
    with cx.block(f"def {cx.names.generated('assign')}(self, other: {cx.names[record]}) -> None:"):
        cx.frame.scopes[0].names |= {"self", "other"}
        if any(ancestor.copy_assignment for ancestor in record.lineage):
            cx.refuse(record.origin, f"assigning a {record.name}, whose base assigns itself")
        for field in record.all_fields:
            mine, theirs = (
                tree.Member(field.type.value, Python(record.type, Code(name)), field)
                for name in ("self", "other")
            )
            with cx.guarded(field.origin):
                if field.type.is_object:
                    assignments.assign_object(cx, mine, theirs)
                else:
                    variables.write(cx, mine, expressions.value(cx, theirs))


def _bases(cx: Context, record: tree.Record) -> list[str]:
    if record.engine:
        return [f"glsim.{record.engine}"]
    if not record.bases:
        return ["std.Thrown"] if exceptions.is_thrown(cx, record) else []
    records = cx.facts.flows.records
    if len(record.bases) == 1 or _python_can_order(records):
        return [cx.names[base] for base in _direct_bases(record)]
    # Python always accepts every ancestor, if each class lists them in one order.
    ancestors = sorted(record.lineage[:-1], key=lambda r: (-len(r.lineage), records.index(r)))
    return [cx.names[ancestor] for ancestor in ancestors]


def _python_can_order(records: list[tree.Record]) -> bool:
    """Whether Python accepts the bases as they are listed. C++ lets two classes disagree."""
    made: dict[tree.Record, type] = {}
    try:
        for record in sorted(records, key=lambda record: len(record.lineage)):
            made[record] = type("Trial", tuple(made[base] for base in _direct_bases(record)), {})
    except TypeError:
        return False
    return True


def _direct_bases(record: tree.Record) -> list[tree.Record]:
    inherited = {ancestor for base in record.bases for ancestor in base.lineage[:-1]}
    return [base for base in record.bases if base not in inherited]


def write_equality(cx: Context, record: tree.Record) -> None:
    cx.lines.append(Line())
    with cx.block("def __eq__(self, other) -> bool:", "as the key of a map or a set"):
        cx.emit("return not (self < other or other < self)")
    cx.lines.append(Line())
    cx.emit("def __hash__(self) -> int:", [Line("return 0", comment="only < tells two keys apart")])
