"""`switch` as `match`, or as `if` where a label is a plain name or cases fall through."""

from dataclasses import replace

from glsim.port import text, tree
from glsim.port.shapes import ends_in_jump, is_literal, is_pure, named, uncast
from glsim.port.text import Code, Line
from glsim.port.translation import expressions, statements
from glsim.port.translation.context import Context, Scope
from glsim.port.types import Tag

_MOST_REPEATED = 2  # statements that are written twice, where that saves a flag


def write_switch(cx: Context, node: tree.Switch) -> None:
    with cx.scope():
        for case in node.cases:  # `case 1: int n;` declares n for the later cases too
            for declared in case.statements:
                if isinstance(declared, tree.Declare) and not declared.value:
                    cx.declare(declared.variable)
        bodies = [_run_from(node.cases[at:]) for at in range(len(node.cases))]
        write = _write_branches
        if _size(bodies) - _size([case.statements for case in node.cases]) > _MOST_REPEATED:
            bodies, write = [case.statements for case in node.cases], _write_falling_through
        bodies = [
            _without_last_break(body) if ends_in_jump(body) or body is bodies[-1] else body
            for body in bodies
        ]
        if not any(_jumps(statement, "break") for body in bodies for statement in body):
            write(cx, node, bodies)
            return
        # A break in the middle of a case needs a loop to leave.
        skips = any(_jumps(statement, "continue") for body in bodies for statement in body)
        flag = cx.temporary("skip_turn", Code("False")) if skips else None

        def skip() -> None:
            cx.emit(f"{flag} = True")
            cx.emit("break")

        with cx.block("while True:"), cx.scope(Scope(is_breakable=True, on_continue=skip)):
            write(cx, node, bodies)
            cx.emit("break")
        if flag:
            with cx.block(f"if {flag}:"):
                statements.jump(cx, "continue")


def _size(bodies: list[list[tree.Statement]]) -> int:
    nodes = (
        node for body in bodies for outer in _without_last_break(body) for node in outer.walk()
    )
    return sum(isinstance(n, tree.Statement) and not isinstance(n, tree.Block) for n in nodes)


def _has_letters(node: tree.Switch) -> bool:
    compared = [node.value, *(label for case in node.cases for label in case.labels)]
    return all(uncast(value).type.tag is Tag.CHAR for value in compared)


def _subject_and_labels(cx: Context, node: tree.Switch) -> tuple[Code, list[list[Code]]]:
    are_letters = _has_letters(node)

    def translate(value: tree.Expression) -> Code:
        return expressions.value(cx, uncast(value) if are_letters else value)

    subject = cx.finished(node.value, lambda: translate(node.value))
    return subject, [[translate(label) for label in case.labels] for case in node.cases]


def _write_branches(cx: Context, node: tree.Switch, bodies: list[list[tree.Statement]]) -> None:
    """Each body is all that runs for its case."""
    are_letters = _has_letters(node)

    def is_pattern(label: tree.Expression) -> bool:
        inner = uncast(label)
        if variable := named(inner):  # a plain name would capture
            return bool(variable.owner and variable.owner.name) and inner.type.tag is not Tag.CHAR
        return is_literal(inner) and (are_letters or inner.type.tag is Tag.INT)

    subject, labels = _subject_and_labels(cx, node)
    matches = bool(node.cases) and all(is_pattern(x) for case in node.cases for x in case.labels)
    if not matches and not is_pure(node.value):
        subject = cx.held("subject", subject)
    rows = sorted(zip(node.cases, labels, bodies, strict=True), key=lambda row: row[0].is_default)
    with cx.collecting() as branches:
        for position, (case, row, body) in enumerate(rows):
            cx.lines += text.comment_lines(case.comments)
            header = _pattern(case, row) if matches else _test(case, subject, row, position == 0)
            with cx.block(header, case.remark):
                statements.write_all(cx, body)
    cx.lines += [Line(f"match {subject}:", branches)] if matches else branches


def _write_falling_through(
    cx: Context, node: tree.Switch, bodies: list[list[tree.Statement]]
) -> None:
    """Each case is an `if` of its own, and a flag says that the one above it fell through."""
    subject, labels = _subject_and_labels(cx, node)
    effects = cx.facts.effects
    if not is_pure(node.value) or effects.may_change(effects.reads(node.value), node):
        subject = cx.temporary("subject", subject)
    flag = cx.temporary("falls_through", Code("False"))
    is_fallen_into = False
    for case, row, body in zip(node.cases, labels, bodies, strict=True):
        others = [label for other in labels if other is not row for label in other]
        test = (
            text.negation(_is_among(subject, others))
            if case.is_default
            else _is_among(subject, row)
        )
        if is_fallen_into:
            test = text.binary(flag, "or", test)
        falls = not ends_in_jump(case.statements)
        cx.lines += text.comment_lines(case.comments)
        with cx.block(f"if {test}:", case.remark):
            statements.write_all(cx, body)
            if (falls or is_fallen_into) and case is not node.cases[-1] and not ends_in_jump(body):
                cx.emit(f"{flag} = {falls}")
        is_fallen_into = falls


def _is_among(subject: Code, labels: list[Code]) -> Code:
    if len(labels) == 1:
        return text.binary(subject, "==", labels[0])
    return text.binary(subject, "in", Code(f"({text.joined(labels)})"))


def _pattern(case: tree.Case, labels: list[Code]) -> str:
    return f"case {'_' if case.is_default else ' | '.join(map(str, labels))}:"


def _test(case: tree.Case, subject: Code, labels: list[Code], is_first: bool) -> str:
    if case.is_default:
        return "if True:" if is_first else "else:"
    return f"{'if' if is_first else 'elif'} {_is_among(subject, labels)}:"


def _run_from(cases: list[tree.Case]) -> list[tree.Statement]:
    """All that runs when the first of these cases is chosen."""
    run: list[tree.Statement] = []
    for case in cases:
        run += case.statements
        if ends_in_jump(run):
            break
    return run


def _without_last_break(body: list[tree.Statement]) -> list[tree.Statement]:
    real = [i for i, s in enumerate(body) if not (isinstance(s, tree.Block) and not s.statements)]
    if not real:
        return body
    last = body[real[-1]]
    match last:
        case tree.Jump(keyword="break"):
            last = tree.Block([], comments=last.comments, remark=last.remark)
        case tree.Block(statements=inner):
            last = replace(last, statements=_without_last_break(inner))
        case tree.If(then=then, otherwise=otherwise):
            first = replace(then, statements=_without_last_break(then.statements))
            second = otherwise and replace(
                otherwise, statements=_without_last_break(otherwise.statements)
            )
            last = replace(last, then=first, otherwise=second)
    return [*body[: real[-1]], last, *body[real[-1] + 1 :]]


def _jumps(node: tree.Node, keyword: str) -> bool:
    """Whether a break or continue in here is aimed at something outside."""
    if isinstance(node, tree.Jump):
        return node.keyword == keyword
    if isinstance(node, tree.Loop | tree.ForEach | tree.Expression):
        return False
    if isinstance(node, tree.Switch) and keyword == "break":
        return False
    return any(_jumps(child, keyword) for child in node.children)
