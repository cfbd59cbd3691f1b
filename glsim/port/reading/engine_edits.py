"""The settings that students change in their copy of Game2D: time step, grid, window, colour."""

from __future__ import annotations

import math
import re
import zlib
from functools import partial
from typing import TYPE_CHECKING

from clang.cindex import Cursor, CursorKind

from glsim.port import tree, types
from glsim.port.lexing import without_comments
from glsim.port.parsing import evaluate
from glsim.port.reading import cursors, engine
from glsim.port.reading.cursors import Unreadable
from glsim.port.types import Tag, Type

if TYPE_CHECKING:
    from glsim.port.reading.reader import Reader


# What `fingerprint` gives for the functions of each edition of the course's engine.
_COURSE_FINGERPRINTS = {
    0x00000000, 0x092FC2A7, 0x0D6A8C0A, 0x1F8F7476, 0x26A3F07D, 0x29922728, 0x31E807DE, 0x56EAC26E,
    0x5F3690B3, 0x65C804EA, 0x730561AB, 0x7320EA2E, 0x7880F6FC, 0x802F4B60, 0x84A4F750, 0x8542972C,
    0x968441C4, 0xA54A55C4, 0xA6A4F55B, 0xAAB0367D, 0xBB717CD0, 0xBF8F1EF2, 0xD1C1FECC, 0xDD2132D5,
    0xDE32DB05, 0xE1837152, 0xE2DB3088, 0xE6EEB54B, 0xF261ADF1, 0xF4CE03DF, 0xF833B242, 0xF8538210,
    0xF9957F21,
}  # fmt: skip


def read_settings(reader: Reader, record: tree.Record, definition: Cursor) -> None:
    members = {child.spelling.lower(): child for child in definition.get_children()}
    if "draw_grid" in members and _constant(members["draw_grid"]):
        grid = tree.Literal(types.BOOL, True)
        record.members.append(
            tree.Variable(name="draw_grid", type=types.BOOL, kind="library", initial=grid)
        )
    if "gettimestep" in members and _changes_time_step(reader, members["gettimestep"]):
        _port_time_step(reader, members["gettimestep"])
    if "run" in members and (run := reader.definition_of(members["run"])) is not None:
        for call in cursors.descendants(run, CursorKind.CALL_EXPR):
            record.before_run += _setting(reader, call)
            if _is_added_to_run(call):
                reason = f"the call of {call.spelling}() that was added to run() is left out"
                reader.warnings.append((reader.origin(call), reason))
    for method in cursors.children_of_kind(
        definition, CursorKind.CXX_METHOD, CursorKind.CONSTRUCTOR
    ):
        is_setup = method.spelling.lower() == "init" or method.is_default_constructor()
        if is_setup and (setup := reader.definition_of(method)) is not None:
            for call in cursors.descendants(setup, CursorKind.CALL_EXPR):
                record.before_run[:0] = _setting(reader, call)
    if "drawgrid" in members:
        check_unedited(reader, members["drawgrid"])


def _is_added_to_run(call: Cursor) -> bool:
    target = call.referenced
    if target is None or target.location.is_in_system_header or "operator" in target.spelling:
        return False
    owner = cursors.owner_of(target)
    known = owner is not None and engine.class_name(owner)
    is_clock = owner is not None and owner.spelling == "Timer"
    return not (is_clock or (known and engine.member_name(known, target)))


def check_unedited(reader: Reader, function: Cursor) -> None:
    """Warn if a student changed what one of the engine's drawing or vector functions does."""
    is_stub = function.location.is_in_system_header
    if is_stub or function in reader.checked or function.spelling in ("getInstance", "operator="):
        return
    reader.checked.add(function)
    definition = reader.definition_of(function.specialized_template or function)
    if definition is not None and not definition.is_default_method():
        origin = reader.origin(definition)
        if fingerprint(origin.text) not in _COURSE_FINGERPRINTS:
            reason = f"{function.spelling}() is not as in the course's engine; glsim's own is used"
            reader.warnings.append((origin, reason))


def fingerprint(source: str) -> int:
    """A checksum of a body's numbers, arithmetic and calls, which layout and names do not alter."""
    body = without_comments(source).partition("{")[2].lower()
    numbers = [str(float(n)) for n in re.findall(r"(?<![\w.])(\d+\.?\d*(?:e-?\d+)?|\.\d+)", body)]
    others = re.findall(r"[-+*/]|\b(?:draw|gl)\w+", body.replace("->", "."))
    return zlib.crc32(" ".join(sorted(numbers + others)).encode())


def check_added_field(reader: Reader, field: Cursor) -> None:
    """A field that was added to an engine class must not depend on the code that glsim replaces."""
    definition = field.semantic_parent
    for method in cursors.children_of_kind(definition, CursorKind.CXX_METHOD):
        if method.spelling.lower() == "gettimestep" and _same(_step_field(reader, method), field):
            reader.later(partial(_port_time_step, reader, method))
            return
    if setter := _engine_method_that_sets(reader, field):
        raise Unreadable(f"'{field.spelling}', which is set in the engine's own {setter}()")


def _same(cursor: Cursor | None, field: Cursor) -> bool:
    """Also across translation units."""
    return cursor is not None and bool(cursor.get_usr() == field.get_usr())


def _port_time_step(reader: Reader, method: Cursor) -> None:
    reader.function(method).engine_name = "getTimeStep"


def _step_field(reader: Reader, method: Cursor) -> Cursor | None:
    """The field that getTimeStep() returns, if that is all it does."""
    definition = reader.definition_of(method)
    body = cursors.body_of(definition) if definition is not None else None
    results = [r for s in (body.get_children() if body else ()) for r in cursors.operands(s)]
    result = cursors.unwrapped(results[0]) if len(results) == 1 else None
    is_field = result is not None and result.kind == CursorKind.MEMBER_REF_EXPR
    return result.referenced if result is not None and is_field else None


def _changes_time_step(reader: Reader, method: Cursor) -> bool:
    field = _step_field(reader, method)
    if field is None:
        return reader.definition_of(method) is not None
    # An engine that measures each frame gets glsim's fixed step, which is what it would measure.
    if _engine_method_that_sets(reader, field).lower() == "run":
        return False
    if setter := _engine_method_that_sets(reader, field):
        reason = f"the time step that {setter}() sets is left out; glsim's is 1/60"
        reader.warnings.append((reader.origin(field), reason))
        return False
    return not math.isclose(_constant(field) or 0.0, engine.TIME_STEP, rel_tol=1e-6)


def _engine_method_that_sets(reader: Reader, field: Cursor) -> str:
    owner = field.semantic_parent
    kinds = (CursorKind.BINARY_OPERATOR, CursorKind.COMPOUND_ASSIGNMENT_OPERATOR)
    for method in cursors.children_of_kind(owner, CursorKind.CXX_METHOD, CursorKind.CONSTRUCTOR):
        definition = reader.definition_of(method)
        if definition is None or not engine.member_name(owner.spelling, method):
            continue
        for node in definition.walk_preorder():
            is_step = node.kind == CursorKind.UNARY_OPERATOR
            is_change = is_step or (node.kind in kinds and node.binary_operator.is_assignment)
            is_change |= node.kind == CursorKind.CALL_EXPR and node.spelling == "operator="
            target = cursors.operands(node)[0] if is_change else node
            is_set = is_change and target.kind == CursorKind.MEMBER_REF_EXPR
            if (is_set or node.kind == CursorKind.MEMBER_REF) and _same(target.referenced, field):
                return str(method.spelling)
    return ""


def _setting(reader: Reader, call: Cursor) -> list[tree.Expression]:
    name = call.spelling.lower()
    if name == "glclearcolor":
        channels = [_constant(argument) for argument in call.get_arguments()][:3]
        if None in channels or channels == [1, 1, 1]:
            return []
        parts: list[tree.Expression] = [
            tree.Literal(types.FLOAT, round(channel or 0.0, 6)) for channel in channels
        ]
        color = tree.Construct(Type(Tag.RGB), parts)
        return [tree.LibraryCall(types.VOID, "function:setBackgroundColor", [color])]
    if name == "glortho" and [_constant(a) for a in call.get_arguments()][2:4] != [-1, 1]:
        reason = "the view that glOrtho() sets is left out; glsim's y is from -1 to 1"
        reader.warnings.append((reader.origin(call), reason))
    if name == "init" and len(given := list(call.get_arguments())) >= 3:
        size = (_constant(given[1]), _constant(given[2]))
        if None in size or size == engine.WINDOW_SIZE:
            return []
        game = tree.Name(types.VOID, tree.Variable(name="self", type=types.VOID, kind="library"))
        sides = [tree.Literal(types.INT, side) for side in size]
        return [tree.LibraryCall(types.VOID, "method:init", [game, reader.read(given[0]), *sides])]
    return []


def _constant(cursor: Cursor) -> float | None:
    """The value of a constant, or what a field starts as."""
    if cursor.kind != CursorKind.FIELD_DECL:
        inner = cursors.unwrapped(cursor)
        if inner.kind != CursorKind.MEMBER_REF_EXPR:
            return evaluate(inner)
        cursor = inner.referenced
    initial = cursors.operands(cursor)
    return evaluate(initial[-1]) if initial else None
