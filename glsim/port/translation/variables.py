"""Reading a place, writing to it, and making a Ref to it."""

from dataclasses import replace

import glsim
from glsim import cpp
from glsim.port import text, tree, types
from glsim.port.shapes import (
    constant,
    is_call,
    is_literal,
    is_place,
    is_pure,
    named,
    parts,
    same,
    uncast,
)
from glsim.port.text import Code
from glsim.port.translation import arithmetic, calls, expressions, values
from glsim.port.translation.context import Context, Python, Untranslatable
from glsim.port.types import MAPS, VECTORS, Tag


def spelling(cx: Context, variable: tree.Variable) -> str:
    """How a variable is written here, box and all."""
    if variable in cx.locals:
        return cx.locals[variable]
    name, owner = cx.names[variable], variable.owner
    if variable.kind == "local":
        raise Untranslatable(f"this use of '{name}', whose declaration is not ported")
    if variable.kind == "library" and name.startswith("GL_"):
        if not hasattr(cpp.gl, name.removeprefix("GL_")):
            raise Untranslatable(f"OpenGL's {name}")
        return f"gl.{name.removeprefix('GL_')}"
    if variable.type.tag is Tag.MANIPULATOR:
        raise Untranslatable(f"the library's {name} as a value")
    if variable.kind == "library" and name.startswith("FMOD_"):
        flag = name.removeprefix("FMOD_")
        return f"fmod.{flag if hasattr(cpp.fmod, flag) else 'DEFAULT'}"
    if variable.kind == "library" and name.startswith("GLFW_") and not hasattr(glsim, name):
        raise Untranslatable(f"GLFW's {name}")
    if variable.kind in ("static", "enumerator") and owner and owner.name:
        return name if owner is cx.class_body else f"{cx.names[owner]}.{name}"
    return name


def read(
    cx: Context, place: tree.Name | tree.Member | tree.Index | tree.Dereference | tree.Entry
) -> Code:
    references = cx.facts.references
    if status := cx.facts.checks.status(place):
        return Code(spelling(cx, status))
    if place.type.tag is Tag.RANDOM_DEVICE:
        return Code("random")
    match place:
        case tree.Name(variable=variable):
            if variable in references.inlined:
                return expressions.value(cx, references.inlined[variable])
            name = spelling(cx, variable)
            return Code(f"{name}.value" if variable in references.boxed else name)
        case tree.Member(base=base, variable=variable):
            field = f"{expressions.value(cx, base).atom}.{cx.names[variable]}"
            return Code(f"{field}.value" if variable in references.boxed else field)
        case tree.Entry():
            if cx.facts.effects.changes_entry_of(place.base):
                raise Untranslatable("changing a map's value through a reference to its entry")
            return values.tuple_of([expressions.value(cx, part) for part in parts(place)])
        case tree.Index():
            return _item(cx, place)
    pointer = expressions.value(cx, place.operand)
    if cx.facts.pointers.is_array(place.operand):
        if cx.facts.pointers.is_single(place.operand):
            raise Untranslatable(
                "a pointer that is sometimes to an array and sometimes to one item"
            )
        return Code(f"{pointer.atom}[0]")
    return pointer if place.type.is_object else Code(f"{pointer.atom}.value")


def _item(cx: Context, place: tree.Index) -> Code:
    base, key = place.base, named(place.index)
    if key and key in cx.map_values and same(cx.map_values[key][0], base):
        return Code(cx.map_values[key][1])
    if base.type.tag is Tag.POINTER and cx.facts.pointers.is_single(base):
        raise Untranslatable("indexing a pointer that may be to one item")
    if place.throws and cx.facts.flows.catches:
        container = expressions.reusable(cx, base, "container")
        return Code(f"{container.atom}[{text.call('std.within', container, _key(cx, place))}]")
    container = expressions.value(cx, base)
    if base.type.tag in VECTORS and (component := constant(place.index)) is not None:
        return Code(
            f"{container.atom}.{('rgb' if base.type.tag is Tag.RGB else 'xyz')[int(component)]}"
        )
    if place in cx.past_the_end:
        at = _key(cx, place)
        is_there = text.binary(at, "<", text.call("len", container))
        return text.choice(Code(f"{container.atom}[{at}]"), is_there, cx.past_the_end[place])
    if base.type.is_text and not place.checked:
        return text.call("char_at", container, _key(cx, place))
    code = Code(f"{container.atom}[{_key(cx, place)}]")
    if _may_be_past_end(cx, place):
        cx.unchecked.append(code.text)
    return code


def _may_be_past_end(cx: Context, place: tree.Index) -> bool:
    kind, index = place.base.type, uncast(place.index)
    if kind.tag in MAPS or index.type.tag in types.ITERATORS or constant(index) == -1:  # back()
        return False
    counter, ahead = index, 0.0
    if (
        isinstance(index, tree.Binary)
        and index.operator == "+"
        and (steps := constant(index.right))
    ):
        counter, ahead = uncast(index.left), steps
    limit = cx.limits.get(counter.variable) if isinstance(counter, tree.Name) else None
    if isinstance(index, tree.Binary) and index.operator == "%":
        limit = uncast(index.right)
    if is_call(limit, "vector.size"):
        return ahead > 0 or not same(uncast(limit.arguments[0]), uncast(place.base))
    if (count := constant(limit)) is not None:
        return count + ahead > kind.size
    return (position := constant(index)) is None or not kind.size or position >= kind.size


def _key(cx: Context, place: tree.Index) -> Code:
    if place.base.type.tag in MAPS:
        return values.key(cx, place.index)
    match uncast(place.index):
        case tree.Binary(operator="-", left=length, right=back) if is_call(
            length, "vector.size", "end"
        ):
            is_own = is_pure(place.base) and same(uncast(length.arguments[0]), uncast(place.base))
            if (
                is_own
                and is_literal(uncast(back))
                and (steps := constant(back))
                and not place.throws
            ):
                return text.number(-steps)
    return arithmetic.index(cx, place.index)


def settled(cx: Context, place: tree.Expression, is_moving: bool = False) -> tree.Expression:
    """The same place, with whatever finding it does done once, now.

    `is_moving` says that its indices and pointers are about to change.
    """
    is_moving = is_moving or isinstance(place, tree.Conditional)
    if (is_pure(place) and not is_moving) or isinstance(place, tree.Name | Python):
        return place
    match place:
        case tree.Member(base=base):
            return replace(place, base=settled(cx, base, is_moving))
        case tree.Index(base=base, index=index):
            base = settled(cx, base, is_moving and base.type.is_object)
            if is_moving or not is_pure(index):
                code = _key(cx, place)
                index = Python(index.type, (cx.temporary if is_moving else cx.held)("index", code))
            return replace(place, base=base, index=index)
        case tree.Assign(target=target, postfix=False):
            target = settled(cx, target)
            expressions.effect(cx, replace(place, target=target))
            return target
    if not is_place(place):
        return Python(place.type, expressions.reusable(cx, place, "target"))
    address = expressions.value(cx, place) if place.type.is_object else reference_to(cx, place)
    pointer = Python(types.pointer_to(place.type), cx.temporary("target", address))
    return tree.Dereference(place.type, pointer)


def target(cx: Context, place: tree.Expression) -> str:
    """The left side of an assignment to a place."""
    if variable := named(place):
        if variable in cx.facts.references.inlined:
            return target(cx, cx.facts.references.inlined[variable])
        if variable not in cx.facts.references.boxed:
            _note_rebinding(cx, variable)
    if isinstance(place, tree.Conditional | tree.LibraryCall):
        raise Untranslatable("assigning to the result of this expression")
    if isinstance(place, tree.Index) and place.base.type.is_text:
        raise Untranslatable("changing a string's letter in this way")
    return expressions.value(cx, place).text


def _note_rebinding(cx: Context, variable: tree.Variable) -> None:
    if variable in cx.locals:
        if cx.locals[variable] in cx.frame.outer_names:
            cx.frame.rebound_outer.add(cx.locals[variable])
    elif variable.kind in ("global", "persistent"):
        cx.frame.rebound_globals.add(cx.names[variable])


def is_simple_target(cx: Context, place: tree.Expression) -> bool:
    """Whether one Python target is all that assigning to it takes."""
    variable = named(place)
    if variable and variable in cx.facts.references.inlined:
        return is_simple_target(cx, cx.facts.references.inlined[variable])
    is_letter = isinstance(place, tree.Index) and place.base.type.is_text
    return not is_letter and variable not in cx.mirrors


def write(cx: Context, place: tree.Expression, code: Code) -> None:
    variable = named(place)
    if variable and variable in cx.facts.references.inlined:
        write(cx, cx.facts.references.inlined[variable], code)
    elif variable and variable in cx.mirrors:
        mirror = cx.mirrors[variable]
        if is_simple_target(cx, mirror):
            cx.emit(f"{target(cx, mirror)} = {target(cx, place)} = {code}")
        else:
            cx.emit(f"{target(cx, place)} = {code}")
            write(cx, mirror, expressions.value(cx, place))
    elif isinstance(place, tree.Index) and place.base.type.is_text:
        if place.base.type.tag is Tag.POINTER:
            raise Untranslatable("changing text through a char pointer")
        base = settled(cx, place.base)
        write(cx, base, text.call("with_char", expressions.value(cx, base), _key(cx, place), code))
    else:
        cx.emit(f"{target(cx, place)} = {code}")


def reference_to(cx: Context, place: tree.Expression) -> Code:
    """A Ref through which a number, a string or a pointer can be changed."""
    references = cx.facts.references
    match place:
        case tree.Name(variable=variable) if variable in references.inlined:
            return reference_to(cx, references.inlined[variable])
        case tree.Name(variable=variable) if variable in references.boxed:
            return Code(spelling(cx, variable))
        case tree.Name(variable=tree.Variable(kind="static", owner=tree.Record() as owner) as held):
            return text.call("Ref.to", Code(cx.names[owner]), text.string(cx.names[held]))
        case tree.Member(base=base, variable=variable):
            holder = expressions.value(cx, base)
            if variable in references.boxed:
                return Code(f"{holder.atom}.{cx.names[variable]}")
            return text.call("Ref.to", holder, text.string(cx.names[variable]))
        case tree.Index(base=base) if base.type.is_text:
            raise Untranslatable("a pointer or a reference to one letter of a string")
        case tree.Index(base=base):
            reference = text.call("Ref.to", expressions.value(cx, base), _key(cx, place))
            if _may_be_past_end(cx, place):
                cx.unchecked.append(reference.text)
            return reference
        case tree.Name(variable=variable) if not variable.type.const and is_place(place):
            if variable.kind != "library":
                raise Untranslatable(f"this reference to '{variable.name}'")
        case tree.Dereference(operand=pointer) if cx.facts.pointers.is_array(pointer):
            return text.call("Ref.to", expressions.value(cx, pointer), Code("0"))
        case tree.Dereference(operand=pointer):
            return expressions.value(cx, pointer)
        case tree.Call(function=function) if function in references.boxed:
            return calls.invocation(cx, place)
        case tree.Conditional() if is_place(place):
            return expressions.choose(cx, place, lambda side: reference_to(cx, side))
        case tree.Assign(postfix=False):
            return reference_to(cx, settled(cx, place))
    return text.call("Ref", expressions.value(cx, place))
