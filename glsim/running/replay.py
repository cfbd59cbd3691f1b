"""Reaching a past frame by running the program's file again, unseen, on the journal's input.

The new program runs on top of the old one, which waits in its loop. So a replay that fails, is
cancelled or only looks leaves the present as it was. One that arrives never returns. An old
program with loose ends is unwound first instead.
"""

import os
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import NoReturn

from glsim.colors import forget_changed_colors
from glsim.drawing import pen
from glsim.frame.simulation import Simulation
from glsim.random_numbers import keep_generators
from glsim.rewind.inspection import Inspection
from glsim.rewind.timeline import Timeline
from glsim.running.console import muted
from glsim.running.loose_ends import flush_open_files, has_tidying_to_do, sparing
from glsim.running.program import Restart
from glsim.running.runner import Runner
from glsim.running.tracebacks import describe
from glsim.sound import output as sound
from glsim.sound.engine import forget_singleton
from glsim.support.errors import GlsimError
from glsim.viewer.viewer import Viewer

_MOST_WAITING = 8  # Old programs that may wait under the new one. Then all are unwound first.
_PROGRESS_SECONDS = 0.2


class Then(Enum):
    """What to do at the frame."""

    PLAY = auto()
    STEP = auto()
    PAUSE = auto()
    INSPECT = auto()


class _TurnBack(BaseException):
    """Unwinds the new program, past its own handlers."""


@dataclass(eq=False)
class Replay:
    runner: Runner
    viewer: Viewer  # the old program's, paused at the frame to reach
    then: Then
    show_progress: Callable[[float], bool]  # Given the fraction done, says whether to go on.
    new_code: bool = False
    failure: str = ""
    inspection: Inspection | None = None
    _arrived: bool = False
    _turned_back: bool = False  # known even if a bare `except:` swallows the exception
    _undo: ExitStack = field(default_factory=ExitStack)
    _quiet: ExitStack = field(default_factory=ExitStack)

    def attempt(self) -> None:
        """Return only if the old program is to go on, with `failure` or `inspection` set."""
        open_files, looking = flush_open_files(), self.then is Then.INSPECT
        # An old program that ended last would write over the new one's files.
        must_end_first = open_files or has_tidying_to_do()
        if not looking and (must_end_first or self.runner.run.waiting >= _MOST_WAITING):
            raise Restart(self)
        try:
            with sparing(open_files) if looking else nullcontext():
                self.execute()
        except (Exception, SystemExit, _TurnBack) as error:
            if self._arrived and isinstance(error, Exception):
                print(describe(error), end="", file=sys.stderr)
                raise SystemExit(1) from None
            if self._arrived:
                raise
            if not self._turned_back:
                assert self.runner.program
                self.runner.program.watch_imports(error)
                self.failure = describe(error if isinstance(error, Exception) else self._too_short)
            return
        raise SystemExit(0)  # The new program has run the lines after run().

    @property
    def awaits_a_fix(self) -> bool:
        return self.new_code and not self._arrived

    @property
    def _too_short(self) -> GlsimError:
        return GlsimError(f"run again, the program ended before frame {self._target.number}")

    def execute(self, *, over_the_old: bool = True) -> None:
        runner, program, old = self.runner, self.runner.program, self.runner.run
        assert program
        self._target, self._progress_due = self.viewer.frame, time.monotonic() + _PROGRESS_SECONDS
        with self._undo as undo, self._quiet as quiet:
            undo.callback(program.unload())
            undo.callback(forget_changed_colors())
            undo.callback(forget_singleton())
            undo.callback(keep_generators())
            undo.callback(os.chdir, Path.cwd())
            undo.callback(setattr, runner, "run", old)
            quiet.callback(setattr, runner, "replay", None)
            quiet.enter_context(muted())
            runner.run, runner.replay = old.for_replay(), self
            runner.run.waiting = old.waiting + 1 if over_the_old else 0
            runner.run.journal.restore_generators()
            if self.new_code:
                program.mark_loaded()
            with runner.run.made_current():
                # Under a menu, the pen is in the middle of the old program's frame.
                pen.record(program.execute) if pen.pen.in_frame else program.execute()
            if not self._arrived:
                raise self._too_short

    def catch_up(self, simulation: Simulation, timeline: Timeline) -> bool:
        """Step one game until it ends, or reaches the frame. Return whether it is the one."""
        runner, journal = self.runner, self.runner.run.journal
        if self._turned_back:
            raise _TurnBack
        while not (self._arrived or simulation.ended or journal.ends_game_now):
            if not journal.following:
                raise GlsimError("run again, the program started other games than before")
            looking = self.then is Then.INSPECT and journal.updates + 1 == self._target.update
            inspection = Inspection(simulation.game) if looking else None
            try:
                with inspection.watching() if inspection else nullcontext():
                    runner.advance(simulation, simulation.frame.input)
            except Exception as error:
                if self._arrived or not (self.new_code and len(timeline)):
                    raise
                self.failure = describe(error)
                return self._arrive()
            timeline.add(simulation.frame)
            if inspection:
                inspection.finish(simulation.frame, journal.parted_at)
                self.inspection = inspection
                self._turn_back()
            if simulation.frame.update == self._target.update:
                return self._arrive()
            if not self._arrived and self._cancelled(journal.updates / self._target.update):
                if runner.run.waiting:
                    self._turn_back()
                self.then = Then.PAUSE  # The old program has ended, so it stops where it is.
                return self._arrive()
        return False

    def _cancelled(self, fraction_done: float) -> bool:
        if time.monotonic() < self._progress_due:
            return False
        going_on = self.show_progress(fraction_done)
        self._progress_due = time.monotonic() + _PROGRESS_SECONDS
        return not going_on

    def _turn_back(self) -> NoReturn:
        self._turned_back = True
        raise _TurnBack

    def _arrive(self) -> bool:
        self._arrived = True
        self._undo.pop_all()
        self._quiet.close()
        sound.bring_to_speakers()
        return True
