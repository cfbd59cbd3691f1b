"""Tests whose answer is known: of FMOD's status, which is always OK, and of a tested pointer."""

from glsim.port import tree
from glsim.port.analysis.effects import Effects, is_indirect
from glsim.port.analysis.flows import Flows, until_settled
from glsim.port.analysis.references import References
from glsim.port.shapes import is_null, is_pure, same, uncast
from glsim.port.types import Tag

_ALWAYS = ("FMOD_OK", "FMOD_VERSION")


class Checks:
    """Finds the tests and variables that a port can leave out."""

    def __init__(self, flows: Flows, effects: Effects, references: References) -> None:
        self._flows, self._effects = flows, effects
        # The variables that are only ever given one of FMOD's constants. They are left out.
        self.statuses: dict[tree.Variable, tree.Variable] = {}
        indirect = {
            write.location[0]
            for node, writes in effects.direct.items()
            if not isinstance(node, tree.Assign) or is_indirect(node.target)
            for write in writes
        }

        def find() -> int:
            for holder, sources in list(flows.sources.items()):
                if not isinstance(holder, tree.Variable) or holder.type.reference:
                    continue
                given = {self.status(source) for source in sources if not _is_blank(source)}
                is_plain = holder not in references.boxed and holder not in indirect
                if is_plain and len(given) == 1 and (constant := given.pop()):
                    self.statuses[holder] = constant
            return len(self.statuses)

        until_settled(find)

    def is_left_out(self, variable: tree.Variable) -> bool:
        """A status is a constant, and Python's `random` module stands for every random_device."""
        return variable in self.statuses or variable.type.tag is Tag.RANDOM_DEVICE

    def status(self, value: tree.Expression) -> tree.Variable | None:
        """The constant of FMOD's that this always is."""
        match uncast(value):
            case tree.Name(variable=variable) | tree.Member(variable=variable):
                is_constant = variable.kind == "library" and variable.name in _ALWAYS
                return variable if is_constant else self.statuses.get(variable)
            case tree.Binary(operator=",", right=inner) | tree.Assign(operator="", value=inner):
                return self.status(inner)
        return None

    def answer(self, test: tree.Expression) -> bool | None:
        """What a test of FMOD's status always gives."""
        match uncast(test):
            case tree.Binary(operator="==" | "!=" | "<" as symbol, left=left, right=right):
                status = self.status(left)
                return symbol == "==" if status and status is self.status(right) else None
        return None

    def is_not_null(self, pointer: tree.Expression, at: tree.Node) -> bool:
        """Whether an `if` around this place has tested the pointer, and it is still the same."""
        for node, parent in self._flows.ancestors(at):
            if (
                isinstance(parent, tree.If)
                and node is parent.then
                and _proves(parent.condition, pointer)
            ):
                return is_pure(pointer) and not self._changes_before(pointer, parent, at)
        return False

    def _changes_before(self, pointer: tree.Expression, branch: tree.If, at: tree.Node) -> bool:
        reads, is_looped = self._effects.reads(pointer), False
        for node in branch.walk():
            is_looped |= isinstance(node, tree.Loop | tree.ForEach)
            if node is at and not is_looped:
                break
            is_around = any(outer is node for _, outer in self._flows.ancestors(at))
            if not is_around and any(w.reaches_any(reads) for w in self._effects.writes(node)):
                return True
        return False


def _is_blank(value: tree.Expression) -> bool:
    inner = uncast(value)
    return isinstance(inner, tree.Construct) or (
        isinstance(inner, tree.Literal) and not inner.value
    )


def _proves(test: tree.Expression, pointer: tree.Expression) -> bool:
    match test := uncast(test):
        case tree.Binary(operator="&&", left=left, right=right):
            return _proves(left, pointer) or _proves(right, pointer)
        case tree.Binary(operator="!=", left=left, right=right):
            return is_null(right) and same(uncast(left), uncast(pointer))
    return same(test, uncast(pointer))
