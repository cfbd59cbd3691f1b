"""Game2D, the class that a program derives from."""

import inspect
import sys
from dataclasses import astuple
from typing import Any, Self

from glsim.drawing import pen
from glsim.drawing.view_grid import draw_view_grid
from glsim.drawing.viewport import Size, View, checked_size
from glsim.frame import simulation
from glsim.frame.clock import TIME_STEP
from glsim.frame.current import current
from glsim.frame.simulation import WindowSettings
from glsim.input.codes import button_code, key_code, whole_number
from glsim.support.errors import GlsimError, did_you_mean, warn_once
from glsim.vectors import vec2

_DEFAULT = WindowSettings()
# Where a game keeps its settings, under a name that no subclass will use. They are a plain
# tuple, so that a pickle of the game names no internal class.
_SETTINGS = "_Game2D__settings"
# Pickles of version 1 and 2 hold a WindowSettings instead, and version 1 names this module for it.
sys.modules["glsim.simulation"] = simulation


def _settings(game: "Game2D") -> WindowSettings:
    stored = vars(game).get(_SETTINGS, ())
    if isinstance(stored, WindowSettings):
        stored = vars(game)[_SETTINGS] = astuple(stored)
    return WindowSettings(*stored)


def _window_size(game: "Game2D") -> Size:
    run = current.run
    if size := run.input.window_size or run.options.size:
        return size
    settings = _settings(game)
    if not settings.full_screen or run.options.headless:
        return settings.size
    from glsim.hosts.window import expected_size  # Loads GLFW.

    return run.journal.answer("window size", lambda: expected_size(settings), lasting=True)


class _WindowSide:
    """Not a property, so a subclass may keep a `width` or `height` of its own."""

    def __init__(self, index: int) -> None:
        self._index = index

    def __get__(self, game: "Game2D | None", owner: type) -> int:
        return (_DEFAULT.size if game is None else _window_size(game))[self._index]


class Game2D:
    """Derive from this, write update(), and call run(). Only run() opens a window.

    `title` names the window, and `width` and `height` are its size in logical pixels. With
    `use_full_screen` it fills a display instead. `display_ix` says which display, from 0; one that
    does not exist means the primary one.

        class Chase(Game2D):
            def update(self):
                translate(self.getCursorPos())
                drawFilledCircle(Colors.hotpink, 0.1)

        Chase("Chase", 800, 600).run()
    """

    draw_grid: Any = False  # True starts with the grid on.
    viewer_keys: bool = True  # False hands Esc, G and the F-keys to the game.
    width = _WindowSide(0)
    height = _WindowSide(1)

    def __init__(
        self,
        title: str | None = None,
        width: int = _DEFAULT.size[0],
        height: int = _DEFAULT.size[1],
        use_full_screen: bool = False,
        display_ix: int = 0,
    ) -> None:
        if title is not None or (width, height) != _DEFAULT.size or use_full_screen or display_ix:
            title = _DEFAULT.title if title is None else title
            Game2D.init(self, title, width, height, use_full_screen, display_ix)

    def init(
        self,
        title: str = _DEFAULT.title,
        width: int = _DEFAULT.size[0],
        height: int = _DEFAULT.size[1],
        use_full_screen: bool = False,
        display_ix: int = 0,
    ) -> Self:
        """Choose the window as Game2D() does, and return the game. Only the first call counts."""
        if not isinstance(title, str):
            raise TypeError(f"Game2D: the title comes first and must be text, not {title!r}")
        size = checked_size((width, height))
        display = whole_number(display_ix, "a display's number, such as 0")
        vars(self).setdefault(_SETTINGS, (title, size, bool(use_full_screen), display))
        return self

    def update(self) -> None:
        """Called 60 times a second: move things, then draw them."""

    def run(self) -> None:
        """Open the window and call update() until Esc or the close button."""
        from glsim.running.scripts import launch  # Loads OpenGL.

        (current.run.play or launch)(self, settings_of(self))

    def quit(self) -> None:
        """End run() after this update, as Esc does."""
        if current.run.simulation:
            current.run.simulation.ended = True

    def getTimeStep(self) -> float:
        """Return the seconds that one update() stands for: always 1/60."""
        return TIME_STEP

    def isKeyPressed(self, key: int) -> bool:
        """True while the key is held."""
        return key_code(key) in current.run.input.down

    def isKeyJustPressed(self, key: int) -> bool:
        """True in the one frame in which the key goes down."""
        return key_code(key) in current.run.input.went_down

    def isKeyReleased(self, key: int) -> bool:
        """True while the key is up."""
        return key_code(key) not in current.run.input.down

    def isKeyPressedAndReleased(self, key: int) -> bool:
        """True in the one frame after the key comes up."""
        return key_code(key) in current.run.input.came_up

    def isMouseButtonPressed(self, mbtn: int) -> bool:
        """True while the button is held."""
        return button_code(mbtn) in current.run.input.down

    def isMouseButtonJustPressed(self, mbtn: int) -> bool:
        """True in the one frame in which the button goes down."""
        return button_code(mbtn) in current.run.input.went_down

    def isMouseButtonReleased(self, mbtn: int) -> bool:
        """True while the button is up."""
        return button_code(mbtn) not in current.run.input.down

    def isMouseButtonPressedAndReleased(self, mbtn: int) -> bool:
        """True in the one frame after the button comes up."""
        return button_code(mbtn) in current.run.input.came_up

    def getCursorPos(self, screen_coordinates: bool = True) -> vec2:
        """Return the cursor in the view in force or, given False, in pixels from the top left."""
        x, y = current.run.input.cursor
        if not screen_coordinates:
            return vec2(x, y)
        width, height = _window_size(self)
        across, up = 2.0 * x / max(width - 1, 1) - 1.0, 1.0 - 2.0 * y / max(height - 1, 1)
        return vec2(*pen.view_in_force().from_usual(across * width / height, up))

    def getMouseWheel(self) -> float:
        """Return the notches that the wheel has turned since the last frame: up is positive."""
        return current.run.input.wheel

    def getTypedText(self) -> str:
        """Return the characters typed since the last frame, Hangul included.

        Call it in every frame that takes text, and only then: meanwhile the input method is on,
        and G is a letter like any other. Backspace and Enter are keys, not text.
        """
        if current.run.simulation:
            current.run.simulation.wants_text = True
        return current.run.input.text

    def drawGrid(self) -> None:
        """Draw the grid that G toggles, if it is on, over what is drawn so far in this view."""
        run, playing = current.run, current.run.simulation
        if playing and run.journal.answer("grid", lambda: playing.grid_shown):
            scene = pen.view_in_force() if pen.pen.view else None
            draw_view_grid(scene, View(_window_size(self)))


def settings_of(game: Game2D) -> WindowSettings:
    """Return the window that a game asks for, once it is seen to be fit to run."""
    if not isinstance(game, Game2D):
        raise TypeError(f"expected a game such as MyGame(), with the brackets, not {game!r}")
    if getattr(game.update, "__func__", None) is Game2D.update:
        for name in sorted(set(dir(type(game))) - set(dir(Game2D))):
            if hint := did_you_mean(name, ["update"], cutoff=0.75):
                raise GlsimError(f"{type(game).__name__} has '{name}', which never runs.{hint}")
        if type(game) is not Game2D:
            warn_once(f"{type(game).__name__} has no update(): is it indented inside the class?")
    _check_update_takes_nothing(game)
    return _settings(game)


def _check_update_takes_nothing(game: Game2D) -> None:
    if not inspect.ismethod(game.update):
        return
    function, name = game.update.__func__, f"{type(game).__name__}.update"
    # A decorator may supply arguments, so the wrapper is the one that counts.
    signature = inspect.signature(function, follow_wrapped=False)
    try:
        signature.bind(game)
    except TypeError:
        cure = ", and get the time from self.getTimeStep()" if signature.parameters else ""
        given = ", ".join(signature.parameters)
        raise GlsimError(
            f"{name}({given}) cannot be called: write def update(self){cure}"
        ) from None
