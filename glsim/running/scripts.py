"""Game2D.run() with no `glsim run` around it: under plain `python`, IPython or a debugger."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import FrameType

from glsim.frame.current import current
from glsim.frame.options import Options
from glsim.frame.simulation import Game, WindowSettings
from glsim.rewind.replay import Restart
from glsim.running import startup
from glsim.running.launcher import Launcher
from glsim.running.runner import Runner
from glsim.running.tracebacks import trim_traceback
from glsim.support.errors import GlsimError
from glsim.support.interrupts import interruptible
from glsim.support.stack import outward_from

INTERRUPTED = 130  # the exit status after Ctrl-C


def launch(game: Game, settings: WindowSettings) -> None:
    script, top = startup.running_script(), startup.top_frame()
    launcher = Launcher(Options(), script[0].program) if script else None
    runner = launcher.runner if launcher else Runner(Options())
    if launcher and script:
        launcher.execution, launcher.history = script
        runner.run = current.idle  # Its journal began with the script.
    with ExitStack() as running:
        running.enter_context(_ending_as_a_script(is_a_file=script is not None))
        running.enter_context(interruptible())
        running.callback(runner.close)
        running.enter_context(runner.run.made_current())
        runner.run.play = runner.play
        running.callback(setattr, runner.run, "play", None)
        try:
            runner.play(game, settings)
        except Restart as restart:
            assert launcher and top
            traceback.clear_frames(restart.__traceback__)
            _restart_after(top, launcher, running.pop_all())
            raise


@contextmanager
def _ending_as_a_script(*, is_a_file: bool) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
    except Exception as error:
        if isinstance(error, GlsimError) and is_a_file:
            raise SystemExit(f"glsim: {error}") from None
        trim_traceback(error)
        raise


def _restart_after(top: FrameType, launcher: Launcher, running: ExitStack) -> None:
    """Take over again at the moment when the script's own frame has unwound.

    Its `with` and `finally` blocks have then run, and its host has not yet seen it end. A profile
    function is the one hook that Python calls there, and debuggers do not use it.
    """
    unwinding = list(outward_from(sys._getframe(1)))
    del unwinding[unwinding.index(top) :]
    namespace = top.f_globals

    def run_again() -> None:
        sys.setprofile(None)
        while unwinding:  # The exception that is on its way would keep the old game alive.
            with suppress(RuntimeError):
                unwinding.pop().clear()
        with running:
            try:
                launcher.run_program()
            finally:
                if launcher.execution:  # IPython offers the script's names at its prompt.
                    names = vars(launcher.execution.main)
                    namespace.update({n: v for n, v in names.items() if not n.startswith("__")})
        raise SystemExit(0)

    def on_event(frame: FrameType, event: str, _: object) -> None:
        if frame is top and event == "return":
            sys.call_tracing(run_again, ())  # Or the new program would pass its breakpoints.

    sys.setprofile(on_event)
