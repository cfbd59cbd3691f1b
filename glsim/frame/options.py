"""What the command line can ask of a run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from glsim.drawing.viewport import Size
from glsim.input.script import ScriptedPress


@dataclass(frozen=True, slots=True)
class Options:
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
