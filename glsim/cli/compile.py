"""Build the compiled core with Zig's C compiler, which pip can install on any system."""

import argparse
import importlib.util
import os
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

from glsim.support import compiled, core_build
from glsim.support.errors import GlsimError, MissingExtraError, tell
from glsim.support.interrupts import interruptible, uninterrupted
from glsim.support.saving import check_writable, save

_UNCHANGED = "glsim still works, on its uncompiled core."
_TRIAL = """
import sys
sys.path.insert(0, ".")
from glsim import vec2
from glsim.support import compiled
assert compiled.is_compiled(), compiled.describe()
assert (vec2(1, 2) + vec2(2, 2)).getMagnitude() == 5
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "It needs the extra 'compile', and no other compiler. "
        "Run it once, and again after you upgrade glsim or Python."
    )


def execute(args: argparse.Namespace) -> int:
    if compiled.is_compiled():
        tell("the core is already compiled")
        return 0
    binary = compiled.binary_path()
    _check_tools()
    try:
        check_writable(binary)
    except GlsimError:
        raise GlsimError(
            f"cannot write in {binary.parent}. Run this as the user who installed glsim, "
            "or install glsim in a virtual environment of your own."
        ) from None

    tell("compiling the core, which can take a few minutes. Ctrl-C stops it safely.")
    started = time.monotonic()
    try:
        with interruptible(), tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            built = _build(Path(folder), binary.name)
            _install(built, binary)
    except KeyboardInterrupt:
        tell("stopped. glsim works as it did before.")
        raise
    except OSError as error:
        raise GlsimError(f"compiling failed: {error}. {_UNCHANGED}") from None
    tell(f"done in {time.monotonic() - started:.0f} s. Programs now use the compiled core.")
    return 0


def _check_tools() -> None:
    if not all(map(importlib.util.find_spec, ("Cython", "setuptools", "ziglang"))):
        raise MissingExtraError("compiling the core", "compile")
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        raise GlsimError(
            "compiling the core needs Python's header Python.h. Install the package "
            "python3-dev (Debian, Ubuntu) or python3-devel (Fedora), and run this again."
        )


def _build(folder: Path, name: str) -> bytes:
    """Return a binary that has been built in `folder` and seen to work there."""
    steps = len(compiled.MODULES) + 2
    core_build.copy_package(compiled.PACKAGE, folder)
    objects = []
    for step, module in enumerate(compiled.MODULES, 1):
        tell(f"[{step}/{steps}] compiling {module}")
        objects.append(f"{module}.o")
        _zig(folder, _compile_arguments(_translate(module, folder), objects[-1]))

    tell(f"[{steps - 1}/{steps}] linking")
    _zig(folder, _link_arguments(objects, name))

    tell(f"[{steps}/{steps}] testing")
    trial = folder / "trial"
    core_build.copy_package(compiled.PACKAGE, trial)
    binary = (folder / name).rename(trial / "glsim" / name)
    _run("the new binary's test", [sys.executable, "-c", _TRIAL], trial)
    return binary.read_bytes()


def _translate(module: str, folder: Path) -> str:
    from Cython.Compiler.Errors import CompileError

    try:
        return core_build.translate_to_c(module, folder)
    except CompileError:  # It has printed the line.
        raise GlsimError(f"Cython cannot translate {module}. {_UNCHANGED}") from None


def _zig_folder() -> Path:
    import ziglang

    return Path(ziglang.__file__).parent


def _compile_arguments(c_file: str, target: str) -> list[str]:
    flags = [*core_build.FLAGS, "-DNDEBUG", "-fwrapv", "-fno-strict-aliasing"]  # as setuptools does
    flags += [f"-D{name}={value}" for name, value in core_build.MACROS.items()]
    flags += [f"-I{sysconfig.get_path(headers)}" for headers in ("include", "platinclude")]
    flags += ["-c", c_file, "-o", target]
    if sys.platform != "win32":
        # For any CPU of this kind, since PyInstaller takes the binary to other machines.
        return ["cc", "-mcpu=baseline", "-fPIC", *flags]

    # `zig cc` would spend minutes on a C library of its own, and does not run under Wine. So
    # Windows uses the clang and the linker inside Zig, with the C library that Python uses.
    for headers in ("lib/include", "lib/libc/include/any-windows-any"):
        flags += ["-isystem", str(_zig_folder() / headers)]
    return ["clang", "--target=x86_64-windows-gnu", "-nostdinc", "-DMS_WIN64", *flags]


def _link_arguments(objects: list[str], target: str) -> list[str]:
    if sys.platform != "win32":
        flags = ["-undefined", "dynamic_lookup"] if sys.platform == "darwin" else []
        return ["cc", "-mcpu=baseline", "-shared", "-O2", "-s", *flags, *objects, "-o", target]

    python = f"python{sysconfig.get_config_var('py_version_nodot')}.lib"
    libraries = [
        Path(sys.base_prefix, "libs", python),
        Path(os.environ["SYSTEMROOT"], "System32", "ucrtbase.dll"),
    ]
    # Cython calls vsnprintf, which ucrtbase.dll has only under another name.
    flags = ["-lldmingw", "-dll", "-noentry", "-alternatename:vsnprintf=PyOS_vsnprintf"]
    return ["lld-link", *flags, *objects, *map(str, libraries), f"-out:{target}"]


def _zig(folder: Path, arguments: list[str]) -> None:
    # Not `python -m ziglang`, which on Windows starts a second process that would outlive a stop.
    command = [str(_zig_folder() / "zig"), *arguments]
    cache = str(folder / "cache")  # Or Zig leaves its own in the user's folder.
    _run("the C compiler", command, folder, ZIG_GLOBAL_CACHE_DIR=cache, ZIG_LOCAL_CACHE_DIR=cache)


def _run(what: str, command: list[str], folder: Path, **variables: str) -> None:
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {compiled.SWITCH: ""} | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        last_lines = "\n".join(done.stdout.splitlines()[-20:])
        raise GlsimError(
            f"{what} failed with exit code {done.returncode}:\n{last_lines}\n{_UNCHANGED}"
        )


def _install(built: bytes, binary: Path) -> None:
    with uninterrupted():
        save(binary, built)
        core_build.remove_outdated(binary)
        _tell_pip_about(binary)


def _tell_pip_about(binary: Path) -> None:
    """Add the binary to pip's list of glsim's files, so that an uninstall removes it too."""
    line = f"glsim/{binary.name},,\n".encode()
    for record in binary.parents[1].glob("glsim-*.dist-info/RECORD"):
        if line not in (listed := record.read_bytes()):
            save(record, listed + line)
