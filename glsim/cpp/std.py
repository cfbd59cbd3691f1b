"""C++'s exceptions and random distributions, under their own names."""

import random
from dataclasses import dataclass
from functools import cache
from typing import Any


class Thrown(Exception):
    """The base of all that a port throws, which `catch (...)` catches."""


@cache
def value_of_type(name: str) -> type[Thrown]:
    """The class that carries a plain value: `raise std.value_of_type("int")(3)`; see `args[0]`."""
    return type(name, (Thrown,), {})


class exception(Thrown):
    """std::exception. The classes below derive from it as they do in C++."""

    def what(self) -> str:
        return str(self.args[0]) if self.args else "Unknown exception"


class bad_alloc(exception):
    """Memory ran out."""


class logic_error(exception):
    """A mistake in the program."""


class domain_error(logic_error):
    """A value for which a function is not defined."""


class length_error(logic_error):
    """A container would be too long."""


class invalid_argument(logic_error, ValueError):
    """A bad argument, such as text that `stoi` cannot read."""


class out_of_range(logic_error, IndexError):
    """An index or a key that `at()` does not find."""


class runtime_error(exception):
    """An error that only a run can show."""


class range_error(runtime_error):
    """A result that its type cannot hold."""


class overflow_error(runtime_error):
    """A result that is too large."""


class underflow_error(runtime_error):
    """A result that is too close to zero."""


EXCEPTIONS = [
    name for name, kind in vars().copy().items()
    if isinstance(kind, type) and issubclass(kind, exception)
]  # fmt: skip


def within(container: Any, key: Any, or_end: bool = False) -> Any:
    """The index or key, once it is checked as `at()` does: `items[std.within(items, 3)]`."""
    if isinstance(container, dict):
        is_there = key in container
    else:
        is_there = 0 <= key < len(container) + or_end
    if not is_there:
        raise out_of_range(f"{key!r} is out of range")
    return key


@dataclass(frozen=True)
class uniform_int_distribution:
    """Called with a generator, it gives an int from `low` to `high`, both included."""

    low: int = 0
    high: int = 2**31 - 1

    def __call__(self, generator: random.Random) -> int:
        return generator.randint(self.low, self.high)


@dataclass(frozen=True)
class uniform_real_distribution:
    """Called with a generator, it gives a float from `low` to `high`."""

    low: float = 0.0
    high: float = 1.0

    def __call__(self, generator: random.Random) -> float:
        return generator.uniform(self.low, self.high)


@dataclass(frozen=True)
class normal_distribution:
    """Called with a generator, it gives a float near `mean`."""

    mean: float = 0.0
    stddev: float = 1.0

    def __call__(self, generator: random.Random) -> float:
        return generator.gauss(self.mean, self.stddev)


@dataclass(frozen=True)
class bernoulli_distribution:
    """Called with a generator, it is true with this probability."""

    probability: float = 0.5

    def __call__(self, generator: random.Random) -> bool:
        return generator.random() < self.probability
