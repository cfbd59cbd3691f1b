"""The settings that students change in their copy of Game2D: time step, grid, window, colour."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from clang.cindex import Cursor, CursorKind

from glsim.port import tree
from glsim.port.parsing import evaluate
from glsim.port.reading import cursors, engine

if TYPE_CHECKING:
    from glsim.port.reading.reader import Reader


def read_settings(reader: Reader, record: tree.Record, definition: Cursor) -> None:
    members = {child.spelling.lower(): child for child in definition.get_children()}
    if "draw_grid" in members and _constant(members["draw_grid"]):
        grid = tree.Literal(tree.BOOL, True)
        record.members.append(
            tree.Variable(name="draw_grid", type=tree.BOOL, kind="library", initial=grid)
        )
    if "gettimestep" in members and _changes_time_step(reader, members):
        add_time_step(reader, members["gettimestep"])
    if "run" in members and (run := reader.definition_of(members["run"])) is not None:
        for call in cursors.descendants(run, CursorKind.CALL_EXPR):
            record.before_run += _setting(reader, call)


def add_time_step(reader: Reader, method: Cursor) -> None:
    reader.function(method).engine_name = "getTimeStep"


def _changes_time_step(reader: Reader, members: dict[str, Cursor]) -> bool:
    step = _constant(members["spf"]) if "spf" in members else None
    if step and not math.isclose(step, engine.TIME_STEP, rel_tol=1e-6):
        return True
    method = reader.definition_of(members["gettimestep"])
    if method is None:
        return False
    # An engine that measures each frame gets glsim's fixed step, which is what it would measure.
    results = [cursors.operands(r) for r in cursors.descendants(method, CursorKind.RETURN_STMT)]
    return any(cursors.unwrapped(r[0]).kind != CursorKind.MEMBER_REF_EXPR for r in results if r)


def _setting(reader: Reader, call: Cursor) -> list[tree.Expression]:
    name = call.spelling.lower()
    if name == "glclearcolor":
        channels = [_constant(argument) for argument in call.get_arguments()][:3]
        if None in channels or channels == [1, 1, 1]:
            return []
        parts: list[tree.Expression] = [
            tree.Literal(tree.FLOAT, round(channel or 0.0, 6)) for channel in channels
        ]
        color = tree.Construct(tree.Type("RGB"), parts)
        return [tree.LibraryCall(tree.VOID, "function:setBackgroundColor", [color])]
    if name == "init" and len(given := list(call.get_arguments())) >= 3:
        size = (_constant(given[1]), _constant(given[2]))
        if None in size or size == engine.WINDOW_SIZE:
            return []
        game = tree.Name(tree.VOID, tree.Variable(name="self", type=tree.VOID, kind="library"))
        sides = [tree.Literal(tree.INT, side) for side in size]
        return [tree.LibraryCall(tree.VOID, "method:init", [game, reader.read(given[0]), *sides])]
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
