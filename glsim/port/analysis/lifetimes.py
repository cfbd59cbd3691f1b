"""Which destructors do more than free memory. Python needs only those."""

from glsim.port import tree
from glsim.port.analysis.effects import is_pure
from glsim.port.analysis.flows import Flows, until_settled
from glsim.port.shapes import named
from glsim.port.types import Tag, Type

_ONLY_FREES = ("clear", "erase", "pop_back", "pop_front", "next", "release", "shrink_to_fit")


class Lifetimes:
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
            return bool(kind.owner) and self.deleting_shows(kind.item)
        return kind.is_object and any(map(self.needs_destroying, kind.arguments))

    def deleting_shows(self, kind: Type) -> bool:
        """Whether `delete` through a pointer to this type does anything."""
        if kind.record and self.has_virtual_destructor(kind.record):
            return any(r in self._observable for r in self._flows.descendants(kind.record))
        return self.needs_destroying(kind)

    @staticmethod
    def has_virtual_destructor(record: tree.Record) -> bool:
        return any(f.virtual for r in record.lineage for f in r.functions("destructor"))

    def copying_shows(self, kind: Type, seen: frozenset[Type] = frozenset()) -> bool:
        """Whether the program could tell that a copy was left out."""
        if kind in seen or not kind.is_object:
            return False
        parts = list(kind.arguments)
        if kind.record:
            if any(r.copy_constructor or r.copy_assignment for r in kind.record.lineage):
                return True
            parts = [field.type for field in kind.record.all_fields]
        shows = any(self.copying_shows(part, seen | {kind}) for part in parts)
        return shows or self.needs_destroying(kind)

    def _find_observable(self) -> int:
        for record in self._flows.records:
            parts = [*(base.type for base in record.bases), *(f.type for f in record.fields)]
            bodies = [f.body for f in record.functions("destructor") if f.body]
            acts = any(self._shows(node, record) for body in bodies for node in body.walk())
            if acts or any(map(self.needs_destroying, parts)):
                self._observable.add(record)
        return len(self._observable)

    def _shows(self, node: tree.Node, record: tree.Record) -> bool:
        match node:
            case tree.Delete(operand=pointer):
                return self.deleting_shows(pointer.type.item)
            case tree.Assign(target=target):
                while isinstance(target, tree.Index) and target.base.type.tag is not Tag.POINTER:
                    target = target.base
                if isinstance(target, tree.Member):
                    owner = named(target.base)
                    return not (owner and owner.name == "self" and target.variable in record.fields)
                local = named(target)
                is_emptied = isinstance(node.value, tree.Cast | tree.Literal) and local is not None
                return not (local and local.is_local and (is_emptied or not local.type.reference))
            case tree.LibraryCall(name=name):
                alone = tree.LibraryCall(node.type, name, [])
                return not is_pure(alone) and name.rpartition(".")[2] not in _ONLY_FREES
        return isinstance(node, tree.Call | tree.Invoke | tree.New | tree.Unsupported)
