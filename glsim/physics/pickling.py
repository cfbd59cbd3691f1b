"""A BallWorld's private parts as plain data, so that a pickle names no class but BallWorld."""

from typing import Any

import numpy as np

from glsim.physics import records
from glsim.physics.records import Box, Neighbours, Records, Rules, WallGrid
from glsim.physics.solver import Solver
from glsim.physics.tables import NO_WALLS, Walls

State = dict[str, Any]


def to_plain(slots: State) -> State:
    rules = slots["_rules"]
    return slots | {
        "_rules": rules._asdict() | {"box": (*rules.box,), "box_velocity": (*rules.box_velocity,)},
        "_walls": dict(vars(slots["_walls"])),
        "_solver": _solver_to_plain(slots["_solver"]),
    }


def from_plain(slots: State) -> State:
    if isinstance(slots["_solver"], Solver):
        slots = _upgrade(slots)
    rules = slots["_rules"]
    boxes = {name: Box(*rules[name]) for name in ("box", "box_velocity")}
    return slots | {
        "_rules": Rules(**rules | boxes),
        "_walls": Walls(**slots["_walls"]),
        "_solver": _solver_from_plain(slots["_solver"]),
    }


def _solver_to_plain(solver: Solver) -> State:
    """All that the next step depends on. Spare room is left out: it holds stray memory."""
    near, grid = solver.near, solver.walls
    neighbours = None
    if solver.neighbours_known:
        count = len(near.pairs)
        pairs, links = _columns(near.pairs), _columns(near.links[: 2 * count])
        neighbours = solver.anchors, pairs, near.at_rest[:count], near.heads, links
    return {
        "pace": dict(vars(solver.pace)),
        "substep": _columns(solver.substep),
        "balls": _columns(solver.balls),
        "supports": _columns(solver.supports),
        "contacts": _columns(solver.resting),
        "recent": _columns(solver.recent),
        "hits": _columns(solver.hits),
        "wall_grid": (_columns(grid.walls), *grid[1:]),
        "neighbours": neighbours,
    }


def _solver_from_plain(state: State) -> Solver:
    solver = Solver()
    solver.replace_balls(
        _records(state["balls"], records.BALL), _records(state["supports"], records.SUPPORT)
    )
    vars(solver.pace).update(state["pace"])
    solver.substep = _records(state["substep"], records.SUBSTEP)
    solver.contacts = _records(state["contacts"], records.CONTACT)
    solver.recent = _records(state["recent"], records.RECENT)
    solver.log = _records(state["hits"], records.HIT)
    walls, *cells = state["wall_grid"]
    solver.walls = WallGrid(_records(walls, records.WALL), *cells)
    if state["neighbours"]:
        anchors, pairs, at_rest, heads, links = state["neighbours"]
        pairs, links = _records(pairs, records.PAIR), _records(links, records.LINK)
        solver.near = Neighbours(pairs, at_rest.copy(), heads.copy(), links)
        solver.anchors, solver.neighbours_known = anchors.copy(), True
        solver.make_room_for_contacts(len(solver.contacts) + len(pairs))
    return solver


def _columns(table: Records) -> list[Records]:
    """Fields are known by their order, not by their names."""
    return [table[name].copy() for name in table.dtype.names or ()]


def _records(columns: list[Records], dtype: np.dtype[Any]) -> Records:
    table = np.zeros(len(columns[0]), dtype)
    for name, column in zip(dtype.names or (), columns, strict=False):
        table[name] = column
    return table


def _upgrade(slots: State) -> State:
    """Versions 0.1 and 0.2 pickled the objects themselves, so their classes keep their paths."""
    if "_ids" not in slots:  # 0.1 had no ids, walls or log.
        old, solver = slots["_solver"], Solver()
        old.balls["hit_time"] = 0
        solver.pace, solver.contacts = old.pace, old.contacts
        solver.substep["contacts"] = old.contact_count
        solver.replace_balls(_records(_columns(old.balls), records.BALL), old.supports)
        ids = np.arange(len(old.balls), dtype=np.int64)
        slots = slots | {
            "_solver": solver,
            "_velocities": np.ascontiguousarray(slots["_velocities"]),
            "_sizes": np.stack([slots["_radii"], slots["_masses"]]),
            "_ids": ids,
            "_next_id": len(ids),
            "_walls": NO_WALLS,
            "_next_wall_id": 0,
            "_walls_changed": False,
            "_stepped": (ids, NO_WALLS.ids),
        }
    return to_plain(slots)
