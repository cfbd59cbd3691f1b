"""Arithmetic that gives C++'s answer."""

import ctypes
from collections.abc import Callable

import numpy as np

from glsim.vectors import divide

_NUMPY_NAMES = {"asin": "arcsin", "acos": "arccos", "pow": "power"}


def idiv(a: int, b: int) -> int:
    """Integer `a / b`, rounded toward zero: idiv(-7, 2) is -3, where -7 // 2 is -4."""
    return a // b if (a < 0) == (b < 0) else -(-a // b)


def imod(a: int, b: int) -> int:
    """Integer `a % b`, with the sign of `a`: imod(-7, 2) is -1, where -7 % 2 is 1."""
    return a - b * idiv(a, b)


def fdiv(a: float, b: float) -> float:
    """`a / b`, which is infinity or NaN, not an error, if `b` is zero."""
    return divide(a, b)


def ieee(function: Callable[..., float], *arguments: float) -> float:
    """Call one of `math`'s functions, with NaN or infinity where it would raise."""
    try:
        return function(*arguments)
    except (ValueError, OverflowError):
        name = function.__name__
        with np.errstate(all="ignore"):
            return float(getattr(np, _NUMPY_NAMES.get(name, name))(*map(float, arguments)))


def unsigned(value: int, bits: int = 32) -> int:
    """Wrap around as an unsigned integer does: unsigned(-1) is 4294967295."""
    return value & ((1 << bits) - 1)


def signed(value: int, bits: int = 32) -> int:
    """Keep the low bits, as converting to a signed integer does: signed(200, 8) is -56."""
    half = 1 << (bits - 1)
    return unsigned(value + half, bits) - half


def float32(value: float) -> float:
    """Round to the nearest `float` of C++."""
    return ctypes.c_float(value).value
