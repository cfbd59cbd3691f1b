"""Where output goes: checked before a run, and never over a file that was not named."""

import itertools
from pathlib import Path

from glsim.errors import GlsimError


def check_writable(path: Path) -> None:
    """Raise now if `path` could not be written later. Changes nothing."""
    try:
        if path.exists():
            path.open("ab").close()
        else:
            path.touch(exist_ok=False)
            path.unlink()
    except OSError as error:
        raise cannot_write(path, error) from None


def cannot_write(path: Path, error: OSError) -> GlsimError:
    return GlsimError(
        f"cannot write {path} ({error.strerror}): "
        "name a file in a folder that exists and that you may write to"
    )


def claim_new_file(stem: str, suffix: str) -> Path:
    """Create and return the first free `stem-001.suffix` in the current folder."""
    for number in itertools.count(1):
        path = Path(f"{stem}-{number:03}{suffix}")
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        except OSError as error:
            raise cannot_write(path, error) from None
        break
    return path.absolute()
