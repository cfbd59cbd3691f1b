"""What the C++ engine does where glsim differs on purpose, for a port that would notice.

The engine remembers how each key stood when it was last asked about. So any question uses a
release up, and `isKeyReleased` is true while the key is down.
"""

from glsim.drawing import transforms
from glsim.game import Game2D

_SEEN_DOWN = "_Game2D__seen_down"


def _was_down(game: Game2D, code: int, is_down: bool) -> bool:
    seen: dict[int, bool] = vars(game).setdefault(_SEEN_DOWN, {})
    was_down, seen[code] = seen.get(code, False), is_down
    return was_down


def isKeyPressed(game: Game2D, key: int) -> bool:
    """True while `key` is held. Once it is up, this uses its release up."""
    _was_down(game, key, is_down := game.isKeyPressed(key))
    return is_down


def isKeyPressedAndReleased(game: Game2D, key: int) -> bool:
    """True if `key` is up, and was down when `game` last asked about it."""
    is_down = game.isKeyPressed(key)
    return _was_down(game, key, is_down) and not is_down


def isMouseButtonPressed(game: Game2D, button: int) -> bool:
    """True while `button` is held. Once it is up, this uses its release up."""
    _was_down(game, button, is_down := game.isMouseButtonPressed(button))
    return is_down


def isMouseButtonPressedAndReleased(game: Game2D, button: int) -> bool:
    """True if `button` is up, and was down when `game` last asked about it."""
    is_down = game.isMouseButtonPressed(button)
    return _was_down(game, button, is_down) and not is_down


def setLineWidth(pixels: float) -> None:
    """Set the width of lines. OpenGL refuses 0 `pixels` or fewer, and keeps the width it has."""
    if pixels > 0:
        transforms.setLineWidth(pixels)
