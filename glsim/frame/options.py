"""What the command line can ask of a run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from glsim.drawing.viewport import Size
from glsim.input.script import ScriptedPress


@dataclass(frozen=True, slots=True)
class Options:
    """The flags of `glsim run`. Under plain `python`, a run has the defaults."""

    headless: bool = False
    frames: int | None = None
    size: Size | None = None
    speed: float = 1.0
    presses: tuple[ScriptedPress, ...] = ()
    seed: int | None = None
    sliders: Mapping[str, float] = field(default_factory=dict)
    watch: bool = False
    rewind_megabytes: float = 128.0
    screenshot: Path | None = None
    record: Path | None = None
    csv: Path | None = None
    pause_on_error: bool = False
    welcome: bool = False  # Show the first keys to someone who typed plain `glsim`.

    @property
    def fixed_clock(self) -> bool:
        """Whether each frame counts 1/60 s, however long it takes."""
        return self.headless or self.record is not None
