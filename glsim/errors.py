"""How glsim tells its user that something is wrong. Standard output is never ours."""

import difflib
import importlib.util
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_warned: set[str] = set()


class GlsimError(Exception):
    """A fault in the set-up or a file, not in the program's logic: shown without a traceback."""


class MissingExtraError(GlsimError, ImportError):
    """A feature needs an optional dependency that is not installed."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f"{feature} needs the extra '{extra}': in glsim's folder, "
            f'run  python -m pip install ".[{extra}]"'
        )


class BrokenExtraError(GlsimError, ImportError):
    """An optional dependency is installed, but its library does not load."""


@contextmanager
def needing_extra(feature: str, extra: str, *modules: str) -> Iterator[None]:
    """Explain a failure to load `modules`, which the extra installs: absent, or broken?"""
    try:
        yield
    except (ImportError, OSError) as error:
        if not all(map(importlib.util.find_spec, modules)):
            raise MissingExtraError(feature, extra) from None
        remedy = "Install Microsoft's Visual C++ runtime (the Redistributable), or else reinstall"
        raise BrokenExtraError(
            f"{feature} cannot load {' or '.join(modules)}, which is installed: "
            f"{' '.join(str(error).split()).rstrip('.')}. "
            f"{remedy if sys.platform == 'win32' else 'Reinstall'} it."
        ) from None


def tell(message: str) -> None:
    print(f"glsim: {message}", file=sys.stderr, flush=True)


def warn_once(message: str, topic: str = "") -> None:
    """Warn the first time only: a game repeats its mistake 60 times a second."""
    if (topic or message) not in _warned:
        _warned.add(topic or message)
        tell(f"warning: {message}")


def forget_warnings() -> None:
    _warned.clear()


def did_you_mean(name: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """Return " Did you mean 'x'?" for the closest known name, or nothing."""
    spellings = {candidate.lower(): candidate for candidate in known}
    close = difflib.get_close_matches(name.lower(), spellings, n=1, cutoff=cutoff)
    return f" Did you mean '{spellings[close[0]]}'?" if close else ""
