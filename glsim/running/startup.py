"""Watching a script from its start, under plain `python`, IPython or a debugger.

Such a program runs its first lines before it calls run(), and a replay must know what they did.
"""

import ast
import sys
from collections.abc import Iterable
from pathlib import Path
from types import CodeType, FrameType, ModuleType

from glsim.frame.current import Run, current
from glsim.random_numbers import seed_unseeded_generators
from glsim.rewind.file_history import FileHistory
from glsim.rewind.side_effects import install_hook, watch
from glsim.running import cleanup, program_state
from glsim.running.program import Execution
from glsim.running.terminal import remember_input
from glsim.support.stack import is_program_module, is_the_programs, outward_from, place_of


class _Script(FileHistory):
    """The history of a script that a host runs. At the host's prompt, it is not listening."""

    def __init__(self, execution: Execution) -> None:
        super().__init__()
        self.execution = execution

    @property
    def is_running(self) -> bool:
        return sys.modules["__main__"] is self.execution.main or current.run.play is not None

    def before_change(self, path: Path) -> None:
        if self.is_running:
            super().before_change(path)


def start_watching(public_names: Iterable[object]) -> None:
    """Called once, as glsim is imported."""
    program_state.public_classes += [value for value in public_names if isinstance(value, type)]
    seed_unseeded_generators()
    cleanup.install_hooks()
    install_hook()
    watch.on_exec = _notice_a_script
    if top := top_frame():
        execution = _adopt(top.f_code)
        execution.program.late_import = _late_import(execution)


def running_script() -> tuple[Execution, FileHistory] | None:
    """Return the script that is calling, and its files. A prompt or a notebook has neither."""
    script = watch.listener
    if isinstance(script, _Script) and script.is_running and top_frame():
        return script.execution, script
    return None


def top_frame() -> FrameType | None:
    """Return the frame of the script's own file, if that is what is calling."""
    main = sys.modules["__main__"]
    frames = [f for f in outward_from(sys._getframe()) if f.f_globals is vars(main)]
    return frames[-1] if frames and _is_script(main, frames[-1].f_code) else None


def _is_script(main: ModuleType, code: CodeType) -> bool:
    file = getattr(main, "__file__", None)
    if not file or getattr(sys, "frozen", False) or not is_program_module(vars(main)):
        return False
    return code.co_name == "<module>" and Path(code.co_filename).resolve() == Path(file).resolve()


def _notice_a_script(code: object) -> None:
    """A host that has imported glsim before, as IPython may have, starts a script by exec()."""
    main = sys.modules["__main__"]
    if not isinstance(code, CodeType) or current.run is not current.idle or current.run.play:
        return
    if code.co_filename == getattr(main, "__file__", None) and _is_script(main, code):
        inside_it = any(frame.f_globals is vars(main) for frame in outward_from(sys._getframe()))
        if not inside_it and main.__name__ == "__main__":
            _adopt(code)


def _adopt(code: CodeType) -> Execution:
    if isinstance(watch.listener, FileHistory):
        watch.listener.close()
    execution = Execution.adopt(sys.modules["__main__"], code)
    current.run = current.idle = Run()
    watch.listener = _Script(execution)
    remember_input()
    return execution


def _late_import(execution: Execution) -> str:
    """Say where glsim is being imported, unless the program has done nothing but import so far."""
    frames = list(filter(is_the_programs, outward_from(sys._getframe())))
    importing = {frame.f_globals.get("__name__") for frame in frames}
    finished = set(execution.own_modules()) - importing
    if finished or any(map(_has_run_statements, frames)):
        return place_of(frames[0])
    return ""


def _has_run_statements(frame: FrameType) -> bool:
    try:
        statements = ast.parse(Path(frame.f_code.co_filename).read_bytes()).body
    except (OSError, SyntaxError, ValueError):
        return True
    for statement in statements:
        is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        is_import = isinstance(statement, ast.Import | ast.ImportFrom)
        if statement.lineno <= frame.f_lineno and not (is_text or is_import):
            return True
    return False
