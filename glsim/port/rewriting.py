"""Turns C++ that has only awkward Python into C++ that means the same and has plain Python."""

from dataclasses import replace

from glsim.port import tree, types
from glsim.port.analysis.flows import Flows, type_of
from glsim.port.shapes import is_call, named, uncast
from glsim.port.types import Tag, Type


def simplify(program: tree.Program) -> Flows:
    """Return the flows of the program as it then is."""
    flows = Flows(program)
    if _assign_fields_directly(flows):
        flows = Flows(program)
    for record in flows.records:
        while base := next((b for b in record.bases[::-1] if _can_hold(flows, record, b)), None):
            _hold_as_field(flows, record, base)
            flows = Flows(program)
    return flows


def _put(parent: tree.Node, old: tree.Node, new: tree.Node) -> None:
    for name, held in list(vars(parent).items()):
        if held is old:
            setattr(parent, name, new)
        elif isinstance(held, list):  # The cached children too.
            held[:] = [new if item is old else item for item in held]


def _assign_fields_directly(flows: Flows) -> bool:
    """`tag.label() = "b"` is `tag.text = "b"`, so that label() need not return a Ref."""
    changed = False
    for assignment in flows.nodes:
        match assignment:
            case tree.Assign(target=tree.Call(receiver=tree.Expression() as owner) as call):
                if not call.type.is_object and (field := _field_returned_by(call.function)):
                    _put(assignment, call, tree.Member(call.type, uncast(owner), field))
                    changed = True
    return changed


def _field_returned_by(getter: tree.Function) -> tree.Variable | None:
    match getter.body:
        case tree.Block(statements=[tree.Jump(value=tree.Member(base=base, variable=field))]):
            is_plain = not getter.virtual and not getter.parameters and field.kind == "field"
            return field if is_plain and named(uncast(base)) is getter.this else None
    return None


def _branch(base: tree.Record) -> list[tree.Record]:
    """A base, with those of its ancestors that are not the engine's."""
    return [ancestor for ancestor in base.lineage if not ancestor.engine]


def _class_of(kind: Type) -> tree.Record | None:
    return kind.item.record if kind.tag is Tag.POINTER else kind.record


def _can_hold(flows: Flows, record: tree.Record, held: tree.Record) -> bool:
    """Whether this base's fields clash with another's, and nothing needs it to be a base."""
    if len(record.bases) < 2 or any(not base.engine for base in record.virtual_bases):
        return False
    branch, heirs = _branch(held), flows.descendants(record)
    others = {ancestor for base in record.bases if base is not held for ancestor in base.lineage}
    if any(ancestor.engine and ancestor not in others for ancestor in held.lineage):
        return False  # It is what makes this class a game.
    # A field is copied and destroyed as if it were the last base.
    if held is not record.bases[-1] and not all(map(_is_copied_and_destroyed_silently, branch)):
        return False
    names = {field.name for other in others for field in other.fields}
    if others.intersection(branch) or not any(f.name in names for r in branch for f in r.fields):
        return False
    if any(ancestor.comparisons for ancestor in branch):  # The library calls these unasked.
        return False
    methods = [method for heir in heirs for method in heir.functions("method")]
    overridden = {old for method in methods for old in method.overrides if old.owner in branch}

    def goes_up(source: Type, wanted: Type) -> bool:
        return _class_of(source) in heirs and _class_of(wanted) in branch

    for node in flows.nodes:
        match node:
            case tree.Call(function=function, qualified=False) if function in overridden:
                return False
            case tree.LibraryCall() if is_call(node, "method:run") and overridden:
                if any(getattr(part, "type", types.VOID).record in branch for part in node.walk()):
                    return False
            case tree.LibraryCall(container=tree.Expression(type=source), type=kind):
                if goes_up(source.item, kind.item):
                    return False
            case tree.Cast(type=kind, operand=operand) if kind.tag is Tag.POINTER:
                is_followed = isinstance(flows.parent.get(node), tree.Dereference)
                is_there = is_followed or isinstance(operand, tree.AddressOf)
                if goes_up(kind, operand.type) or (goes_up(operand.type, kind) and not is_there):
                    return False
            case tree.Cast(type=kind, operand=operand) if goes_up(kind, operand.type):
                return False
            case tree.Throw(operand=tree.Expression(type=kind)) if kind.record in heirs:
                return False
    holders = (holder for holder in flows.sources if holder.name != "self")
    return not any(goes_up(s.type, type_of(h)) for h in holders for s in flows.sources[h])


def _is_copied_and_destroyed_silently(record: tree.Record) -> bool:
    return all(
        part.record.is_plain
        for part in types.within(record.type, through_owners=True)
        if part.record and not part.record.engine
    )


def _hold_as_field(flows: Flows, record: tree.Record, base: tree.Record) -> None:
    """Make it the first field. A Python object has one `x`, however many of its bases have one."""
    branch, heirs = _branch(base), flows.descendants(record)
    record.bases.remove(base)
    name = base.name[0].lower() + base.name[1:]
    part = tree.Variable(
        name=name, type=base.type, kind="field", owner=record, origin=record.origin
    )
    part.remark = f"a base class in C++, whose fields clash with {record.bases[0].name}'s"
    part.initial = tree.Construct(base.type, [], base.default_constructor)
    record.members.insert(0, part)
    for method in (method for heir in heirs for method in heir.functions("method")):
        method.overrides = [old for old in method.overrides if old.owner not in branch]

    def part_of(whole: tree.Expression) -> tree.Expression:
        if whole.type.tag is not Tag.POINTER:
            return tree.Member(base.type, whole, part)
        target = whole.operand if isinstance(whole, tree.AddressOf) else None
        held = part_of(target or tree.Dereference(whole.type.item, whole))
        return tree.AddressOf(types.pointer_to(base.type), held)

    made = [c.body for c in record.functions("constructor") if c.body]
    for node in flows.nodes:
        match node:
            case tree.ConstructBase(value=value) if value.type.record is base:
                if (body := flows.parent[node]) in made:
                    _put(body, node, tree.Declare(part, replace(value), origin=node.origin))
            case tree.Member(base=whole, variable=field) if field.owner in branch:
                if whole.type.record in heirs:
                    _put(node, whole, part_of(whole))
            case tree.Call(receiver=tree.Expression() as whole) if node.function.owner in branch:
                if whole.type.record in heirs:
                    _put(node, whole, part_of(whole))
            case tree.Cast(type=kind, operand=whole) if _class_of(kind) in branch:
                if _class_of(whole.type) in heirs:
                    _put(node, whole, part_of(whole))
