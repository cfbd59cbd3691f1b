"""A program's life: running its file, ending it, and running it again, afresh or as a replay."""

import sys
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from glsim.frame.current import Run, current
from glsim.frame.journal import Journal
from glsim.frame.options import Options
from glsim.frame.simulation import Game, WindowSettings
from glsim.plots.sliders import Sliders
from glsim.random_numbers import seed_run
from glsim.rewind.child_process import ChildProcess
from glsim.rewind.file_history import FileHistory, KeptFiles
from glsim.rewind.jobs import ImportJob, Job, Refusal
from glsim.rewind.replay import Afresh, Replay, Restart
from glsim.rewind.side_effects import watch
from glsim.rewind.timeline import Timeline
from glsim.running import obstacles, terminal
from glsim.running.cleanup import flush_files
from glsim.running.program import Execution, Program
from glsim.running.runner import Runner
from glsim.running.saves import SaveWatcher
from glsim.running.tracebacks import describe
from glsim.sound import output as sound
from glsim.support.errors import GlsimError
from glsim.support.interrupts import uninterrupted

_REHEARSAL_SECONDS = 20.0


class Launcher:
    """Only one execution of the program is alive at a time: each ends before the next begins.

    `next_path` gives the program that the key for the next example leads to.
    """

    def __init__(
        self, options: Options, program: Program, next_path: Callable[[Path], Path] | None = None
    ) -> None:
        self.program, self._options, self._next_path = program, options, next_path
        self.runner = Runner(options, self)
        self.execution: Execution | None = None
        self.history = FileHistory()
        self._saves = SaveWatcher(program) if options.watch else None

    def run_program(self) -> None:
        """Run the program from its first line, and again at each restart."""
        request: Replay | Afresh | None = self.runner.restart or Afresh.SAME_PROGRAM
        outer_run, outer_listener = current.run, watch.listener
        try:
            while request:
                request = self._run_once(request)
        finally:
            try:
                self.runner.close()
            finally:
                self._end_for_good()
                current.run, watch.listener = outer_run, outer_listener

    def _run_once(self, request: Replay | Afresh) -> Replay | Afresh | None:
        """Return what is to follow, if anything."""
        runner, is_restart = self.runner, self.runner.viewer is not None
        updates_before = runner.updates
        try:
            self._begin(request).run_file()
            if runner.replay and not runner.restart:
                raise SystemExit
            if self._saves and runner.updates == updates_before and not runner.restart:
                raise GlsimError("the program ended without calling run()")
        except SystemExit:
            if runner.restart:
                return runner.restart
            if not runner.replay:
                raise
            number = runner.replay.frame_number
            failure = f"glsim: when it ran again, the program ended before frame {number}\n"
        except Exception as error:
            failed_to_start = is_restart and runner.updates == updates_before
            if not runner.restart and (runner.finished or not (self._saves or failed_to_start)):
                raise
            if self._saves:
                self._saves.watch_imports(error)
            failure = describe(error)
        else:
            return runner.restart
        return self._wait_for_a_fix(failure)

    def _begin(self, request: Replay | Afresh) -> Execution:
        """End the old execution, and set up the next."""
        runner, old = self.runner, self.runner.run
        runner.restart = None
        self._abandon()
        clicked = runner.latch.buttons  # in the pause, for the frame that goes on
        runner.latch.forget_pending()
        sliders = Sliders(old.sliders.chosen)
        sliders.unclaimed = old.sliders.unclaimed
        if request is Afresh.NEXT_EXAMPLE and self._next_path:
            self.program, sliders = Program(self._next_path(self.program.path)), Sliders({})
        self.program.forget_caches()
        if self._saves:
            self._saves = SaveWatcher(self.program)
        if isinstance(request, Replay):
            runner.replay, runner.latch.buttons = request, clicked
            self._undo_files(request)
            run = Run.replaying(self._options, request.new_journal())
            self.execution = Execution(self.program, run.journal.generators)
            self.execution.enter()
            terminal.mute()
        else:
            self.history.close()
            self.history = FileHistory()
            self.execution = Execution(self.program)
            self.execution.enter()
            if self._options.seed is not None:
                seed_run(self._options.seed)
            run = runner.new_run(sliders)
        run.play, run.nested = self._play, old.nested
        runner.run = current.run = run
        watch.listener = None if self._options.headless else self.history
        terminal.remember_input()
        return self.execution

    def _play(self, game: Game, settings: WindowSettings) -> None:
        if self._saves and self.execution:
            self.execution.own_modules()
            self._saves.watch_imports()
        self.runner.play(game, settings)

    def _abandon(self) -> None:
        """End the execution whose run() did not return. If it was a replay, it has failed."""
        execution, replay = self.execution, self.runner.replay
        self.execution = self.runner.replay = None
        self.runner.forget_game()
        if execution:
            execution.abandon(self.history)
            sound.stop_all()
        terminal.unmute()
        if replay and replay.kept:
            with uninterrupted():
                self.history.redo(replay.kept)

    def _end_for_good(self) -> None:
        if self.runner.replay:
            self._abandon()
        elif self.execution:
            self.execution.finish()
        self.history.close()

    def _undo_files(self, replay: Replay) -> None:
        try:
            with uninterrupted():
                replay.kept = self.history.prepare_undo(self.program.path)
                self.history.undo(replay.kept)
        except OSError as error:
            raise GlsimError(f"cannot put the program's files back: {error}") from None

    def arrive(self) -> None:
        """End the replay where it stands: from here on, the new execution is the present."""
        runner = self.runner
        replay, runner.replay = runner.replay, None
        assert replay and runner.viewer
        terminal.unmute()
        flush_files()
        if replay.kept and not replay.kept.drop_unneeded():
            replay.kept = None
        runner.viewer.playback.arrival = replay

    def _wait_for_a_fix(self, failure: str) -> Replay | Afresh:
        """Show the error until the user saves or restarts. A replay that failed is tried again."""
        runner, replay = self.runner, self.runner.replay
        if replay:
            terminal.unmute()
        print(failure, end="", file=sys.stderr, flush=True)
        if runner.restart:  # The old program failed as it was ending.
            return runner.restart
        self._abandon()
        runner.run = current.run = runner.new_run(runner.run.sliders)
        simulation, timeline = runner.run.start(_NoGame()), Timeline(1.0)
        timeline.add(simulation.frame)
        settings = (
            runner.viewer.settings if runner.viewer else WindowSettings(self.program.path.name)
        )
        with suppress(Restart):
            runner.play_in_window(simulation, timeline, settings, failure)
        return self._after_a_fix(replay)

    def _after_a_fix(self, failed: Replay | None) -> Replay | Afresh:
        request = self.runner.restart
        assert request
        return failed if failed and failed.new_code and request is Afresh.SAVED else request

    # What the viewer asks before it goes back in time.

    @property
    def name(self) -> str:
        return self.program.path.stem

    @property
    def has_next_example(self) -> bool:
        return self._next_path is not None

    @property
    def is_reversible(self) -> bool:
        return not self.history.obstacle

    def was_saved(self) -> bool:
        if self._saves and self._saves.was_saved():
            self._saves.mark_loaded()
            return True
        return False

    def mentions(self, text: str) -> bool:
        """Whether the program or one of its modules has this text in quotes."""
        quoted = [f"{quote}{text}{quote}".encode() for quote in "\"'"]
        return any(form in file.read_bytes() for file in self._files() for form in quoted)

    def source_error(self) -> str:
        """Return why the program's files, as they are now, would not start."""
        try:
            for file in self._files():
                if file.exists() or file == self.program.path:
                    self.program.compile(file)
        except (GlsimError, OSError, SyntaxError) as error:
            return describe(error)
        return ""

    def check_going_on(self) -> None:
        """Raise, with the cause, unless everything that the run has done can be undone."""
        self._files()
        obstacles.check_going_on(self.program, self.history)
        self._check_lines_before_import()
        try:
            kept: KeptFiles = self.history.prepare_undo(self.program.path)
        except OSError as error:
            raise GlsimError(f"{error.filename} cannot be written ({error.strerror})") from None
        kept.remove_empty_folders()

    def start_child(self, job: Job, journal: Journal) -> ChildProcess:
        self._files()
        obstacles.check_second_process(self.program, self.history)
        return self._child(job, journal)

    def _child(self, job: Job, journal: Journal) -> ChildProcess:
        program = self.program
        request = program, self._options, journal.for_replay()
        return ChildProcess(job, program.search_path, program.environment, *request)

    def _check_lines_before_import(self) -> None:
        """They ran before glsim could watch them, so a child process shows what they do."""
        if not self.program.late_import:
            return
        with closing(self._child(ImportJob(), self.runner.run.journal)) as child:
            refusal = next(child.answers(_REHEARSAL_SECONDS), None)
            if not refusal and not child.finished:
                refusal = Refusal("the program took too long")
        if isinstance(refusal, Refusal):
            raise GlsimError(
                f"{refusal.reason} before it imported glsim ({self.program.late_import}). "
                "Import glsim first, or start the program with glsim run"
            )
        self.program.late_import = ""

    def _files(self) -> set[Path]:
        if self.execution:
            self.execution.own_modules()
        return self.program.files


class _NoGame:
    """Stands in for a program that did not start."""

    def update(self) -> None:
        """Is never called."""
