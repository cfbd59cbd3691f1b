"""A seed that C++ takes from the clock comes from the run, so that `--seed` can fix it."""

from glsim.port import library, tree, types
from glsim.port.analysis.flows import Flows
from glsim.port.shapes import is_call
from glsim.port.types import Tag

_SEEDED_AGAIN = (
    "the clock is used as a seed again: C++ may repeat its numbers, but the port will not"
)


def take_from_run(program: tree.Program, flows: Flows) -> None:
    seedings = [
        node
        for node in flows.nodes
        if isinstance(node, tree.LibraryCall | tree.Construct) and node.arguments
        if is_call(node, "srand", "mt19937.seed") or node.type.tag is Tag.MT19937
        if node.arguments[-1].type.tag is Tag.INT and _is_time(flows, node.arguments[-1], set())
    ]
    updates = [f.body for f in flows.functions if f.engine_name and f.body] if seedings else []
    each_frame = {node for update in updates for node in flows.reachable(update)}
    for node in seedings:
        repeats = not _is_static(flows, node) and (node in each_frame or flows.may_repeat(node))
        if repeats or any(_alike(node, other) for other in seedings[: seedings.index(node)]):
            program.warnings.append((flows.origin_of(node), _SEEDED_AGAIN))
        old = node.arguments[-1]
        new: tree.Expression = tree.LibraryCall(types.INT, "random_device.call", [])
        if any(isinstance(part, tree.Assign | tree.Call | tree.Invoke) for part in old.walk()):
            new = tree.Binary(types.INT, ",", old, new)  # time(&now) must still set `now`.
        node.arguments[-1] = new
        del node.children


def _is_time(flows: Flows, value: tree.Expression, seen: set[tree.Variable]) -> bool:
    """Whether it is worked out from a reading of the clock, whichever way the program went."""
    match value:
        case tree.Name(variable=variable) | tree.Member(variable=variable):
            sources = [] if variable in seen else flows.sources[variable]
            return bool(sources) and all(_is_time(flows, s, seen | {variable}) for s in sources)
        case tree.Binary(operator="/" | ">>"):
            return False  # time(0) / 86400 is meant to stay the same all day.
        case (
            tree.Cast()
            | tree.Binary()
            | tree.Assign()
            | tree.LibraryCall(name="time_point.time_since_epoch" | "duration.count")
        ):
            parts = (part for part in value.children if isinstance(part, tree.Expression))
            return any(_is_time(flows, part, seen) for part in parts)
    return is_call(value, *library.CLOCKS)


def _is_static(flows: Flows, node: tree.Node) -> bool:
    """Whether it gives a global or a static its first value, which happens once."""
    around = [node, *(parent for _, parent in flows.ancestors(node))]
    declared = (outer.variable for outer in around if isinstance(outer, tree.Declare))
    return isinstance(around[-1], tree.Expression) or any(v.kind == "persistent" for v in declared)


def _alike(one: tree.Node, other: tree.Node) -> bool:
    return is_call(one, "srand") == is_call(other, "srand")
