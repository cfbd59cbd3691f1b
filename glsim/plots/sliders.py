"""The sliders and buttons of one run: what the program asked for, and what its user chose."""

import functools
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import filterfalse
from typing import TypeAlias

from glsim.support.errors import GlsimError, did_you_mean

MAX_SLIDERS = 32

_NOISE = 1e-6  # of a step


@dataclass(frozen=True, slots=True)
class Slider:
    """A slider as the program described it."""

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


@dataclass(frozen=True, slots=True)
class Button:
    """It stands among the sliders, and has no value. Its clicks are in the input snapshot."""


Control: TypeAlias = Slider | Button


@functools.lru_cache(maxsize=256)
def _nearest_stop(value: float, low: float, high: float, step: float) -> float:
    # Computed in the decimals that the program wrote, so that three steps of 0.1 give 0.3.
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
        self.declared: Mapping[str, Control] = {}
        self.chosen = self.in_effect = settings  # A choice takes effect in the next update.
        # What --set asked for, until its slider appears and it can be checked.
        self.unclaimed = dict(settings)

    def choose(self, name: str, value: float) -> None:
        self.chosen = {**self.chosen, name: value}

    def declare(self, name: str, control: Control) -> None:
        call, known = type(control).__name__.lower(), self.declared.get(name)
        if known is None and len(self.declared) >= MAX_SLIDERS:
            raise ValueError(
                f"{call}: '{name}' is over the limit of {MAX_SLIDERS} sliders and "
                "buttons: keep each name the same from frame to frame"
            )
        if known is not None and type(known) is not type(control):
            raise ValueError(f"{call}: '{name}' names both a slider and a button: use two names")
        if known != control:
            self.declared = {**self.declared, name: control}
        if name in self.unclaimed:
            value = self.unclaimed.pop(name)
            if isinstance(control, Button):
                raise GlsimError(f"cannot set '{name}' to {value:g}: it is a button, not a slider")
            if not control.allows(value):
                raise GlsimError(f"cannot set '{name}' to {value:g}: {control.choices}")

    def refuse_unclaimed(self, may_yet_appear: Callable[[str], bool] = lambda _: False) -> None:
        for name in filterfalse(may_yet_appear, self.unclaimed):
            sliders = [known for known, c in self.declared.items() if not isinstance(c, Button)]
            listed = ", ".join(f"'{known}'" for known in sliders) or "none"
            hint = did_you_mean(name, sliders)
            raise GlsimError(f"there is no slider '{name}' to set. The sliders: {listed}.{hint}")
