"""How glsim tells its user that something is wrong. Standard output is never ours."""

import difflib
import importlib.util
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

warned: set[str] = set()  # the topics that this program has been warned of
_told: set[str] = set()


class GlsimError(Exception):
    """A fault in the set-up or a file, not in the program's logic: shown without a traceback."""


class MissingExtraError(GlsimError, ImportError):
    """A feature needs an optional dependency that is not installed."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f"{feature} needs the extra '{extra}': in glsim's folder, "
            f'run  python -m pip install ".[{extra}]"'
        )


class BrokenLibraryError(GlsimError, ImportError):
    """A dependency is installed, but does not load."""


@contextmanager
def loading_library(feature: str, module: str) -> Iterator[None]:
    """Say in one line why the block could not load `module`, or a library that it wraps."""
    unrelated = sys.exception()
    try:
        yield
    except Exception as error:
        cause: BaseException = error  # Packages wrap the system's reason in pages of advice.
        while cause.__context__ and cause.__context__ is not unrelated:
            cause = cause.__context__
        reason = " ".join(str(cause).split()).partition(" Try using the full path")[0]
        remedy = "Install Microsoft's Visual C++ runtime (the Redistributable), or else reinstall"
        raise BrokenLibraryError(
            f"{feature} cannot load {module}: {reason.rstrip('.')}. "
            f"{remedy if sys.platform == 'win32' else 'Reinstall'} that package."
        ) from None


@contextmanager
def needing_extra(feature: str, extra: str, module: str) -> Iterator[None]:
    """As loading_library, for a `module` that is absent unless the extra was installed."""
    if not importlib.util.find_spec(module):
        raise MissingExtraError(feature, extra)
    with loading_library(feature, module):
        yield


def command(words: str) -> str:
    """Return a glsim command that works here: python.org's installer puts no script on the PATH."""
    return f"glsim {words}" if shutil.which("glsim") else f"python -m glsim {words}"


def tell(message: str) -> None:
    print(f"glsim: {message}", file=sys.stderr, flush=True)


def tell_once(message: str) -> bool:
    """Tell it unless this process has done so, and return whether it did now."""
    if message in _told:
        return False
    _told.add(message)
    tell(message)
    return True


def warn_once(message: str, topic: str = "") -> None:
    """Warn the first time only: a game repeats its mistake 60 times a second."""
    if (topic or message) not in warned:
        warned.add(topic or message)
        tell(f"warning: {message}")


def forget_warnings() -> None:
    warned.clear()


def did_you_mean(name: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """Return " Did you mean 'x'?" for the closest known name, or nothing."""
    spellings = {candidate.lower(): candidate for candidate in known}
    close = difflib.get_close_matches(name.lower(), spellings, n=1, cutoff=cutoff)
    return f" Did you mean '{spellings[close[0]]}'?" if close else ""
