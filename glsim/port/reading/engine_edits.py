"""What students change in their copy of the engine: settings are ported, the rest warned of."""

from __future__ import annotations

import math
import re
import zlib
from functools import partial
from typing import TYPE_CHECKING

from clang.cindex import Cursor, CursorKind

from glsim.port import differences, tree, types
from glsim.port.lexing import without_comments
from glsim.port.parsing import evaluate
from glsim.port.reading import cursors, engine
from glsim.port.reading.cursors import Unreadable
from glsim.port.types import Tag, Type

if TYPE_CHECKING:
    from glsim.port.reading.reader import Reader


# What `fingerprint` gives for the functions of each edition of the course's engine.
_COURSE_FINGERPRINTS = {
    0x00000000, 0x0398BAA1, 0x04369755, 0x094A6F77, 0x0CB3820A, 0x0EE67A67, 0x0F86BDF7, 0x195667BA,
    0x1DB615B6, 0x2016C6C9, 0x220CB6CB, 0x23B8567A, 0x25F555B4, 0x281302D4, 0x2CE81D55, 0x2E9322E0,
    0x382A4207, 0x3946B041, 0x3B344017, 0x4DBE7163, 0x4F6612AF, 0x5112AF0C, 0x5408C493, 0x548A1CA0,
    0x5B1B669A, 0x5C109EC2, 0x615AEEA3, 0x6FBA653B, 0x73723EEE, 0x74FCAE3A, 0x7E576E6E, 0x8826AB36,
    0x8AD352B6, 0x8F1058C6, 0x925F69E9, 0x937B97E6, 0x937C2FB7, 0x9C99470B, 0x9E8F3785, 0x9EB15A86,
    0xAC807994, 0xAD6C9D9C, 0xB1FA8876, 0xB5F585AC, 0xBB4B9C28, 0xBD9CD944, 0xC19F0711, 0xC2D8B4F6,
    0xC37347A0, 0xCF5FDBBB, 0xD047A5F6, 0xD13EC0C4, 0xD1C43945, 0xD2DB4760, 0xD5EA6903, 0xD6B763D1,
    0xD743DA5D, 0xDB42BBDE, 0xDCDF5EF4, 0xE09A31A6, 0xE7ED61DA, 0xE877DEDB, 0xEF8AE7E5, 0xEFE08AAF,
    0xF1E3CBAE, 0xF854E202, 0xFC2BE729, 0xFE84A833,
}  # fmt: skip
_TOKEN = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:e-?\d+)?f?|\.?\w+\(?|[-+*/%<>=!&|?]")
_KEPT_WORD = re.compile(r"\W.*|.*\(|gl\w+|[xyz]|true|false|else|return|break|int|width|height")
_READ_AS_SETTINGS = ("init", "run", "getTimeStep", "reportErrorAndExit")
_IN_MAIN_LOOP = ("glClear", "glPushMatrix", "glPopMatrix", "GLFW_KEY_ESCAPE", "update")
_COURSE_SETUP = re.compile(r"gl(fw\w+|Clear\w*|\w*Matrix\w*|Ortho|Enable|BlendFunc)")


def read_settings(reader: Reader, record: tree.Record, definition: Cursor) -> None:
    members = {child.spelling.lower(): child for child in definition.get_children()}
    if "draw_grid" in members and _constant(members["draw_grid"]):
        grid = tree.Literal(types.BOOL, True)
        record.members.append(
            tree.Variable(name="draw_grid", type=types.BOOL, kind="library", initial=grid)
        )
    if "gettimestep" in members and _changes_time_step(reader, members["gettimestep"]):
        _port_time_step(reader, members["gettimestep"])
    methods = cursors.children_of_kind(definition, CursorKind.CXX_METHOD, CursorKind.CONSTRUCTOR)
    for method in methods:
        name = "init" if method.is_default_constructor() else method.spelling.lower()
        if name not in ("init", "run") or (body := reader.definition_of(method)) is None:
            continue
        for call in cursors.descendants(body, CursorKind.CALL_EXPR):
            place = len(record.before_run) if name == "run" else 0
            record.before_run[place:place] = _setting(reader, call)
            if method.kind == CursorKind.CXX_METHOD and _is_added(call):
                reason = f"the call of {call.spelling}() that was added to {name}() is left out"
                reader.warnings.append((reader.origin(call), reason))
        _check_main_loop(reader, body)


def _is_added(call: Cursor) -> bool:
    target = call.referenced
    if target is None or "operator" in target.spelling:
        return False
    if target.location.is_in_system_header:
        shows = target.spelling.startswith(("gl", "printf"))
        return shows and not _COURSE_SETUP.fullmatch(target.spelling)
    owner = cursors.owner_of(target)
    known = owner is not None and engine.class_name(owner)
    is_clock = owner is not None and owner.spelling == "Timer"
    return not (is_clock or (known and engine.member_name(known, target)))


def _check_main_loop(reader: Reader, function: Cursor) -> None:
    words = re.findall(r"\w+", without_comments(_text(reader, function)).lower())
    for word in _IN_MAIN_LOOP if "glfwswapbuffers" in words else ():
        if (count := words.count(word.lower())) != 1:
            reason = f"run() has {word} {count} times; in glsim, as in the course, it is once"
            reader.warnings.append((reader.origin(function), reason))


def check_used(reader: Reader, nodes: list[tree.Node]) -> set[str]:
    """Check each method of the engine's classes that runs, and name those that were edited."""
    used = {"method:drawGrid", "method:update"}
    used |= {node.name for node in nodes if isinstance(node, tree.LibraryCall)}
    classes = (c for c in reader.top_level if c.kind in cursors.RECORD_KINDS and c.is_definition())
    edited = set()
    for definition in {c.get_usr(): c for c in classes if engine.class_name(c)}.values():
        for method in cursors.children_of_kind(definition, CursorKind.CXX_METHOD):
            name = engine.member_name(definition.spelling, method)
            is_setting = definition.spelling == "Game2D" and name in _READ_AS_SETTINGS
            if f"method:{name}" in used and not is_setting and check_unedited(reader, method):
                edited.add(name)
    return edited


def check_unedited(reader: Reader, function: Cursor) -> bool:
    """Warn if a student changed one of the engine's functions, or one that it calls."""
    is_stub = function.location.is_in_system_header
    if is_stub or function in reader.checked or function.spelling in ("getInstance", "operator="):
        return False
    reader.checked.add(function)
    definition = reader.definition_of(function.specialized_template or function)
    if definition is None or definition.is_default_method():
        return False
    parameters = [parameter.spelling for parameter in cursors.parameters(definition)]
    if fingerprint(_text(reader, definition), parameters) not in _COURSE_FINGERPRINTS:
        reason = f"{function.spelling}() differs from the course's engine; glsim's version is used"
        reader.warnings.append((reader.origin(definition), reason))
        return True
    for call in cursors.descendants(definition, CursorKind.CALL_EXPR):
        if call.referenced is not None and engine.function_name(call.referenced):
            check_unedited(reader, call.referenced)
    return False


def _text(reader: Reader, function: Cursor) -> str:
    source = reader.source(function)[function.extent.start.offset : function.extent.end.offset]
    return source.decode(errors="ignore")


def fingerprint(source: str, parameters: list[str]) -> int:
    """A checksum of a function's body, which layout and the names of variables do not alter."""
    body = without_comments(source, keep_numbers=True).partition("{")[2].lower()
    body = body.replace("colors::", ".").replace("->", ".")
    body = re.sub(r"\w+::|\bthis\.|\bconst\b|\s+(?=\()", "", body)
    names = {name.lower(): n for n, name in enumerate(parameters)}
    tokens = []
    for token in _TOKEN.findall(body):
        if token.lstrip(".")[0].isdigit():
            token = str(float(token.rstrip("f")))
        elif token in names or not _KEPT_WORD.fullmatch(token):
            token = f"name{names.setdefault(token, len(names))}"
        tokens.append(token)
    return zlib.crc32(" ".join(tokens).encode())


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
    share = (_constant(field) or 0.0) / engine.TIME_STEP
    if reason := differences.slow_step_warning(share):
        reader.warnings.append((reader.origin(field), reason))
    return not math.isclose(share, 1, rel_tol=1e-6)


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
