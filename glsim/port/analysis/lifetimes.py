"""Which destructors do more than free memory. Python needs only those."""

from collections.abc import Collection

from glsim.port import library, tree, types
from glsim.port.analysis.effects import fields_within
from glsim.port.analysis.flows import Flows, until_settled
from glsim.port.library import Changes
from glsim.port.shapes import named
from glsim.port.types import Tag, Type


class Lifetimes:
    """Answers whether making, copying or destroying a type can be noticed."""

    def __init__(self, flows: Flows) -> None:
        self._flows = flows
        self._observable: set[tree.Record] = set()
        until_settled(self._find_observable)

    def needs_destroying(self, kind: Type) -> bool:
        if kind.reference:
            return False
        if kind.record:
            return kind.record in self._observable
        if kind.owner == "shared" and kind.item.record:
            return any(r in self._observable for r in self._flows.descendants(kind.item.record))
        if kind.tag is Tag.POINTER:
            return bool(kind.owner) and self.deleting_has_side_effects(kind.item)
        return kind.is_object and any(map(self.needs_destroying, kind.arguments))

    def deleting_has_side_effects(self, kind: Type) -> bool:
        """Whether `delete` through a pointer to this type does anything."""
        if kind.record and self.has_virtual_destructor(kind.record):
            return any(r in self._observable for r in self._flows.descendants(kind.record))
        return self.needs_destroying(kind)

    @staticmethod
    def has_virtual_destructor(record: tree.Record) -> bool:
        return any(f.virtual for r in record.lineage for f in r.functions("destructor"))

    def copying_has_side_effects(self, kind: Type) -> bool:
        """Whether the program could tell that a copy was left out."""
        records = (part.record for part in types.within(kind) if part.record)
        copies_itself = any(r.copy_constructor or r.copy_assignment for r in records)
        return kind.is_object and (copies_itself or self.needs_destroying(kind))

    def making_has_side_effects(self, kind: Type) -> bool:
        """Whether making one does more than fill in its own fields."""
        made = tree.Construct(kind, [], kind.record.default_constructor if kind.record else None)
        return any(
            self._has_side_effects(node, fields_within(kind))
            for node in self._flows.reachable(made)
            if not isinstance(node, tree.Call | tree.New)
        )

    def _find_observable(self) -> int:
        for record in self._flows.records:
            bodies = [f.body for f in record.functions("destructor") if f.body]
            acts = any(
                self._has_side_effects(node, record.fields)
                for body in bodies
                for node in body.walk()
            )
            if acts or any(map(self.needs_destroying, record.part_types)):
                self._observable.add(record)
        return len(self._observable)

    def _has_side_effects(self, node: tree.Node, own: Collection[tree.Variable]) -> bool:
        match node:
            case tree.Delete(operand=pointer):
                return self.deleting_has_side_effects(pointer.type.item)
            case tree.Assign(target=target):
                return not self._is_own(target, own)
            case tree.LibraryCall():
                record = library.record_of(node)
                if record.changes is Changes.LENGTH:
                    container = node.arguments[0]
                    return not self._is_own(container, own) or self.needs_destroying(container.type)
                return not record.is_pure and node.name != "System.release"
        return isinstance(node, tree.Call | tree.Invoke | tree.New | tree.Throw | tree.Unsupported)

    def _is_own(self, place: tree.Expression, own: Collection[tree.Variable]) -> bool:
        """Whether it is a local, or in one of these fields of `self`."""
        match place:
            case tree.Member(base=tree.Name(variable=tree.Variable(name="self")), variable=field):
                return field in own and not field.type.reference
            case tree.Member(variable=variable) if variable.type.reference:
                return False
            case tree.Member(base=base) | tree.Index(base=base):
                return base.type.tag is not Tag.POINTER and self._is_own(base, own)
            case tree.Name(variable=variable) if variable.is_local and variable.type.reference:
                sources = self._flows.sources[variable]
                return variable.kind == "local" and self._is_own(sources[0], own)
        return bool((local := named(place)) and local.is_local)
