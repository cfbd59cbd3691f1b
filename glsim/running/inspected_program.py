"""The child process's side of an inspection: a replay that may change nothing outside itself."""

import builtins
import os
import pickle
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import IO, Any, NoReturn

from glsim.frame.clock import TIME_STEP
from glsim.frame.current import Run, current
from glsim.frame.journal import Journal
from glsim.frame.options import Options
from glsim.frame.simulation import Game, WindowSettings
from glsim.rewind.jobs import ImportJob, Job, PlotJob, Refusal, TraceJob
from glsim.rewind.side_effects import watch
from glsim.rewind.tracing import Trace
from glsim.running.program import Execution, Program
from glsim.running.terminal import remember_input
from glsim.sound import output as sound
from glsim.support.stack import is_the_programs


class _Child:
    """Ends by os._exit, so that none of the program's handlers or `finally` blocks runs."""

    def __init__(self, job: Job, pipe: IO[bytes], execution: Execution) -> None:
        self._job, self._pipe, self._execution = job, pipe, execution

    def send(self, answer: object) -> None:
        pickle.dump(answer, self._pipe)
        self._pipe.flush()

    def end(self, refusal: str = "") -> NoReturn:
        if refusal:
            self.send(Refusal(refusal))
        self.send(None)
        os._exit(0)

    def before_change(self, path: Path) -> None:
        self.end(f"the program changed {path.name}")

    def before_irreversible(self, cause: str) -> None:
        self.end(f"the program {cause}")

    def play(self, game: Game, _: WindowSettings) -> None:
        run, job = current.run, self._job
        assert isinstance(job, TraceJob | PlotJob)
        simulation, journal = run.start(game), run.journal
        while not (simulation.ended or journal.ends_game_now):
            if not journal.following:
                self.end("the program does something else when it runs again")
            watcher = job.watcher(simulation) if simulation.index == job.game_index else None
            with watcher.around_update() if watcher else nullcontext():
                run.step(simulation, simulation.frame.input, watcher)
            sound.advance(TIME_STEP)
            if watcher:
                self._report(job, job.answer(watcher), simulation.frame.number)
        if not simulation.ended:
            journal.end_game()

    def _report(self, job: TraceJob | PlotJob, answer: object, frame_number: int) -> None:
        diverged_at = current.run.journal.diverged_at
        if isinstance(answer, Trace):
            answer.diverged_at = diverged_at
        elif diverged_at:
            self.end(f"the replay differs from your run from frame {diverged_at}")
        if answer is not None:
            self.send(answer)
        if frame_number == job.last:
            self.end()

    def stop_at_import_of_glsim(self) -> None:
        usual = builtins.__import__

        def importing(name: str, *rest: Any, **named: Any) -> Any:
            if name.partition(".")[0] == "glsim" and is_the_programs(sys._getframe(1)):
                cleanup = self._execution.cleanup
                if cleanup.handlers or cleanup.threads:
                    self.end("the program started a thread or registered an exit handler")
                self.end()
            return usual(name, *rest, **named)

        builtins.__import__ = importing


def main() -> None:
    job: Job
    program: Program
    options: Options
    journal: Journal
    job, program, options, journal = pickle.load(sys.stdin.buffer)
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    execution = Execution(program, journal.generators)
    child = watch.listener = _Child(job, pipe, execution)
    current.run = Run.replaying(options, journal)
    current.run.play = child.play
    execution.enter()
    if isinstance(job, ImportJob):
        child.stop_at_import_of_glsim()
    else:
        remember_input()
    try:
        execution.run_file()
    except EOFError:
        child.end("the program read from the terminal")
    except BaseException as error:
        child.end(f"the program stopped with {type(error).__name__} when it ran again")
    child.end("the program ended sooner when it ran again")
