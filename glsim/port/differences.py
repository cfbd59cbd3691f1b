"""Where glsim differs from the C++ engine on purpose, and this program would notice.

Such a call goes to `glsim.cpp.jm`, which does as the engine did, or gets a warning.
"""

import re

from glsim import keys
from glsim.port import tree
from glsim.port.analysis.flows import Flows
from glsim.port.shapes import constant, uncast

_QUESTION = re.compile(r"method:is(Key|MouseButton)(Pressed|Released|PressedAndReleased)")
_TIME_NAME = re.compile(r"(?:^|_)d_?t\d*$|[a-z]Dt$|(?i:time|delta|spf)")
_TOO_SLOW = 1 / 3  # The lectures' own slow motion, 0.4, is above it.


def adapt(program: tree.Program, flows: Flows, edited: set[str]) -> None:
    """`edited` names the engine's functions that a student has rewritten."""
    calls = [node for node in flows.nodes if isinstance(node, tree.LibraryCall)]
    for call in calls:
        is_width = call.name in ("function:setLineWidth", "glLineWidth")
        if is_width and (constant(call.arguments[0]) or 0) <= 0:
            call.name = "function:jm.setLineWidth"
    for device in ("Key", "MouseButton"):
        if not any(name.startswith(f"is{device}") for name in edited):
            _adapt_questions(flows, calls, device)
    program.warnings += _slowed_steps(flows)


def _adapt_questions(flows: Flows, calls: list[tree.LibraryCall], device: str) -> None:
    asked = {c: m[2] for c in calls if (m := _QUESTION.fullmatch(c.name)) and m[1] == device}

    def about_same(call: tree.LibraryCall) -> list[tree.LibraryCall]:
        key = _key(call)
        return [other for other in asked if key is None or _key(other) in (key, None)]

    releases = [call for call, question in asked.items() if question == "PressedAndReleased"]
    contested = [r for r in releases if len(about_same(r)) > 1 or not _runs_once_a_frame(flows, r)]
    affected = {call for release in contested for call in about_same(release)}
    for call, question in asked.items():
        # The engine's isKeyReleased is true while the key is down.
        name = f"is{device}{'Pressed' if question == 'Released' else question}"
        call.name = f"function:jm.{name}" if call in affected else f"method:{name}"


def _runs_once_a_frame(flows: Flows, node: tree.Node, depth: int = 0) -> bool:
    """The engine keeps a release until it is asked about, so a skipped question would notice."""
    body = node
    for child, body in flows.ancestors(node):
        earlier = body.children[: body.children.index(child)]
        is_shortcut = isinstance(body, tree.Binary) and body.operator in ("&&", "||")
        is_branch = is_shortcut or isinstance(body, tree.If | tree.Conditional | tree.Switch)
        exits = (inner for before in earlier for inner in before.walk())
        if isinstance(body, tree.Loop | tree.ForEach) or (is_branch and earlier):
            return False
        if any(isinstance(inner, tree.Jump) and inner.keyword == "return" for inner in exits):
            return False
    function = next((f for f in flows.functions if f.body is body), None)
    if function is None or function in flows.used_as_values or depth > len(flows.functions):
        return False
    callers = flows.calls[function]
    if function.engine_name or not callers:
        return not callers
    is_sure = len(callers) == 1 and len(flows.targets(callers[0])) == 1
    return is_sure and _runs_once_a_frame(flows, callers[0], depth + 1)


def _key(question: tree.LibraryCall) -> float | None:
    key = uncast(question.arguments[-1])
    if isinstance(key, tree.Name) and key.variable.kind == "library":
        return getattr(keys, key.variable.name, None)
    return constant(key)


def _slowed_steps(flows: Flows) -> list[tuple[tree.Origin, str]]:
    """A product such as `getTimeStep() * 0.02f`, where it is kept as a time and not a distance."""
    loops = [node.condition for node in flows.nodes if isinstance(node, tree.Loop)]
    turns = {constant(test.right) for test in loops if isinstance(test, tree.Binary)}
    found = []
    for product in flows.nodes:
        factor = _share_of_step(flows, product) if isinstance(product, tree.Binary) else None
        if not factor or round(1 / factor, 3) in turns:  # Substeps add up to a whole one.
            continue
        kept = _kept_in(flows, product)
        if any(_TIME_NAME.search(name) for name in kept) and (reason := slow_step_warning(factor)):
            found.append((flows.origin_of(product), reason))
    return found


def slow_step_warning(factor: float) -> str:
    """The warning for a time step that is this share of 1/60 s, if it needs one.

    The C++ engine's frame limiter rarely sleeps, and students made up for it with a small step.
    """
    if not 0 < factor < _TOO_SLOW:
        return ""
    speed = min(1 / factor, 1000)
    return f"a time step of {factor:.3g}/60 s is very slow here: try --speed {speed:.4g}"


def _share_of_step(flows: Flows, value: tree.Expression, depth: int = 0) -> float | None:
    match uncast(value):
        case tree.LibraryCall(name="method:getTimeStep"):
            return 1.0
        case tree.Name(variable=variable) | tree.Member(variable=variable) if depth < 3:
            sources = flows.sources[variable]
            return _share_of_step(flows, sources[0], depth + 1) if len(sources) == 1 else None
        case tree.Binary(operator="*" | "/" as operator, left=left, right=right):
            orders = [(left, right), (right, left)] if operator == "*" else [(left, right)]
            for step, other in orders:
                if (number := constant(other)) and (share := _share_of_step(flows, step, depth)):
                    return share * number if operator == "*" else share / number
    return None


def _kept_in(flows: Flows, node: tree.Node) -> list[str]:
    """The variables or parameters that receive a value."""
    user = flows.parent.get(node)
    match user:
        case tree.Cast():
            return _kept_in(flows, user)
        case tree.Declare(variable=variable):
            return [variable.name]
        case tree.Assign(target=tree.Name(variable=variable) | tree.Member(variable=variable)):
            return [variable.name]
        case tree.Call(function=function, arguments=arguments):
            return [
                p.name for p, a in zip(function.parameters, arguments, strict=False) if a is node
            ]
    return []
