"""One step of a BallWorld, as named phases. Start reading at `Solver.step`."""

import functools
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glsim.physics import contacts, grid, impacts, motion, wall_grid
from glsim.physics.pacing import Pace
from glsim.physics.records import (
    BALL,
    CONTACT,
    HIT,
    LINK,
    PAIR,
    RECENT,
    STILL,
    SUBSTEP,
    SUPPORT,
    Box,
    Floats,
    Neighbours,
    Records,
    Rules,
    Scratch,
    empty_balls,
)

LOOK_AHEAD = 4  # substeps that a search for neighbours tries to last
# The hits that a step may follow up, beyond each substep's own hit budget. A light ball stops a
# heavy one only by rattling between it and a wall, so more are allowed for each unit of mass ratio.
SPARE_HITS, HITS_PER_RATIO, MOST_SPARE_HITS = 4096, 200, 200_000
NEGLIGIBLE = 0.25  # radii a substep: a repeated hit this slow can wait, at a restitution of 0
HARD_HIT = 0.06  # radii a substep: resting contacts pass a faster hit on as if they were rigid
GENTLE = 8.0  # radii a substep: a hit this slow may lead to rest, at a restitution of 0


class Solver:
    """The balls in grid order, and what is remembered about them from step to step."""

    balls: Records
    spare_balls: Records
    supports: Records
    spare_supports: Records
    anchors: Floats  # where each ball was at the last search for neighbours
    near: Neighbours
    scratch: Scratch
    neighbours_known: bool

    def __init__(self) -> None:
        self.pace = Pace()
        self.rules: Rules | None = None  # those that the substep was last told
        self.substep: Records = np.zeros(1, SUBSTEP)
        # These have room to spare. The substep counts the records in use.
        self.pairs: Records = np.empty(0, PAIR)
        self.contacts: Records = np.empty(0, CONTACT)
        self.log: Records = np.empty(0, HIT)
        self.recent: Records = np.zeros(256, RECENT)
        self.replace_balls(np.empty(0, BALL), np.empty(0, SUPPORT))
        self.set_walls(np.empty((0, 2)), np.empty((0, 2)), np.empty(0), STILL)

    def step(self, positions: Floats, velocities: Floats, dt: float, rules: Rules) -> None:
        speeds = self.read_state(positions, velocities, rules)
        for _ in range(self.count_substeps(speeds, dt, rules)):
            self.drag(rules, before=True)
            self.find_neighbours(rules)
            self.bounce(rules)
            self.accelerate(rules)
            self.press()
            self.move()
            self.drag(rules, before=False)
        motion.write_state(self.balls, positions, velocities)

    needs_no_checks = staticmethod(motion.needs_no_checks)

    def read_state(
        self, positions: Floats, velocities: Floats, rules: Rules
    ) -> tuple[float, float]:
        """Take what the user may have changed. Return the typical and the highest speed."""
        if rules is not self.rules:
            self.rules, sub = rules, self.substep[0]
            sub["gx"], sub["gy"] = rules.gravity
            sub["restitution"], sub["wall_restitution"] = rules.restitution, rules.wall_restitution
            sub["friction"] = rules.floor_friction
            for name, side, speed in zip(
                Box._fields, rules.bounds, rules.box_velocity, strict=True
            ):
                sub[name], sub[f"{name}_speed"] = side, speed
            self.log = self.log if rules.record_hits else np.empty(0, HIT)
        changed = not self.neighbours_known
        return motion.read_state(
            self.substep, self.balls, positions, velocities, self.walls, rules.box.top, changed
        )

    def count_substeps(self, speeds: tuple[float, float], dt: float, rules: Rules) -> int:
        """Divide the step finely enough for the fastest ball and for the heaviest load."""
        pace, sub, before = self.pace, self.substep[0], self.pace.h
        pace.crushed = int(sub["crushed"])
        pace.choose(self.balls, self.resting, speeds, dt, rules, len(self.walls.walls) > 0)
        if pace.h != before and sub["contacts"]:
            contacts.sum_support(self.balls, self.supports, self.resting, pace.h / before)

        loss, gravity = 1.0 - rules.restitution, math.hypot(*rules.gravity)
        sub["h"], sub["uneven"] = pace.h, pace.uneven
        sub["hit_budget"] = min(SPARE_HITS + HITS_PER_RATIO * pace.mass_ratio, MOST_SPARE_HITS)
        # A spring takes longer to stop a heavier ball, by the square root.
        radius_a_substep = 1.0 / pace.h / math.sqrt(pace.mass_ratio)
        negligible = (HARD_HIT if pace.uneven else NEGLIGIBLE) * loss
        sub["negligible"] = max(negligible * radius_a_substep, 1e-9 / pace.h)
        sub["hard_hit"] = HARD_HIT * radius_a_substep
        # Elastic balls come to rest only if gravity keeps dropping them and something else loses.
        sub["may_rest"] = loss > 0 or (
            gravity > 0 and (rules.wall_restitution < 1 or rules.drag > 0)
        )
        sub["gentle_speed"] = 4.0 * gravity / pace.spring_rate
        sub["gentle_radii"] = GENTLE * loss * pace.spring_rate
        return pace.substeps

    def drag(self, rules: Rules, before: bool) -> None:
        """Slow the balls to their mean speed for the substep, and after it to their last."""
        if (decay := rules.drag * self.pace.h) > 0.0:
            mean = -math.expm1(-decay) / decay
            motion.slow_down(self.balls, mean if before else math.exp(-decay) / mean)

    def find_neighbours(self, rules: Rules) -> None:
        """List the pairs that may touch, unless the last list still holds."""
        if not self.neighbours_known or grid.needs_new_search(
            self.balls, self.anchors, self.pace.h
        ):
            self.keep_contacts(*self.search_grid(rules))
            self.neighbours_known = True

    def bounce(self, rules: Rules) -> None:
        """Apply the lecture's impulse to balls that hit each other or a wall."""
        if rules.record_hits:
            self.make_room_in_log()
        impacts.bounce(
            self.substep,
            self.balls,
            self.supports,
            self.near,
            self.contacts,
            self.recent,
            self.walls,
            self.scratch,
            self.log,
        )

    def accelerate(self, rules: Rules) -> None:
        """Let gravity pull, and the balls underneath push back as they last did."""
        if any(rules.gravity) or len(self.resting):
            motion.accelerate(self.balls, self.supports, *rules.gravity, self.pace.h)

    def press(self) -> None:
        """Correct the forces between balls that rest on each other."""
        contacts.press(self.balls, self.resting, self.pace.h, *self.pace.spring)

    def move(self) -> None:
        """Move the balls, as far as the walls allow."""
        motion.move(self.substep, self.balls, self.supports, self.walls, self.scratch, self.log)

    def search_grid(self, rules: Rules) -> tuple[NDArray[np.uint32], int]:
        """Sort the balls into the spares and list their pairs. Return their places and a count."""
        pace, box = self.pace, rules.box
        thickest_skin = box.right - box.left + box.top - box.bottom
        ahead = min(pace.substeps - 1, LOOK_AHEAD)
        levels = np.zeros(grid.LEVEL_COUNT, grid.LEVEL)
        cells = grid.plan_levels(
            self.balls, pace.h, ahead, thickest_skin, pace.smallest_radius, levels
        )
        starts, places = np.zeros(cells + 1, np.uint32), np.empty(len(self.balls), np.uint32)
        ball_cells = np.empty_like(places)
        grid.sort_by_cell(
            self.balls,
            pace.smallest_radius,
            levels,
            starts,
            places,
            ball_cells,
            self.spare_balls,
            self.anchors,
        )
        levels = levels[levels["balls"] > 0]
        while (
            found := grid.find_pairs(self.spare_balls, levels, starts, ball_cells, self.pairs)
        ) < 0:
            self.pairs = np.empty(2 * len(self.pairs) + len(self.balls), PAIR)
        return places, found

    def keep_contacts(self, places: NDArray[np.uint32], found: int) -> None:
        """Adopt the sorted balls and their pairs, keeping the contacts among them."""
        sub = self.substep[0]
        self.balls, self.spare_balls = self.spare_balls, self.balls
        sub["pairs"] = found
        if sub["contacts"]:
            contacts.reorder_supports(self.spare_balls, self.supports, places, self.spare_supports)
            self.supports, self.spare_supports = self.spare_supports, self.supports
            sub["pairs"], sub["contacts"] = contacts.carry_over(
                self.balls, places, self.resting, self.pairs[:found]
            )
            contacts.interleave(self.resting, len(self.balls))
            contacts.sum_support(self.balls, self.supports, self.resting, 1.0)
        self.make_room_for_contacts(found)  # Every pair may come to rest.

        # Only in an uneven world can balls that rest on each other still hit.
        count = found if self.pace.uneven else sub["pairs"]
        _, at_rest, heads, links = self.near
        if len(at_rest) < count:
            at_rest, links = np.empty(2 * count, bool), np.empty(4 * count, LINK)
        self.near = Neighbours(self.pairs[:count], at_rest, heads, links)
        grid.link(self.near, sub["pairs"], self.resting)

    def make_room_for_contacts(self, count: int) -> None:
        if len(self.contacts) < count:
            resting, self.contacts = self.resting, np.empty(2 * count, CONTACT)
            self.resting[:] = resting

    def forget_hits(self) -> None:
        self.substep["logged"] = 0

    def make_room_in_log(self) -> None:
        """For the hit budget, what is queued when that ends, each overlap and each ball's move."""
        most = self.substep[0]["hit_budget"] + len(self.scratch.events) + len(self.near.pairs)
        most += (impacts.HITS_PER_BALL + 1) * len(self.balls)
        if len(self.log) < len(self.hits) + most:
            hits, self.log = self.hits, np.empty(2 * len(self.hits) + most, HIT)
            self.hits[:] = hits

    @property
    def has_trapped_a_ball(self) -> bool:
        """Whether a moving side of the box has pushed a ball into a wall."""
        return bool(self.substep[0]["trapped"])

    @property
    def resting(self) -> Records:
        return self.contacts[: self.substep[0]["contacts"]]

    @property
    def hits(self) -> Records:
        return self.log[: self.substep[0]["logged"]]

    def set_walls(self, starts: Floats, ends: Floats, radii: Floats, box: Box) -> None:
        self.walls = wall_grid.build(starts, ends, radii, box)
        self.neighbours_known = False

    def add(self, radii: Floats, masses: Floats) -> None:
        added = np.zeros(len(radii), BALL)
        added["radius"], added["inverse_mass"] = radii, 1.0 / masses
        added["row"] = len(self.balls) + np.arange(len(radii))
        self.replace_balls(
            np.concatenate([self.balls, added], dtype=BALL),
            np.concatenate([self.supports, np.zeros(len(radii), SUPPORT)]),
        )

    def resize(self, radii: Floats, masses: Floats) -> None:
        rows, before = self.balls["row"], self.balls["inverse_mass"].copy()
        self.balls["radius"], self.balls["inverse_mass"] = radii[rows], 1.0 / masses[rows]
        self.neighbours_known = False
        self.pace.measure(self.balls)
        # The forces on a ball of another mass would fling it.
        same = self.balls["inverse_mass"] * 0.9 <= before
        self.keep_contacts_among(same, np.arange(len(same)))
        contacts.sum_support(self.balls, self.supports, self.resting, 1.0)

    def keep(self, kept_rows: NDArray[np.bool_]) -> None:
        """Remove the other balls. Those that stay keep their contacts, so a pile stays firm."""
        kept = kept_rows[self.balls["row"]]
        self.keep_contacts_among(kept, np.cumsum(kept) - 1)
        balls = self.balls[kept]
        balls["row"] = (np.cumsum(kept_rows) - 1)[balls["row"]]
        self.replace_balls(balls, self.supports[kept])
        contacts.sum_support(self.balls, self.supports, self.resting, 1.0)

    def keep_contacts_among(self, kept: NDArray[np.bool_], places: NDArray[Any]) -> None:
        resting = self.resting[kept[self.resting["a"]] & kept[self.resting["b"]]]
        resting["a"], resting["b"] = places[resting["a"]], places[resting["b"]]
        self.contacts, self.substep["contacts"] = resting, len(resting)

    def replace_balls(self, balls: Records, supports: Records) -> None:
        count = len(balls)
        self.balls, self.spare_balls = empty_balls(count), empty_balls(count)
        self.balls[:] = balls
        self.supports, self.spare_supports = supports, np.zeros_like(supports)
        self.anchors, self.scratch = np.empty((count, 2)), Scratch.for_balls(count)
        heads = np.empty(count, np.int32)
        self.near = Neighbours(self.pairs[:0], np.empty(0, bool), heads, np.empty(0, LINK))
        self.neighbours_known = False
        self.pace.measure(balls)
        if len(self.recent) < count:
            self.recent = np.zeros(1 << count.bit_length(), RECENT)


@functools.cache
def load_kernels() -> None:
    """Run every kernel once, so that compiling happens before a game's window opens, not in it."""
    solver = Solver()
    solver.add(np.full(2, 0.1), np.array([10.0, 1.0]))
    positions, velocities = np.array([(0.0, -0.9), (0.0, -0.7)]), np.zeros((2, 2))
    rules = Rules((0.0, -9.8), 0.0, 0.0, 0.0, Box(-1.0, -1.0, 1.0, 1.0), False, drag=0.1)
    solver.needs_no_checks(positions, velocities, np.ones(2), np.ones(2), np.ones((2, 2)), 1.0)
    for step in range(20):
        solver.neighbours_known = step % 2 == 1
        solver.step(positions, velocities, 0.01, rules)
