"""`switch` as `match`, or as `if` where a label is a plain name. Falling through repeats code."""

from dataclasses import replace

from glsim.port import text, tree
from glsim.port.shapes import ends_in_jump, is_literal, is_pure, named, uncast
from glsim.port.text import Code, Line
from glsim.port.translation import expressions, statements
from glsim.port.translation.context import Context, Scope
from glsim.port.types import Tag


def write_switch(cx: Context, node: tree.Switch) -> None:
    cases = sorted(node.cases, key=lambda case: case.is_default)
    bodies = [_without_last_break(_run_from(node.cases[node.cases.index(c) :])) for c in cases]
    with cx.scope():
        for case in node.cases:  # `case 1: int n;` declares n for the later cases too
            for declared in case.statements:
                if isinstance(declared, tree.Declare) and not declared.value:
                    cx.declare(declared.variable)
        if not any(_jumps(statement, "break") for body in bodies for statement in body):
            _write_branches(cx, node, cases, bodies)
            return
        # A break in the middle of a case needs a loop to leave.
        skips = any(_jumps(statement, "continue") for body in bodies for statement in body)
        flag = cx.temporary("skip_turn", Code("False")) if skips else None

        def skip() -> None:
            cx.emit(f"{flag} = True")
            cx.emit("break")

        with cx.block("while True:"), cx.scope(Scope(is_breakable=True, on_continue=skip)):
            _write_branches(cx, node, cases, bodies)
            cx.emit("break")
        if flag:
            with cx.block(f"if {flag}:"):
                statements.jump(cx, "continue")


def _write_branches(
    cx: Context, node: tree.Switch, cases: list[tree.Case], bodies: list[list[tree.Statement]]
) -> None:
    compared = [node.value, *(label for case in cases for label in case.labels)]
    are_letters = all(uncast(value).type.tag is Tag.CHAR for value in compared)

    def translate(value: tree.Expression) -> Code:
        return expressions.value(cx, uncast(value) if are_letters else value)

    def is_pattern(label: tree.Expression) -> bool:
        inner = uncast(label)
        if variable := named(inner):  # a plain name would capture
            return bool(variable.owner and variable.owner.name) and inner.type.tag is not Tag.CHAR
        return is_literal(inner) and (are_letters or inner.type.tag is Tag.INT)

    subject = cx.finished(node.value, lambda: translate(node.value))
    labels = [[translate(label) for label in case.labels] for case in cases]
    matches = bool(cases) and all(map(is_pattern, compared[1:]))
    if not matches and not is_pure(node.value):
        subject = cx.held("subject", subject)
    with cx.collecting() as branches:
        for position, (case, row, body) in enumerate(zip(cases, labels, bodies, strict=True)):
            cx.lines += text.comment_lines(case.comments)
            header = _pattern(case, row) if matches else _test(case, subject, row, position == 0)
            with cx.block(header, case.remark):
                statements.write_all(cx, body)
    cx.lines += [Line(f"match {subject}:", branches)] if matches else branches


def _pattern(case: tree.Case, labels: list[Code]) -> str:
    return f"case {'_' if case.is_default else ' | '.join(map(str, labels))}:"


def _test(case: tree.Case, subject: Code, labels: list[Code], is_first: bool) -> str:
    if case.is_default:
        return "if True:" if is_first else "else:"
    one_of = ("==", labels[0]) if len(labels) == 1 else ("in", Code(f"({text.joined(labels)})"))
    return f"{'if' if is_first else 'elif'} {text.binary(subject, *one_of)}:"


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
