"""RandomNumberGenerator, and the seed that makes a whole run repeatable."""

import operator
import random
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from glsim.vectors import vec2

# Each generator without a seed of its own draws one from here, so no two repeat each other.
_seeds = random.Random()


def seed_run(seed: int) -> None:
    """Fix every later generator, and Python's and numpy's global ones."""
    _seeds.seed(seed)
    random.seed(_seeds.getrandbits(64))
    np.random.seed(_seeds.getrandbits(32))


def keep_generators() -> Callable[[], None]:
    """Return a call that puts the same generators back as they are now."""
    ours, pythons = _seeds.getstate(), random.getstate()
    loaded: Any = sys.modules.get("numpy.random")  # Importing it would slow every start.
    numpys = loaded and loaded.get_state(legacy=False)

    def put_back() -> None:
        _seeds.setstate(ours)
        random.setstate(pythons)
        module: Any = sys.modules.get("numpy.random")
        if module:  # If it has loaded since, its generator still knows the seed that it drew.
            module.set_state(numpys or module.MT19937(module.get_bit_generator().seed_seq).state)

    return put_back


class RandomNumberGenerator:
    """Random numbers: different on every run, unless given a seed or run with --seed.

    Two generators with the same whole number as `seed` give the same numbers.

        dice = RandomNumberGenerator()
        throw = dice.getInt(1, 6)
    """

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(_seeds.getrandbits(64) if seed is None else seed)

    def getInt(self, min: int, max: int) -> int:
        """Return a whole number from `min` to `max`, both included."""
        try:
            low, high = operator.index(min), operator.index(max)
        except TypeError:
            raise TypeError(
                f"getInt needs whole numbers, not {min!r} and {max!r}: use getFloat or int()"
            ) from None
        if low > high:
            raise ValueError(f"getInt needs min <= max, not {low} and {high}: swap them")
        return self._random.randint(low, high)

    def getFloat(self, min: float, max: float) -> float:
        """Return a number between `min` and `max`."""
        return self._random.uniform(min, max)

    getDouble = getFloat

    def getFloatVector(self, min: float, max: float) -> vec2:
        """Return a vec2 whose x and y are each between `min` and `max`."""
        return vec2(self.getFloat(min, max), self.getFloat(min, max))
