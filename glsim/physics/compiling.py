"""The one place that imports numba."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

from glsim.support.errors import needing_extra

with needing_extra("BallWorld", "physics", "numba"):
    import numba
    from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# A helper is compiled anew for each type of integer and each constant. This makes them one type.
as_int64 = cast(Callable[[Any], int], np.int64)

# numba notices a change only in a kernel's own file, but helpers are compiled into their callers.
_SOURCES = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
_HELPERS_VERSION = zlib.crc32(b"".join(source for source in _SOURCES if b"\n@inlined" in source))


def kernel(function: Function) -> Function:
    """Compile on first call and cache on disk. No fastmath: it may reorder sums."""
    function.__qualname__ += f"_{_HELPERS_VERSION:08x}"  # numba names the cache's files after this
    try:
        return cast(Function, numba.njit(cache=True, error_model="numpy")(function))
    except RuntimeError:  # There is no folder that the cache may be written to.
        return cast(Function, numba.njit(error_model="numpy")(function))


def helper(function: Function) -> Function:
    """A function that kernels call. It makes no array, which spares counting references to any."""
    return register_jitable(_nrt=False, error_model="numpy")(function)


def inlined(function: Function) -> Function:
    """A helper that is copied into its callers, because a call would cost more than its work."""
    compiler = register_jitable(_nrt=False, error_model="numpy", forceinline=True)
    return compiler(function)
