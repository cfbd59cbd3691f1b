"""The whole program: its declarations in an order that Python can run, and its imports."""

import ast
import re
import symtable

import glsim
from glsim import cpp
from glsim.port import text, tree
from glsim.port.shapes import constant, is_fixed, variables_in
from glsim.port.text import Line
from glsim.port.translation import classes, functions, statements, variables
from glsim.port.translation.context import Context, Frame, Problem
from glsim.port.translation.names import IMPORTED, MODULES

_LECTURE_COLORS = "red green blue skyblue gray yellow olive black white gold silver pink hotpink"


def translate(program: tree.Program, title: str) -> tuple[str, list[Problem], list[Problem]]:
    """Return the Python, what could not be translated, and the warnings."""
    cx = Context(program)
    writer = _Writer(cx)
    for origin, reason in dict.fromkeys(program.warnings):
        cx.warn(origin, reason, is_at_line=False)
    if cx.facts.flows.is_recursive():
        cx.emit(
            "sys.setrecursionlimit(100_000)", comment="C++ goes deeper than Python's usual 1,000"
        )
    for declaration in program.declarations:
        writer.write(declaration)
    writer.finish()
    body = text.render(cx.lines)
    docstring = f'"""{text.escaped(f"Ported from {title} by glsim port.")}"""'
    parts = [docstring, *_imports(body)]
    gap = "\n\n\n" if re.match(r"(#.*\n|\n)*(class|def|@)", body) else "\n\n"
    return "\n\n".join(parts) + gap + body, sorted(cx.problems), sorted(cx.warnings)


class _Writer:
    """Writes each declaration once, after those that it needs."""

    def __init__(self, cx: Context) -> None:
        self.cx = cx
        self._written: set[tree.Declaration] = {cx.program.main}
        self._classes: dict[tree.Record, Line] = {}
        self._late: list[tree.Variable] = []  # they run the program's code, so all must be defined

    def write(self, declaration: tree.Declaration) -> None:
        if declaration in self._written:
            return
        self._written.add(declaration)
        for needed in self._needs(declaration):
            self.write(needed)
        match declaration:
            case tree.Record():
                self._write_class(declaration)
            case tree.Enumeration():
                self._write_enumeration(declaration)
            case tree.Function(body=tree.Block()):
                with self.cx.collecting() as lines:
                    functions.define(self.cx, declaration, self.cx.names[declaration])
                self._place(declaration, lines)
            case tree.Variable() if self._is_early(declaration):
                self._write_global(declaration)
            case tree.Variable():
                self._late.append(declaration)

    def _is_early(self, variable: tree.Variable) -> bool:
        used = variables_in(variable.initial)
        is_ready = all(v.kind != "static" or classes.is_in_body(self.cx, v) for v in used)
        return is_fixed(variable.initial) and is_ready and not set(used) & set(self._late)

    def _needs(self, declaration: tree.Declaration) -> list[tree.Declaration]:
        """What must be defined before this is: bases, and the constants in initial values."""
        needed: list[tree.Declaration] = []
        members: list[tree.Declaration] = [declaration]
        if isinstance(declaration, tree.Record):
            needed += declaration.bases
            members = list(declaration.members)
        initials = [m.initial for m in members if isinstance(m, tree.Variable)]
        for function in (m for m in members if isinstance(m, tree.Function)):
            initials += [parameter.initial for parameter in function.parameters]
        initials += [v.initial for v in self._statics_of(declaration)]
        for variable in (v for i in initials if is_fixed(i) for v in variables_in(i)):
            if variable.owner or variable in self.cx.program.declarations:
                needed.append(variable.owner or variable)
        return needed

    def _statics_of(self, declaration: tree.Declaration) -> list[tree.Variable]:
        members = declaration.members if isinstance(declaration, tree.Record) else [declaration]
        bodies = [m.body for m in members if isinstance(m, tree.Function) and m.body]
        declares = (n for body in bodies for n in body.walk() if isinstance(n, tree.Declare))
        return [node.variable for node in declares if node.variable.kind == "persistent"]

    def _place(self, declaration: tree.Declaration, lines: list[Line]) -> None:
        """A class or a function, after the static locals that it keeps."""
        cx = self.cx
        for variable in self._statics_of(declaration):
            cx.lines += cx.statics.get(variable, [])
        cx.lines += [Line(gap=2), *text.comment_lines(declaration.comments), *lines, Line(gap=2)]

    def _write_class(self, record: tree.Record) -> None:
        if record.engine and not record.members and not record.before_run:
            return
        self._classes[record] = classes.write_class(self.cx, record)
        self._place(record, [self._classes[record]])
        for member in record.members:
            is_static = isinstance(member, tree.Variable) and member.kind == "static"
            if (
                isinstance(member, tree.Variable)
                and is_static
                and not classes.is_in_body(self.cx, member)
            ):
                self._late.append(member)

    def _write_enumeration(self, enumeration: tree.Enumeration) -> None:
        cx = self.cx
        with cx.collecting() as members:
            for member in enumeration.members:
                cx.lines += text.comment_lines(member.comments)
                cx.emit(f"{cx.names[member]} = {constant(member.initial)}", comment=member.remark)
        if enumeration.name:
            header = f"class {cx.names[enumeration]}(IntEnum):"
            self._place(enumeration, [Line(header, members, enumeration.remark or None)])
        else:
            cx.lines += text.comment_lines(enumeration.comments) + members

    def _write_global(self, variable: tree.Variable) -> None:
        cx = self.cx
        if cx.facts.checks.is_left_out(variable) or (
            variable.kind == "library" and _is_lecture_color(variable)
        ):
            return
        cx.lines += text.comment_lines(variable.comments if variable.kind != "static" else [])

        def write() -> None:
            cx.frame.reserved |= cx.names.globals
            with cx.guarded(variable.origin), cx.sequenced(variable.initial):
                code = statements.initial_value(cx, variable, variable.initial)
                cx.emit(f"{variables.spelling(cx, variable)} = {code}", comment=variable.remark)
                functions.destroy_at_exit(cx, variable)

        functions.with_own_frame(cx, None, write)

    def finish(self) -> None:
        cx, main = self.cx, self.cx.program.main
        for needed in self._needs(main):
            self.write(needed)
        with cx.collecting() as definition:
            functions.define(cx, main, cx.names[main])
        body = definition[-1].body or []
        steps = [s for s in (main.body.statements if main.body else []) if s.children]
        is_call = bool(steps) and isinstance(steps[0], tree.Evaluate)
        is_call = is_call and not any(isinstance(n, tree.Assign) for n in steps[0].walk())
        is_short = is_call and [line.body for line in body if line.code] == [None]
        is_short = is_short and functions.ignores_result(cx, main) and not main.parameters
        if not is_short:
            self._place(main, definition)
        for variable in sorted(self._late, key=lambda variable: variable.order):
            self._write_global(variable)
        arguments = "len(sys.argv), sys.argv" if main.parameters else ""
        start = f"{cx.names[main]}({arguments})"
        start = start if functions.ignores_result(cx, main) else f"sys.exit({start})"
        guard = Line('if __name__ == "__main__":', body if is_short else [Line(start)])
        cx.lines += [Line(gap=2), *text.comment_lines(main.comments if is_short else []), guard]
        self._add_copying()

    def _add_copying(self) -> None:
        """Give copy(), assign() and equality to the classes that turned out to need them."""
        cx = self.cx
        jobs = (
            (cx.copied, classes.write_copy),
            (cx.assigned, classes.write_assign),
            (cx.keys, classes.write_equality),
        )
        done: set[tuple[tree.Record, object]] = set()
        while todo := [
            (record, write)
            for record in self._classes
            for wanted, write in jobs
            if record in wanted and (record, write) not in done
        ]:
            for record, write in todo:
                done.add((record, write))
                cx.frame = Frame(None)
                with cx.collecting() as method:
                    write(cx, record)
                body = self._classes[record].body
                assert body is not None
                body += method


def _is_lecture_color(variable: tree.Variable) -> bool:
    """Whether the student left one of the lecture's colours as it was."""
    name, initial = variable.name.removeprefix("Colors."), variable.initial
    if name not in _LECTURE_COLORS.split() or not isinstance(initial, tree.Construct):
        return False
    channels = [c for c in map(constant, initial.arguments) if c is not None]
    return len(channels) == 3 and bool(glsim.RGB(channels) == getattr(glsim.Colors, name))


def _imports(body: str) -> list[str]:
    nodes = list(ast.walk(ast.parse(body)))
    used = _undefined_names(symtable.symtable(body, "the port", "exec"))
    standard = [f"import {name}" for name in MODULES if name in used and name != "glsim"]
    standard += sorted(f"from {m} import {name}" for name, m in IMPORTED.items() if name in used)
    ours = ["from glsim import *"]
    if "glsim" in used:
        ours.insert(0, "import glsim")
    if helpers := sorted(used & set(cpp.__all__)):
        ours.append(text.render([Line(f"from glsim.cpp import ({', '.join(helpers)})")]).strip())
        ours[-1] = ours[-1] if "\n" in ours[-1] else re.sub(r"[()]", "", ours[-1])
    future = ["from __future__ import annotations"] if _annotates_early(nodes) else []
    return ["\n".join(group) for group in (future, standard, ours) if group]


def _undefined_names(scope: symtable.SymbolTable) -> set[str]:
    names = {s.get_name() for s in scope.get_symbols() if s.is_global() and not s.is_assigned()}
    return names.union(*map(_undefined_names, scope.get_children()))


def _annotates_early(nodes: list[ast.AST]) -> bool:
    """Whether an annotation names a class that is not yet defined, or a member hides its name."""
    ends = {n.name: n.end_lineno or 0 for n in nodes if isinstance(n, ast.ClassDef)}
    members = {
        getattr(member, "name", "") or ast.unparse(member).split(" ")[0].rstrip(":")
        for node in nodes
        if isinstance(node, ast.ClassDef)
        for member in node.body
    }
    hints = (getattr(n, "annotation", None) or getattr(n, "returns", None) for n in nodes)
    return any(
        isinstance(name, ast.Name) and (name.id in members or ends.get(name.id, 0) >= name.lineno)
        for hint in hints
        if hint
        for name in ast.walk(hint)
    )
