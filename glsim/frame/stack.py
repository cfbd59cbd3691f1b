"""Telling the program's own functions from glsim's and Python's, on the call stack."""

import sys
from types import FrameType

_LIBRARIES = sys.stdlib_module_names - {"__main__"} | {"glsim", "numpy", "PIL"}


def is_the_programs(frame: FrameType) -> bool:
    module = str(frame.f_globals.get("__name__"))
    return module.partition(".")[0] not in _LIBRARIES or module.startswith("glsim.examples.")
