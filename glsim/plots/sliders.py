"""The sliders of one run: what the program asked for, and what its user chose."""

import functools
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import filterfalse

from glsim.support.errors import GlsimError, did_you_mean

MAX_SLIDERS = 32

_NOISE = 1e-6  # of a step


@dataclass(frozen=True, slots=True)
class Slider:
    low: float
    high: float
    default: float
    step: float | None = None

    def value(self, chosen: float | None) -> float:
        value = self.default if chosen is None else min(max(chosen, self.low), self.high)
        return _nearest_stop(value, self.low, self.high, self.step) if self.step else value

    def allows(self, value: float) -> bool:
        noise = _NOISE * (self.step or 0.0)
        return math.isfinite(value) and abs(self.value(value) - value) <= noise

    @property
    def choices(self) -> str:
        steps = f" in steps of {self.step:g}" if self.step else ""
        return f"choose from {self.low:g} to {self.high:g}{steps}"


@functools.lru_cache(maxsize=256)
def _nearest_stop(value: float, low: float, high: float, step: float) -> float:
    # Reckoned in the decimals that the program wrote, so that three steps of 0.1 give 0.3.
    start, end, stride = (Fraction(repr(x)) for x in (low, high, step))
    most = math.floor((end - start) / stride + _NOISE)
    stop = start + stride * min(round((value - low) / step), most)
    if start.denominator == stride.denominator == 1:
        return int(stop)
    # Steps of a third, or of pi / 12, land only next to these.
    return next((x for x in (low, high, 0.0) if abs(stop - x) <= _NOISE * step), float(stop))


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
        if name in self.unclaimed and not slider.allows(value := self.unclaimed.pop(name)):
            raise GlsimError(f"cannot set '{name}' to {value:g}: {slider.choices}")

    def refuse_unclaimed(self, may_yet_appear: Callable[[str], bool] = lambda _: False) -> None:
        for name in filterfalse(may_yet_appear, self.unclaimed):
            known = ", ".join(f"'{known}'" for known in self.declared) or "none"
            hint = did_you_mean(name, self.declared)
            raise GlsimError(f"there is no slider '{name}' to set. The sliders: {known}.{hint}")
