"""A program's file, and one execution of it from its first line to its end."""

import functools
import gc
import importlib
import importlib.util
import linecache
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from glsim.random_numbers import GeneratorStates, new_generator_states
from glsim.rewind.file_history import FileHistory
from glsim.running.cleanup import Cleanup, close_files, flush_files
from glsim.running.program_state import (
    UNTOUCHED,
    State,
    close_log_handlers,
    current_state,
    programs_share,
    replace_state,
)
from glsim.running.terminal import release_streams
from glsim.support.errors import GlsimError
from glsim.support.stack import is_program_folder, is_program_module


class Program:
    """What it takes to run a file again: its path, and the folder and arguments that it had."""

    def __init__(self, path: Path, module: str | None = None, folder: Path | None = None) -> None:
        self.path = path.resolve()
        self.module = module  # Set if it was started with python -m.
        self.folder = folder or Path.cwd()
        self.arguments = [str(path)]
        self.search_path, self.environment = sys.path[:], os.environ.copy()  # for a child process
        self.files = {self.path}  # its own modules too, once they have been seen
        # Where it imported glsim, if it ran lines of its own before glsim could watch them.
        self.late_import = ""

    def compile(self, file: Path | None = None) -> CodeType:
        source, name = (file or self.path).read_bytes(), str(file or self.path)
        try:
            readable = "\0" not in importlib.util.decode_source(source)
        except (SyntaxError, UnicodeError):
            readable = False
        if not readable:
            raise GlsimError(f"{name} is not in UTF-8: save it again with that encoding")
        return compile(source, name, "exec", dont_inherit=True)

    def forget_caches(self) -> None:
        """Python trusts bytecode whose source has the same size and second, as quick saves do."""
        for file in self.files:
            with suppress(OSError):
                Path(importlib.util.cache_from_source(file)).unlink()
        importlib.invalidate_caches()
        linecache.checkcache()


class Execution:
    """A program with a state and modules of its own, which are in force while it is entered."""

    def __init__(self, program: Program, generators: GeneratorStates | None = None) -> None:
        self.program, self.cleanup = program, Cleanup()
        self.main = ModuleType("__main__")
        self._names: tuple[str, ...] = ()  # that its file assigns
        self._modules: dict[str, ModuleType] = {}  # while it is not entered
        self._hidden: dict[str, ModuleType] = {}  # others' that have its modules' names
        self._other_modules = set(sys.modules)
        self._outer: State = {}
        search_path = sys.path[:]
        if not program.module and str(program.path.parent) not in search_path[:1]:
            search_path.insert(0, str(program.path.parent))
        self._own: State = UNTOUCHED | {
            "main module": self.main,
            "arguments": program.arguments[:],
            "current folder": program.folder,
            "search path": search_path,
            "exit handlers and threads": self.cleanup,
            "generators": generators or new_generator_states(),
        }

    @classmethod
    def adopt(cls, main: ModuleType, code: CodeType) -> "Execution":
        """Take charge of the script that Python is running already."""
        spec = getattr(main, "__spec__", None)
        program = Program(Path(str(main.__file__)), spec.name if spec else None)
        program.arguments = sys.argv[:]
        execution = cls(program, current_state()["generators"])
        execution.main, execution._names = main, code.co_names
        execution._other_modules = {"__main__"}
        execution._outer = current_state() | {"exit handlers and threads": None}
        execution.cleanup = Cleanup.current = Cleanup(at_exit=True)
        return execution

    def enter(self) -> None:
        self._outer = replace_state(self._own)
        self._hidden = {name: sys.modules.pop(name) for name in self._namesakes()}
        self._other_modules = set(sys.modules)
        sys.modules.update(self._modules)

    def leave(self) -> None:
        self._own = programs_share(replace_state(self._outer), self._outer)
        self._modules = {name: sys.modules.pop(name) for name in self.own_modules()}
        sys.modules.update(self._hidden)

    @contextmanager
    def entered(self) -> Iterator[None]:
        self.enter()
        try:
            yield
        finally:
            self.leave()

    def run_file(self) -> None:
        """Run the file as __main__. The execution must have been entered."""
        program, namespace = self.program, vars(self.main)
        namespace["__file__"] = str(program.path)
        if program.module:
            namespace["__spec__"] = importlib.util.find_spec(program.module)
            namespace["__package__"] = program.module.rpartition(".")[0]
        code = program.compile()
        self._names = code.co_names
        exec(code, namespace)

    def own_modules(self) -> list[str]:
        """Return the names of the modules that it has imported, libraries aside."""
        own = []
        for name in sys.modules.keys() - self._other_modules:
            if _is_the_programs(name):
                own.append(name)
                if file := getattr(sys.modules[name], "__file__", None):
                    self.program.files.add(Path(os.path.realpath(file)))
            else:
                self._other_modules.add(name)
        return own

    @functools.cached_property
    def _names_beside(self) -> set[str]:
        return {entry.stem for entry in self.program.path.parent.glob("*")}

    def _namesakes(self) -> list[str]:
        """A grader's own helper.py must not stand in for the student's."""
        folder, found = self.program.path.parent, []
        for top in filter(sys.modules.__contains__, self._names_beside):
            file = getattr(sys.modules[top], "__file__", None) or ""
            if _is_the_programs(top) and not Path(file).resolve().is_relative_to(folder):
                found += [name for name in sys.modules if name.partition(".")[0] == top]
        return found

    def finish(self) -> None:
        """End it as Python would: wait for its threads, and run its exit handlers."""
        try:
            self.cleanup.join_threads()
            self.cleanup.run_handlers()
        finally:
            self._close()

    def abandon(self, history: FileHistory | None = None, *, free_objects: bool = True) -> None:
        """End it though the lines after its run() never ran. `history` knows its files."""
        self.cleanup.run_handlers()
        self.cleanup.stop_threads()
        flush_files()
        namespaces = [vars(sys.modules[name]) for name in self.own_modules()]
        if free_objects:
            # Its objects go first, so that a __del__ still finds the constants and files.
            for namespace in namespaces:
                _delete(namespace, [n for n, v in namespace.items() if _is_programs_object(v)])
            main = vars(self.main)
            _delete(main, [name for name in self._names if _is_programs_object(main.get(name))])
            gc.collect()
        self._close()
        if history:
            close_files(history.paths)
        if free_objects:
            _delete(vars(self.main), list(self._names))
            self._modules, self._own = {}, {}
            del namespaces
            gc.collect()  # Databases close as they are freed.

    def _close(self) -> None:
        self.leave()
        close_log_handlers(self._own, self._outer)
        release_streams(self._own, self._outer)
        flush_files()


def _is_the_programs(name: str) -> bool:
    top, members = name.partition(".")[0], getattr(sys.modules[name], "__dict__", {})
    if top in ("glsim", "__main__", "__mp_main__"):
        return False
    if members.get("__file__"):
        return is_program_module(members)
    # A folder with no __init__.py is a module with no file.
    return any(map(is_program_folder, members.get("__path__", ())))


def _is_programs_object(value: object) -> bool:
    module = sys.modules.get(type(value).__module__)
    return module is not None and is_program_module(vars(module))


def _delete(namespace: dict[str, Any], names: list[str]) -> None:
    for name in reversed(names):
        if not name.startswith("__"):
            namespace.pop(name, None)
