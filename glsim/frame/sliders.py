"""The sliders of one run: what the program asked for, and what its user chose."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import filterfalse

from glsim.errors import GlsimError, did_you_mean

MAX_SLIDERS = 32


@dataclass(frozen=True, slots=True)
class Slider:
    low: float
    high: float
    default: float

    def value(self, chosen: float | None) -> float:
        return min(max(self.default if chosen is None else chosen, self.low), self.high)


class Sliders:
    """Its mappings are replaced, never changed, so a past frame keeps the ones that it had."""

    def __init__(self, settings: Mapping[str, float]) -> None:
        self.declared: Mapping[str, Slider] = {}
        self.chosen = self.in_effect = settings  # A choice takes effect in the next update.
        # What --set asked for, until its slider appears and it can be checked.
        self.unclaimed = dict(settings)

    def choose(self, name: str, value: float) -> None:
        self.chosen = {**self.chosen, name: value}

    def declare(self, name: str, slider: Slider) -> None:
        if name not in self.declared and len(self.declared) >= MAX_SLIDERS:
            raise ValueError(
                f"slider: '{name}' is one more than the limit of {MAX_SLIDERS}: "
                "keep each name the same from frame to frame"
            )
        if self.declared.get(name) != slider:
            self.declared = {**self.declared, name: slider}
        value = self.unclaimed.pop(name, slider.default)
        if not slider.low <= value <= slider.high:
            raise GlsimError(
                f"cannot set '{name}' to {value:g}: choose from {slider.low:g} to {slider.high:g}"
            )

    def refuse_unclaimed(self, may_yet_appear: Callable[[str], bool] = lambda _: False) -> None:
        for name in filterfalse(may_yet_appear, self.unclaimed):
            known = ", ".join(f"'{known}'" for known in self.declared) or "none"
            hint = did_you_mean(name, self.declared)
            raise GlsimError(f"there is no slider '{name}' to set. The sliders: {known}.{hint}")
