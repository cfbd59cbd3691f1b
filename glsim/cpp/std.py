"""C++'s exceptions. Everything that a port throws is a `Thrown`, which `catch (...)` catches."""

from functools import cache
from typing import Any


class Thrown(Exception):
    """The base of the standard exceptions, and of a program's own classes that it throws."""


@cache
def value_of_type(name: str) -> type[Thrown]:
    """The class that carries a plain value: `raise std.value_of_type("int")(3)`; see `args[0]`."""
    return type(name, (Thrown,), {})


class exception(Thrown):
    def what(self) -> str:
        return str(self.args[0]) if self.args else "Unknown exception"


class bad_alloc(exception): ...


class logic_error(exception): ...


class domain_error(logic_error): ...


class length_error(logic_error): ...


class invalid_argument(logic_error, ValueError): ...


class out_of_range(logic_error, IndexError): ...


class runtime_error(exception): ...


class range_error(runtime_error): ...


class overflow_error(runtime_error): ...


class underflow_error(runtime_error): ...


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
