"""What each pointer is: one object or Ref, a list, or an Iterator that moves through a list."""

from glsim.port import library, tree
from glsim.port.analysis.flows import Flows, Holder, holders_of, type_of, until_settled
from glsim.port.shapes import is_call, uncast
from glsim.port.types import Tag


class Pointers:
    """Follows pointers through variables, to learn what each may point to."""

    def __init__(self, flows: Flows) -> None:
        self._flows = flows
        self._arrays: set[Holder] = set()
        self._singles: set[Holder] = set()
        self._moving: set[Holder] = set()
        self.offsets: set[tree.Node] = set()  # each `&a[i]` that is stepped or indexed later
        stepped = [n.left for n in flows.nodes if isinstance(n, tree.Binary) and n.operator in "+-"]
        stepped += [n.target for n in flows.nodes if isinstance(n, tree.Assign) and n.operator]
        stepped += [n.base for n in flows.nodes if isinstance(n, tree.Index)]
        for pointer in stepped:
            inner = uncast(pointer)
            if isinstance(inner, tree.AddressOf) and isinstance(inner.operand, tree.Index):
                self.offsets |= {inner} if not inner.type.is_text else set()
            for holder in holders_of(inner) if inner.type.tag is Tag.POINTER else ():
                stepped += [source for source in flows.sources[holder] if source not in stepped]
        until_settled(self._spread)

    def is_array(self, pointer: tree.Expression) -> bool:
        """Whether it may be to several items, and so is indexed."""
        return self.is_moving(pointer) or any(
            side.type.tag is Tag.ARRAY
            or is_call(side, "vector.data")
            or (isinstance(side, tree.New) and side.count is not None)
            or self._arrays.intersection(holders_of(side))
            for side in _sides(pointer)
        )

    def is_single(self, pointer: tree.Expression) -> bool:
        return any(
            (isinstance(side, tree.AddressOf) and side not in self.offsets)
            or (isinstance(side, tree.New) and side.count is None)
            or self._singles.intersection(holders_of(side))
            for side in _sides(pointer)
        )

    def is_moving(self, pointer: tree.Expression) -> bool:
        """Whether it may be to the middle of a list."""
        is_pointer = pointer.type.tag is Tag.POINTER and not pointer.type.is_text
        return is_pointer and any(
            (isinstance(side, tree.Binary) and side.operator in "+-")
            or side in self.offsets
            or self._moving.intersection(holders_of(side))
            for side in _sides(pointer)
        )

    def is_followed(self, pointer: tree.Expression) -> bool:
        """Whether this use of a pointer leads only to where its kind is known."""
        match user := self._flows.parent.get(pointer):
            case tree.Assign(target=tree.Name(variable=held) | tree.Member(variable=held)):
                return not held.type.reference
            case tree.Assign(operator=symbol, target=target):
                return not symbol and target is pointer
            case tree.Cast() | tree.Conditional():
                return user.type.tag is Tag.BOOL or self.is_followed(user)
            case tree.LibraryCall():
                return library.record_of(user).on_range
            case tree.Braces() | tree.Construct():
                return user.type.record is not None
        return not isinstance(user, tree.AddressOf | tree.New | tree.Throw)

    def _spread(self) -> int:
        kinds = (
            (self._arrays, self.is_array),
            (self._singles, self.is_single),
            (self._moving, self.is_moving),
        )
        for holder, sources in list(self._flows.sources.items()):
            for known, test in kinds if type_of(holder).tag is Tag.POINTER else ():
                if any(map(test, sources)):
                    known.update(
                        self._flows.family(holder)
                        if isinstance(holder, tree.Function)
                        else [holder]
                    )
        return sum(len(known) for known, _ in kinds)


def _sides(pointer: tree.Expression) -> list[tree.Expression]:
    match inner := uncast(pointer):
        case tree.Conditional(then=then, otherwise=otherwise):
            return _sides(then) + _sides(otherwise)
        case tree.Assign(target=target):
            return _sides(target)
    return [inner]
