"""Noticing what a program does outside its process, just before it does it.

Python raises an audit event before each such system call, whichever library makes it.
"""

import functools
import os
import sys
import threading
import urllib.parse
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType
from typing import Any, Protocol

from glsim.support.stack import is_the_programs, module_of, outward_from

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
_HARMLESS_FILES = {os.devnull, "/dev/stdout", "/dev/stderr", "/dev/tty", "con", "conout$"}
_HARMLESS_COMMANDS = {"", "cls", "clear"}
_ONLY_ASKING = {"platform", "uuid", "ctypes.util"}  # These run commands to learn about the machine.
_SQLITE_SUFFIXES = ("", "-journal", "-wal", "-shm")

_IRREVERSIBLE = {
    "started another process": "subprocess.Popen os.system os.exec os.fork os.forkpty os.spawn "
    "os.posix_spawn os.startfile _winapi.CreateProcess _posixsubprocess.fork_exec webbrowser.open",
    "sent a signal": "os.kill os.killpg",
    "used a socket": "socket.connect socket.bind socket.sendto socket.sendmsg",
    "changed the Windows registry": "winreg.SetValue winreg.CreateKey winreg.DeleteKey "
    "winreg.DeleteValue",
}
_CAUSES = {event: cause for cause, events in _IRREVERSIBLE.items() for event in events.split()}
_FILE_EVENTS = {
    *("open", "sqlite3.connect", "shutil.rmtree", "_winapi.CopyFile2"),
    *("os.remove", "os.rename", "os.truncate", "os.mkdir", "os.rmdir", "os.link", "os.symlink"),
    *("os.chmod", "os.utime"),
}
_EVENTS = {"exec", *_FILE_EVENTS, *_CAUSES}
# These parts of glsim write only what the program asks them to. The rest works for the viewer.
_ON_THE_PROGRAMS_BEHALF = tuple(
    f"glsim.{part}" for part in ("cpp", "export", "support", "headless", "notebook")
)


class Listener(Protocol):
    """Is told of the program's side effects. Raising an exception prevents one."""

    def before_change(self, path: Path) -> None: ...

    def before_irreversible(self, cause: str) -> None: ...


class _Watch:
    """An audit hook cannot be removed, so there is one, which tells whoever is named here."""

    listener: Listener | None = None
    on_exec: Callable[[Any], None] | None = None  # is given each code object that exec() runs
    in_exit_handler = False  # which may be a library's function, with none of the program's near


watch = _Watch()


@functools.cache
def install_hook() -> None:
    process = os.getpid()

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _EVENTS and os.getpid() == process:
            _notice(event, arguments)

    sys.addaudithook(hook)


def _notice(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "exec":
        if watch.on_exec:
            watch.on_exec(arguments[0])
        return
    if event == "open" and not arguments[2] & _WRITING:
        return
    if getattr(threading.current_thread(), "glsim_abandoned", False):
        raise SystemExit  # Its program has been restarted.
    caller, listener = sys._getframe(1).f_back, watch.listener
    if not listener or not _program_is_calling(caller):
        return
    if event in _CAUSES:
        if event != "os.system" or os.fsdecode(arguments[0]).strip() not in _HARMLESS_COMMANDS:
            listener.before_irreversible(_CAUSES[event])
    elif _is_relative_to_descriptor(event, arguments):
        if not caller or module_of(caller) != "shutil":  # rmtree has named its whole tree.
            listener.before_irreversible("changed a file through a folder's descriptor")
    else:
        for path in _paths(event, arguments):
            if "__pycache__" not in path.parts:
                listener.before_change(path)


def _program_is_calling(caller: FrameType | None) -> bool:
    """A library that fills its cache as it is imported does not count, nor do glsim's outputs."""
    for frame in outward_from(caller):
        module = module_of(frame)
        if is_the_programs(frame):
            return True
        if module == "glsim.running.cleanup":
            return watch.in_exit_handler
        if module in _ONLY_ASKING:
            return False
        if module.startswith(("importlib._bootstrap", "_frozen_importlib")):
            return False
        if module.startswith("glsim.") and not module.startswith(_ON_THE_PROGRAMS_BEHALF):
            return False
    return hasattr(threading.current_thread(), "glsim_abandoned")  # The program started it.


def _is_relative_to_descriptor(event: str, arguments: tuple[Any, ...]) -> bool:
    count = {"os.remove": 1, "os.rmdir": 1, "os.mkdir": 1, "os.rename": 2}.get(event, 0)
    return any(folder not in (None, -1) for folder in arguments[len(arguments) - count :])


def _paths(event: str, arguments: tuple[Any, ...]) -> Iterator[Path]:
    """Yield each file or folder that the event may change."""
    name = arguments[1] if event in ("os.link", "os.symlink", "_winapi.CopyFile2") else arguments[0]
    if not isinstance(name, str | bytes | os.PathLike):  # It is open already.
        return
    name = os.fsdecode(name)
    if name.lower() in _HARMLESS_FILES or "\0" in name:
        return
    if event == "sqlite3.connect":
        yield from _database_files(name)
    elif event == "shutil.rmtree":
        yield from _tree(_entry(name))
    elif event == "os.rename":
        source, target = _entry(name), _entry(os.fsdecode(arguments[1]))
        for path in _tree(source):
            yield from (path, target / path.relative_to(source))
    elif event in ("os.remove", "os.rmdir", "os.mkdir", "os.link", "os.symlink"):
        yield _entry(name)
    else:
        yield Path(os.path.realpath(name))


def _entry(name: str) -> Path:
    """Return the full path of a name in a folder, without following it if it is a link."""
    path = Path(os.path.abspath(name))  # noqa: PTH100
    return Path(os.path.realpath(path.parent), path.name)


def _tree(top: Path) -> list[Path]:
    is_folder = os.path.isdir(top) and not top.is_symlink()  # noqa: PTH112
    return [top, *top.rglob("*")] if is_folder else [top]


def _database_files(name: str) -> list[Path]:
    if name.startswith("file:"):
        location, _, query = name.removeprefix("file:").partition("?")
        if "mode=ro" in query or "mode=memory" in query:
            return []
        name = urllib.parse.unquote(location)
        if sys.platform == "win32":
            name = name.lstrip("/")
    if name in ("", ":memory:"):
        return []
    return [Path(os.path.realpath(name) + suffix) for suffix in _SQLITE_SUFFIXES]
