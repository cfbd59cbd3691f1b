"""A request to run the program's file again: afresh, or up to a frame of the old run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Protocol

from glsim.frame.journal import Journal
from glsim.frame.simulation import Simulation
from glsim.rewind.child_process import ChildProcess
from glsim.rewind.file_history import KeptFiles
from glsim.rewind.jobs import Job


class Restart(SystemExit):
    """The one way out of a program that is to run again. To the program, it is an exit."""

    def __init__(self) -> None:
        super().__init__(0)


class Then(Enum):
    """What to do at the frame that a replay reaches."""

    PLAY = auto()
    STEP = auto()
    PAUSE = auto()


class Afresh(Enum):
    """A restart that replays nothing."""

    SAME_PROGRAM = auto()
    SAVED = auto()
    NEXT_EXAMPLE = auto()


@dataclass(eq=False)
class Replay:
    """The way to one frame of a run that has ended: its input is played again, unseen."""

    journal: Journal  # the old run's
    game_index: int
    frame_number: int
    update: int
    then: Then
    moved: Mapping[str, float] = field(default_factory=dict)  # the sliders dragged in the pause
    new_code: bool = False
    kept: KeptFiles | None = None
    error: tuple[Exception, str] | None = None  # that stopped it early, and its traceback

    def new_journal(self) -> Journal:
        journal = self.journal.for_replay()
        if self.frame_number == 0:  # The game may read its sliders as it is built.
            journal.move_sliders_in(self.update, self.moved)
        return journal

    def ends_at(self, simulation: Simulation, updates_ahead: int = 0) -> bool:
        number = simulation.frame.number + updates_ahead
        return (simulation.index, number) == (self.game_index, self.frame_number)


class Replayable(Protocol):
    """What the viewer needs of a program that can be run again."""

    @property
    def name(self) -> str: ...
    @property
    def has_next_example(self) -> bool: ...
    @property
    def is_reversible(self) -> bool: ...
    def source_error(self) -> str: ...
    def check_going_on(self) -> None: ...
    def start_child(self, job: Job, journal: Journal) -> ChildProcess: ...
