"""Describes the public API as plain data. `python -m tests.released.surface` prints it."""

import importlib
import inspect
import json

MODULES = ("glsim", "glsim.physics", "glsim.cpp", "glsim.cpp.fmod", "glsim.cpp.gl")


def parameters(function):
    """[name, kind, default] for each parameter. A default that is no literal shows as "..."."""

    def default(parameter):
        if parameter.default is parameter.empty:
            return "required"
        plain = isinstance(parameter.default, bool | int | float | str | tuple | None)
        return repr(parameter.default) if plain else "..."

    return [
        [p.name, p.kind.name, default(p)] for p in inspect.signature(function).parameters.values()
    ]


def _public(owner):
    names = getattr(owner, "__all__", None) or [n for n in dir(owner) if not n.startswith("_")]
    return {name: getattr(owner, name) for name in names}


def _ours(value):
    return str(getattr(value, "__module__", "")).startswith("glsim")


def _describe(name, value):
    if isinstance(value, int):
        yield name, value
    elif callable(value) and _ours(value):
        yield name, parameters(value)
    else:
        yield name, None
    if inspect.isclass(value) and _ours(value):
        for member, content in _public(value).items():
            yield from _describe(f"{name}.{member}", content)


def surface():
    found = {}
    for module in map(importlib.import_module, MODULES):
        for name, value in _public(module).items():
            own = getattr(value, "__module__", module.__name__) == module.__name__
            if hasattr(module, "__all__") or (own and not inspect.ismodule(value)):
                found.update(_describe(f"{module.__name__}:{name}", value))
    return found


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in surface().items())
    print("{\n" + ",\n".join(lines) + "\n}")
