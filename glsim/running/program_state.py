"""The state of the process that a program can change, and swapping one program's for another's.

Restarts, replays and Headless all go through `replace_state`. docs/design.md lists the parts.
"""

import builtins
import logging
import operator
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from glsim.colors import Colors
from glsim.drawing.pen import pen
from glsim.random_numbers import generator_states, set_generator_states
from glsim.running.cleanup import Cleanup
from glsim.sound import SoundEngine_Singleton
from glsim.support import errors
from glsim.support.stack import is_program_module

State = dict[str, Any]  # a value for some or all of the parts

public_classes: list[type] = []  # A program may add methods to these, or change them.


class _Part(NamedTuple):
    """How to read and write one piece of the state."""

    get: Callable[[], Any]
    set: Callable[[Any], object]


class _Attributes:
    """All the attributes of a class. Equal means the same objects, since arrays have no `==`."""

    def __init__(self, owner: type) -> None:
        self._owner, self._values = owner, dict(vars(owner))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, _Attributes)
            and len(self._values) == len(other._values)
            and all(map(operator.is_, self._values.values(), other._values.values()))
        )

    def restore(self) -> None:
        now = _Attributes(self._owner)
        if now == self:
            return
        for name in now._values.keys() - self._values.keys():
            delattr(self._owner, name)
        for name, value in self._values.items():
            if name not in now._values or now._values[name] is not value:
                setattr(self._owner, name, value)


def _restore_classes(classes: Iterable[_Attributes]) -> None:
    for attributes in classes:
        attributes.restore()


def _attribute(owner: object, name: str) -> _Part:
    return _Part(lambda: getattr(owner, name), lambda value: setattr(owner, name, value))


def _set_search_path(folders: list[str]) -> None:
    sys.path[:] = folders


def _set_environment(variables: Mapping[str, str]) -> None:
    for name in os.environ.keys() - variables.keys():
        del os.environ[name]
    os.environ.update(variables)


def _set_warned(topics: set[str]) -> None:
    errors.warned.clear()
    errors.warned.update(topics)


def _loggers() -> list[logging.Logger]:
    """Return the root and the program's loggers. A library sets up its own only once."""
    found: list[logging.Logger] = [logging.root]
    for name, logger in list(logging.root.manager.loggerDict.items()):
        module = sys.modules.get(name.partition(".")[0])
        if isinstance(logger, logging.Logger) and (not module or is_program_module(vars(module))):
            found.append(logger)
    return found


def _logging() -> dict[logging.Logger, tuple[list[logging.Handler], int, bool]]:
    return {log: (log.handlers[:], log.level, log.propagate) for log in _loggers()}


def _set_logging(settings: Mapping[logging.Logger, Any]) -> None:
    for logger in _loggers():
        handlers, level, logger.propagate = settings.get(logger, ([], logging.NOTSET, True))
        logger.handlers = handlers[:]
        logger.setLevel(level)


# A program has these of its own from its start.
_OWN_PARTS = {
    "main module": _Part(
        lambda: sys.modules["__main__"], lambda main: sys.modules.update(__main__=main)
    ),
    "arguments": _attribute(sys, "argv"),
    "current folder": _Part(os.getcwd, os.chdir),
    "search path": _Part(lambda: sys.path[:], _set_search_path),
    "exit handlers and threads": _attribute(Cleanup, "current"),
    "generators": _Part(generator_states, set_generator_states),
    "colours": _Part(lambda: _Attributes(type(Colors)), _Attributes.restore),
    "sound engine": _attribute(SoundEngine_Singleton, "_instance"),
    "line width": _attribute(pen, "line_width"),
    "background": _attribute(pen, "background"),
    "warnings given": _Part(errors.warned.copy, _set_warned),
}
# It shares these with whoever runs it, until it changes them.
_SHARED_PARTS = {
    "classes": _Part(lambda: [*map(_Attributes, public_classes)], _restore_classes),
    "environment": _Part(os.environ.copy, _set_environment),
    "logging": _Part(_logging, _set_logging),
    "input": _attribute(builtins, "input"),
    "stdin": _attribute(sys, "stdin"),
    "stdout": _attribute(sys, "stdout"),
    "stderr": _attribute(sys, "stderr"),
    "recursion limit": _Part(sys.getrecursionlimit, sys.setrecursionlimit),
    "numpy's errors": _Part(np.geterr, lambda settings: np.seterr(**settings)),
    "numpy's printing": _Part(np.get_printoptions, lambda options: np.set_printoptions(**options)),
}
_PARTS = _SHARED_PARTS | _OWN_PARTS

# As they are before any program has run.
UNTOUCHED: State = {
    name: _PARTS[name].get()
    for name in ("colours", "sound engine", "line width", "background", "warnings given")
}


def current_state() -> State:
    return {name: part.get() for name, part in _PARTS.items()}


def replace_state(new: State) -> State:
    """Put the parts in `new` in force, and return the whole state as it was."""
    old = current_state()
    for name, part in _PARTS.items():
        if name in new and (name in _OWN_PARTS or new[name] != old[name]):
            part.set(new[name])
    return old


def programs_share(state: State, outer: State) -> State:
    """Return the parts of `state` that are the program's own, or that it has changed."""
    return {name: v for name, v in state.items() if name in _OWN_PARTS or v != outer[name]}


def close_log_handlers(state: State, outer: State) -> None:
    others = {handler for handlers, _, _ in outer["logging"].values() for handler in handlers}
    for handlers, _, _ in state.get("logging", {}).values():
        for handler in set(handlers) - others:
            handler.close()
