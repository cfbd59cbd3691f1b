"""One step of a BallWorld, as named phases. Start reading at `Solver.step`."""

import functools

import numpy as np
from numpy.typing import NDArray

from glsim.physics import contacts, grid, impacts, motion
from glsim.physics.pacing import Pace
from glsim.physics.records import (
    BALL,
    CONTACT,
    HIT,
    PAIR,
    SUPPORT,
    Box,
    Floats,
    Records,
    Rules,
    empty_balls,
)

LOOK_AHEAD = 4  # substeps that a search for neighbours tries to last


class Solver:
    """The balls in grid order, and what is remembered about them from step to step."""

    balls: Records
    spare_balls: Records
    supports: Records
    spare_supports: Records
    anchors: Floats  # where each ball was at the last search for neighbours
    neighbours_known: bool

    def __init__(self) -> None:
        self.pace = Pace()
        # Only the first pair_count and contact_count records are in use.
        self.pairs: Records = np.empty(0, PAIR)
        self.contacts: Records = np.empty(0, CONTACT)
        self.pair_count = self.contact_count = 0
        self.hits: Records = np.zeros(256, HIT)
        self.substep = 0
        self.replace_balls(np.empty(0, BALL), np.empty(0, SUPPORT))

    def step(self, positions: Floats, velocities: Floats, dt: float, rules: Rules) -> None:
        motion.read_state(self.balls, positions, velocities, *rules.walls)
        for _ in range(self.count_substeps(dt, rules)):
            self.find_neighbours(rules)
            self.bounce(rules)
            self.accelerate(rules)
            self.press()
            self.move(rules)
        motion.write_state(self.balls, positions, velocities)

    def count_substeps(self, dt: float, rules: Rules) -> int:
        """Divide the step finely enough for the fastest ball and for the heaviest load."""
        before = self.pace.h
        self.pace.choose(self.balls, self.resting, dt, rules)
        if self.pace.h != before and self.contact_count:
            contacts.sum_support(self.balls, self.supports, self.resting, self.pace.h / before)
        return self.pace.substeps

    def find_neighbours(self, rules: Rules) -> None:
        """List the pairs that may touch, unless the last list still holds."""
        if not self.neighbours_known or grid.any_strays(self.balls, self.anchors, self.pace.h):
            self.keep_contacts(*self.search_grid(rules))
            self.neighbours_known = True

    def bounce(self, rules: Rules) -> None:
        """Apply the lecture's impulse to balls that hit each other."""
        # Elastic balls come to rest only if gravity keeps dropping them on a floor that is not.
        may_rest = rules.restitution < 1.0 or (rules.wall_restitution < 1.0 and any(rules.gravity))
        self.pair_count, self.contact_count, self.pace.crushed = impacts.bounce(
            self.balls,
            self.supports,
            self.nearby,
            self.contacts,
            self.contact_count,
            self.hits,
            self.substep,
            self.pace.h,
            rules.restitution,
            may_rest,
        )
        self.substep += 1

    def accelerate(self, rules: Rules) -> None:
        """Let gravity pull, and the balls underneath push back as they last did."""
        motion.accelerate(self.balls, self.supports, *rules.gravity, self.pace.h)

    def press(self) -> None:
        """Correct the forces between balls that rest on each other."""
        contacts.press(self.balls, self.resting, self.pace.h, *self.pace.spring)

    def move(self, rules: Rules) -> None:
        """Move the balls, and bounce or stop them at the walls."""
        motion.move(
            self.balls,
            self.supports,
            *rules.gravity,
            self.pace.h,
            *rules.walls,
            rules.wall_restitution,
            rules.floor_friction,
        )

    def search_grid(self, rules: Rules) -> tuple[NDArray[np.uint32], int]:
        """Sort the balls into the spares and list their pairs. Return their places and a count."""
        pace, box = self.pace, rules.box
        longest_leash = box.right - box.left + box.top - box.bottom
        ahead = min(pace.substeps - 1, LOOK_AHEAD)
        levels = np.zeros(grid.LEVEL_COUNT, grid.LEVEL)
        cells = grid.plan_levels(
            self.balls, pace.h, ahead, longest_leash, pace.smallest_radius, levels
        )
        starts, places = np.zeros(cells + 1, np.uint32), np.empty(len(self.balls), np.uint32)
        grid.sort_by_cell(
            self.balls, pace.smallest_radius, levels, starts, places, self.spare_balls, self.anchors
        )
        levels = levels[levels["balls"] > 0]
        while (found := grid.find_pairs(self.spare_balls, levels, starts, self.pairs)) < 0:
            self.pairs = np.empty(2 * len(self.pairs) + len(self.balls), PAIR)
        return places, found

    def keep_contacts(self, places: NDArray[np.uint32], found: int) -> None:
        """Adopt the sorted balls and their pairs, keeping the contacts among them."""
        self.balls, self.spare_balls = self.spare_balls, self.balls
        self.pair_count = found
        if self.contact_count:
            contacts.reorder_supports(self.spare_balls, self.supports, places, self.spare_supports)
            self.supports, self.spare_supports = self.spare_supports, self.supports
            self.pair_count, self.contact_count = contacts.carry_over(
                self.balls, places, self.resting, self.nearby
            )
            contacts.interleave(self.resting, len(self.balls))
            contacts.sum_support(self.balls, self.supports, self.resting, 1.0)
        if len(self.contacts) < found:  # every pair may come to rest
            resting, self.contacts = self.resting, np.empty(2 * found, CONTACT)
            self.resting[:] = resting

    @property
    def nearby(self) -> Records:
        return self.pairs[: self.pair_count]

    @property
    def resting(self) -> Records:
        return self.contacts[: self.contact_count]

    def add(self, radii: Floats, masses: Floats) -> None:
        added = np.zeros(len(radii), BALL)
        added["radius"], added["inverse_mass"] = radii, 1.0 / masses
        added["row"] = len(self.balls) + np.arange(len(radii))
        self.replace_balls(
            np.concatenate([self.balls, added], dtype=BALL),
            np.concatenate([self.supports, np.zeros(len(radii), SUPPORT)]),
        )

    def keep(self, kept_rows: NDArray[np.bool_]) -> None:
        """Remove the other balls. Those that stay keep their contacts, so a pile stays firm."""
        kept = kept_rows[self.balls["row"]]
        places = np.cumsum(kept) - 1
        resting = self.resting[kept[self.resting["a"]] & kept[self.resting["b"]]]
        resting["a"], resting["b"] = places[resting["a"]], places[resting["b"]]
        self.contacts, self.contact_count, self.pair_count = resting, len(resting), 0
        balls = self.balls[kept]
        balls["row"] = (np.cumsum(kept_rows) - 1)[balls["row"]]
        self.replace_balls(balls, self.supports[kept])
        contacts.sum_support(self.balls, self.supports, self.resting, 1.0)

    def replace_balls(self, balls: Records, supports: Records) -> None:
        self.balls, self.spare_balls = empty_balls(len(balls)), empty_balls(len(balls))
        self.balls[:] = balls
        self.supports, self.spare_supports = supports, np.zeros_like(supports)
        self.anchors = np.empty((len(balls), 2))
        self.neighbours_known = False
        self.pace.measure(balls)
        if len(self.hits) < len(balls):
            self.hits = np.zeros(1 << len(balls).bit_length(), HIT)


@functools.cache
def load_kernels() -> None:
    """Run every kernel once, so that compiling happens before a game's window opens, not in it."""
    solver = Solver()
    solver.add(np.full(2, 0.1), np.ones(2))
    positions, velocities = np.array([(0.0, -0.9), (0.0, -0.7)]), np.zeros((2, 2))
    rules = Rules((0.0, -9.8), 0.0, 0.0, 0.0, Box(-1.0, -1.0, 1.0, 1.0), False)
    for step in range(20):
        solver.neighbours_known = step % 2 == 1
        solver.step(positions, velocities, 0.01, rules)
