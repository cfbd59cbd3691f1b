"""How many substeps a step needs. Travel and overlap are in radii, so they hold at any scale."""

import math

import numpy as np

from glsim.physics import contacts, motion
from glsim.physics.records import Records, Rules

TYPICAL_TRAVEL = 0.5  # radii in a substep
FARTHEST_TRAVEL = 2.0
MEAN_OVERLAP = 0.0225  # radii, in a pile at rest
WORST_OVERLAP = 0.17
READINESS = 5.5  # a pile of n even balls needs a rate of about 6.5 sqrt(gravity n / width)
CRUSHED_SHARE = 0.02  # more crushed pairs than this, for each ball, multiply that rate by RESCUE
RESCUE = 4.0
FORCE_CHAIN = 4.0  # the most that a contact carries, in weights of the column of balls above it
SLOWEST_RATE = 60.0  # contacts that carry no weight are as stiff as this rate allows
MOST_SUBSTEPS_FOR_SPEED = 64
MOST_SUBSTEPS = 512


class Pace:
    """Substeps short enough for the fastest ball and for the heaviest load."""

    def __init__(self) -> None:
        self.substeps = 1
        self.h = 1.0  # the length of a substep
        self.spring = contacts.spring(firmness=1.0, length=1.0)
        self.pile_rate = 0.0  # the substeps a second that the pile needs
        self.crushed = 0  # pairs too deeply overlapped to rest, in the last substep
        self.peak = self.earlier_peak = self.peak_age = 0.0
        self.total_mass = self.largest_mass = self.total_area = self.smallest_radius = 0.0

    def measure(self, balls: Records) -> None:
        """Note what changes only when balls are added or removed."""
        masses = 1.0 / balls["inverse_mass"]
        self.total_mass, self.largest_mass = float(masses.sum()), float(masses.max(initial=0.0))
        self.total_area = math.pi * float(np.square(balls["radius"]).sum())
        self.smallest_radius = float(balls["radius"].min(initial=math.inf))

    def choose(self, balls: Records, resting: Records, dt: float, rules: Rules) -> None:
        gravity = math.hypot(*rules.gravity)
        typical, highest = motion.haste(balls, rules.box.top)
        highest += gravity * dt / self.smallest_radius
        speed_rate = max(typical / TYPICAL_TRAVEL, highest / FARTHEST_TRAVEL)
        self.follow_load(balls, resting, dt, gravity, rules)
        for_speed = min(speed_rate * dt, MOST_SUBSTEPS_FOR_SPEED)
        for_load = min(self.pile_rate * dt, MOST_SUBSTEPS)
        self.substeps = math.ceil(max(for_speed, for_load, 1.0))
        self.h = dt / self.substeps

        # Speed leaves the springs as stiff as they are: stiffening a loaded spring adds energy.
        spring_rate = max(self.pile_rate, SLOWEST_RATE)
        self.spring = contacts.spring(
            firmness=min(spring_rate * self.h, 1.0) ** 2,
            length=min(max(spring_rate, speed_rate) * self.h, 1.0),
        )

    def follow_load(
        self, balls: Records, resting: Records, dt: float, gravity: float, rules: Rules
    ) -> None:
        """Raise the pile's rate at once under load, and lower it only after a quiet while.

        A rate that followed each bounce of the pile would pump it up, like a child on a swing.
        """
        if gravity == 0.0:
            self.pile_rate = self.peak = self.earlier_peak = 0.0
            return
        box = rules.box
        width = min(box.right - box.left, box.top - box.bottom)
        pressure = FORCE_CHAIN * gravity * self.total_mass / width
        mean, worst = contacts.squeeze(
            balls, resting, self.h, pressure, gravity * self.largest_mass
        )
        needed = math.sqrt(max(mean / MEAN_OVERLAP, worst / WORST_OVERLAP))
        # Be ready for the landing: a long step can crush a pile before its load is measured.
        gx, gy = rules.gravity
        ground = (abs(gy) * (box.right - box.left) + abs(gx) * (box.top - box.bottom)) / gravity
        readiness = READINESS * math.sqrt(gravity * len(balls) / ground)
        # A pile that is crushed all the same has no contacts to measure, and would stay crushed.
        is_crushed = self.crushed > CRUSHED_SHARE * len(balls)
        needed = max(needed, readiness * (RESCUE if is_crushed else 1.0))

        bounce_time = 1.5 * math.sqrt(self.total_area / width / gravity)
        self.peak_age += dt
        if self.peak_age > bounce_time:
            self.earlier_peak, self.peak, self.peak_age = self.peak, 0.0, 0.0
        self.peak = max(self.peak, needed)
        wanted = max(self.peak, self.earlier_peak)
        surplus = max(self.pile_rate - wanted, 0.0)
        self.pile_rate = wanted + surplus / (1.0 + 2.0 * dt / bounce_time)
