"""plot() and slider(): values that a program shows, and values that its user sets."""

import math
import unicodedata
from collections.abc import Mapping

from glsim.drawing.arguments import wrong
from glsim.frame.current import current
from glsim.frame.sliders import Slider
from glsim.vectors import number

MAX_NAME_LENGTH = 200


def _name(call: str, name: object) -> str:
    if not isinstance(name, str) or not 0 < len(name) <= MAX_NAME_LENGTH:
        raise wrong(call, "name", f"text of 1 to {MAX_NAME_LENGTH} characters", name)
    return unicodedata.normalize("NFC", name)


def _number(call: str, name: str, value: object) -> float:
    try:
        return number(value)
    except TypeError:
        raise wrong(call, name, "a number", value) from None


def checked_settings(settings: Mapping[str, float]) -> dict[str, float]:
    return {_name("slider", name): _number("slider", name, v) for name, v in settings.items()}


def plot(name: str, value: float) -> None:
    """Add this frame's `value` to the live graph called `name`. NaN leaves a gap."""
    name, value = _name("plot", name), _number("plot", "value", value)
    if current.run.simulation:
        current.run.plots.add_point(name, value)


def slider(name: str, low: float, high: float, default: float) -> float:
    """Show a slider from `low` to `high`, and return where it stands now."""
    name = _name("slider", name)
    low, high = _number("slider", "low", low), _number("slider", "high", high)
    default = _number("slider", "default", default)
    if not (low <= default <= high and 0.0 < high - low < math.inf):
        raise ValueError(
            f"slider: '{name}' needs finite numbers with low < high and the default between them, "
            f"not {low:g}, {high:g} and {default:g}"
        )
    sliders = current.run.sliders
    sliders.declare(name, Slider(low, high, default))
    return sliders.declared[name].value(sliders.in_effect.get(name))
