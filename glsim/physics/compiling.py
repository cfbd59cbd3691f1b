"""The one place that imports numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from glsim.errors import MissingExtraError

try:
    import numba
except ImportError as error:
    raise MissingExtraError("BallWorld", "physics") from error

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first call and cache on disk. No fastmath: it may reorder sums.

    numba notices a change only in the kernel's own file, so a kernel calls no kernel and reads no
    constant from another.
    """
    return cast(Function, numba.njit(cache=True, error_model="numpy")(function))
