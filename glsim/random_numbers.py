"""RandomNumberGenerator, and the seeds that make a whole run repeatable."""

import operator
import random
import sys
from typing import Any, NamedTuple

import numpy as np
from numpy.random import bit_generator

from glsim.support.stack import is_the_programs, module_of, outward_from
from glsim.vectors import vec2

# Each generator without a seed of its own draws one from here, so no two repeat each other.
_seeds = random.Random()


class GeneratorStates(NamedTuple):
    """Where the three sources of a program's chance stand."""

    seeds: Any
    python: Any
    numpy: Any


def seed_run(seed: int) -> None:
    """Fix every later generator, and Python's and numpy's global ones."""
    _seeds.seed(seed)
    random.seed(_seeds.getrandbits(64))
    np.random.seed(_seeds.getrandbits(32))


def generator_states() -> GeneratorStates:
    return GeneratorStates(_seeds.getstate(), random.getstate(), np.random.get_state(legacy=False))


def set_generator_states(states: GeneratorStates) -> None:
    _seeds.setstate(states.seeds)
    random.setstate(states.python)
    np.random.set_state(states.numpy)


def new_generator_states() -> GeneratorStates:
    """Return states for another program. They repeat if the caller has seeded its own."""
    return GeneratorStates(
        random.Random(_seeds.getrandbits(64)).getstate(),
        random.Random(random.getrandbits(64)).getstate(),
        np.random.MT19937(np.random.randint(2**31, size=2)).state,
    )


def seed_unseeded_generators() -> None:
    """Have the program's Random() and default_rng() take their seeds from the run, not the system.

    Neither has a hook for this, so the function that each gets its entropy from is replaced.
    """
    numpys: Any = bit_generator
    seed_python, system_bits = random.Random.seed, numpys.randbits

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        if a is None and _program_asks():
            a = _seeds.getrandbits(128)
        seed_python(self, a, version)

    def bits(count: int) -> int:
        return _seeds.getrandbits(count) if _program_asks() else int(system_bits(count))

    random.Random.seed = seed  # type: ignore[method-assign]
    random.seed = random._inst.seed
    numpys.randbits = bits


def _program_asks() -> bool:
    """A library's own generator, such as tempfile's, is made only once and must not count."""
    for frame in outward_from(sys._getframe()):
        if not module_of(frame).startswith((__name__, "random", "numpy.", "scipy.")):
            return is_the_programs(frame)
    return False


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
