"""How many substeps a step needs. Travel and overlap are in radii, so they hold at any scale."""

import math

import numpy as np

from glsim.physics import contacts
from glsim.physics.records import Records, Rules

TYPICAL_TRAVEL = 0.5  # radii in a substep
FARTHEST_TRAVEL = 2.0
SAG = 0.01  # radii: gravity times the substep squared
MEAN_OVERLAP = 0.0225  # radii, in a pile at rest
WORST_OVERLAP = 0.17
LANDING_RATE = 5.5  # a pile of n even balls needs a rate of about 6.5 sqrt(gravity n / width)
# With more crushed pairs than this share of the balls, that rate is multiplied by the factor.
CRUSHED_SHARE, CRUSHED_FACTOR = 0.02, 4.0
FORCE_CHAIN = 4.0  # the most that a contact carries, in weights of the column of balls above it
SLOWEST_RATE = 60.0  # contacts that carry no weight are as stiff as this rate allows
UNEVEN = 4.0  # the ratio of masses or areas above which a world takes care that no ball is crushed
# A spring between a heavy ball and a light one that a wall holds still is stable only below 1/1.6.
UNEVEN_FIRMNESS = 0.4
DRAG_LOSS = 0.2  # the share of its speed that drag may take from a ball in a substep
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
        self.mass_ratio = self.area_ratio = 1.0

    @property
    def uneven(self) -> bool:
        return max(self.mass_ratio, self.area_ratio) > UNEVEN

    @property
    def spring_rate(self) -> float:
        return max(self.pile_rate, SLOWEST_RATE)

    def measure(self, balls: Records) -> None:
        """Note what changes only when balls come, go or are resized."""
        masses = 1.0 / balls["inverse_mass"]
        self.total_mass, self.largest_mass = float(masses.sum()), float(masses.max(initial=0.0))
        self.mass_ratio = max(self.largest_mass / float(masses.min(initial=math.inf)), 1.0)
        self.total_area = math.pi * float(np.square(balls["radius"]).sum())
        self.smallest_radius = float(balls["radius"].min(initial=math.inf))
        self.area_ratio = (float(balls["radius"].max(initial=0.0)) / self.smallest_radius) ** 2

    def choose(
        self,
        balls: Records,
        resting: Records,
        speeds: tuple[float, float],
        dt: float,
        rules: Rules,
        walled: bool,
    ) -> None:
        """`speeds` are the typical and the highest, in radii a second."""
        gravity = math.hypot(*rules.gravity)
        typical, highest = speeds
        highest += (gravity * dt + 2.0 * max(map(abs, rules.box_velocity))) / self.smallest_radius
        speed_rate = max(
            typical / TYPICAL_TRAVEL, highest / FARTHEST_TRAVEL, rules.drag / DRAG_LOSS
        )
        self.follow_load(balls, resting, dt, rules, walled)
        for_speed = min(speed_rate * dt, MOST_SUBSTEPS_FOR_SPEED)
        load_rate, firmest = self.pile_rate, 1.0
        if self.uneven:  # The same springs, in shorter substeps.
            load_rate, firmest = load_rate / math.sqrt(UNEVEN_FIRMNESS), UNEVEN_FIRMNESS
        load_rate = max(load_rate, math.sqrt(gravity / (SAG * self.smallest_radius)))
        for_load = min(load_rate * dt, MOST_SUBSTEPS)
        self.substeps = math.ceil(max(for_speed, for_load, 1.0))
        self.h = dt / self.substeps

        # Speed leaves the springs as stiff as they are: stiffening a loaded spring adds energy.
        self.spring = contacts.spring(
            firmness=min((self.spring_rate * self.h) ** 2, firmest),
            length=min(max(self.spring_rate, load_rate, speed_rate) * self.h, 1.0),
        )

    def follow_load(
        self, balls: Records, resting: Records, dt: float, rules: Rules, walled: bool
    ) -> None:
        """Raise the pile's rate at once under load, and lower it only after a quiet while.

        A rate that followed each bounce of the pile would pump it up, like a child on a swing.
        """
        gravity = math.hypot(*rules.gravity)
        if gravity == 0.0:
            self.pile_rate = self.peak = self.earlier_peak = 0.0
            return
        box = rules.box
        width = min(box.right - box.left, box.top - box.bottom)
        if walled:  # Walls may hold the balls in a pile much narrower than the box.
            width = min(width, 0.25 * math.sqrt(self.total_area))
        pressure = FORCE_CHAIN * gravity * self.total_mass / width
        heaviest = gravity * self.largest_mass * (2.0 if self.uneven else 1.0)
        # Stiffening a spring that a heavy ball has already sunk into would throw the ball off.
        expected = np.empty(len(resting) if self.uneven else 0)
        if self.uneven:
            contacts.estimate_loads(balls, resting, *rules.gravity, expected)
        mean, worst = contacts.settled_overlaps(
            balls, resting, self.h, pressure, heaviest, expected
        )
        needed = math.sqrt(max(mean / MEAN_OVERLAP, worst / WORST_OVERLAP))
        # Be ready for the landing: a long step can crush a pile before its load is measured.
        gx, gy = rules.gravity
        ground = (abs(gy) * (box.right - box.left) + abs(gx) * (box.top - box.bottom)) / gravity
        landing_rate = LANDING_RATE * math.sqrt(gravity * len(balls) / ground)
        # A pile that is crushed all the same has no contacts to measure, and would stay crushed.
        is_crushed = self.crushed > CRUSHED_SHARE * len(balls)
        needed = max(needed, landing_rate * (CRUSHED_FACTOR if is_crushed else 1.0))

        bounce_time = 1.5 * math.sqrt(self.total_area / width / gravity)
        self.peak_age += dt
        if self.peak_age > bounce_time:
            self.earlier_peak, self.peak, self.peak_age = self.peak, 0.0, 0.0
        self.peak = max(self.peak, needed)
        wanted = max(self.peak, self.earlier_peak)
        surplus = max(self.pile_rate - wanted, 0.0)
        self.pile_rate = wanted + surplus / (1.0 + 2.0 * dt / bounce_time)
