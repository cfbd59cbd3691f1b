"""Stands in for the module `cython`, whose decorators have nothing to do in uncompiled code.

core_build.py puts the real one in its place. So glsim runs without Cython, and editors
see through the decorators.
"""

from collections.abc import Callable
from typing import TypeVar

_T = TypeVar("_T")

compiled = False
double = float


def no_gc(decorated: _T) -> _T:
    return decorated


def locals(*_: object, **__: object) -> Callable[[_T], _T]:
    return no_gc


cclass, freelist = no_gc, locals
