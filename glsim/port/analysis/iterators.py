"""Where a plain index will not do for an iterator."""

from glsim.port import tree
from glsim.port.analysis.effects import Effects, Write
from glsim.port.analysis.flows import Flows
from glsim.port.analysis.references import References
from glsim.port.shapes import is_call, is_pure, same, uncast
from glsim.port.types import ITERATORS, Tag, Type


class Iterators:
    """Finds the iterators that must follow their item."""

    def __init__(self, flows: Flows, effects: Effects, references: References) -> None:
        self._flows, self._effects = flows, effects
        kept = {n.type.arguments[0] for n in flows.nodes if is_call(n, "iterator.keep")}
        # The containers that are a List, in which an iterator or a Ref follows its item.
        self.linked = {kind for kind in kept if kind.tag is Tag.LIST}
        self.linked |= {
            item.base.type
            for item in references.numbers_held
            if item.base.type.tag in (Tag.LIST, Tag.DEQUE, Tag.QUEUE)
        }
        self.adrift: set[tree.Variable] = set()
        for variable in flows.home:
            if variable.container:
                self._check(variable, variable.container)
        self._objects = kept | self.linked

    def may_be_object(self, kind: Type) -> bool:
        """Whether an iterator of this type may be an Iterator, not an int."""
        return kind.tag in ITERATORS and kind.arguments[0] in self._objects

    def _check(self, iterator: tree.Variable, container: tree.Expression) -> None:
        effects = self._effects
        finding, places = effects.reads_to_find(container), effects.locations(container)

        def moves(write: Write) -> bool:
            is_swapped = write.rebinds and write.type == container.type and write.location in places
            return write.reaches_any(finding) or (is_swapped and container.type.is_object)

        if effects.writes_before_use(iterator, moves):
            self.adrift.add(iterator)  # its container's expression comes to mean another
        is_list = container.type.tag is Tag.LIST
        if is_list and effects.writes_before_use(iterator, lambda w: effects.resizes(w, container)):
            self.linked.add(container.type)

    def reads_after(self, erasure: tree.LibraryCall) -> list[tree.Node]:
        """Each `v[i]` that may be read, unchecked, after `v.erase(v.begin() + i)` in that turn.

        Past the end, C++ finds the item that was last, and many a game lives on that.
        """
        match erasure.arguments:
            case [container, tree.Binary(operator="+", left=tree.LibraryCall(name="begin")) as at]:
                index = uncast(at.right)
            case _:
                return []
        found: list[tree.Node] = []
        for node, parent in self._flows.ancestors(erasure):
            if isinstance(parent, tree.Loop | tree.ForEach):
                break
            later = parent.children[parent.children.index(node) + 1 :]
            for statement in later if isinstance(parent, tree.Block) else ():
                for inner in statement.walk():
                    is_checked = is_call(inner, "vector.size", "vector.empty", "vector.push_back")
                    is_set = isinstance(inner, tree.Assign) and (
                        same(inner.target, index) or isinstance(inner.target, tree.Index)
                    )
                    if (
                        is_checked
                        or is_set
                        or (inner is statement and isinstance(inner, tree.Jump))
                    ):
                        return found
                    if not isinstance(inner, tree.Index) or not is_pure(inner):
                        continue
                    if same(inner.base, container) and same(uncast(inner.index), index):
                        found.append(inner)
        return found
