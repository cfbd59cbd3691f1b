"""glsim run: an example or a file, in a window or without one."""

import argparse
import math
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from glsim import examples
from glsim.drawing.viewport import Size, checked_size
from glsim.frame.options import Options
from glsim.frame.probes import checked_settings
from glsim.input.script import ScriptedPress
from glsim.keys import GLFW_KEY_ESCAPE
from glsim.running.launcher import Launcher
from glsim.running.program import Program
from glsim.running.tracebacks import describe
from glsim.support.errors import GlsimError, command, did_you_mean, tell
from glsim.support.files import find_file
from glsim.support.interrupts import interruptible

_T = TypeVar("_T")


def _explained(parse: Callable[[str], _T]) -> Callable[[str], _T]:
    """Let the user see a parser's own ValueError, which argparse would replace."""

    def parse_or_explain(text: str) -> _T:
        try:
            return parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return parse_or_explain


def _between(kind: Callable[[str], float], low: float, high: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            if low <= (value := kind(text)) <= high:
                return value
        except ValueError:
            pass
        noun = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(f"'{text}' is not {noun} from {low:,} to {high:,}")

    return parse


def _size(text: str) -> Size:
    match = re.fullmatch(r"(\d+)[xX×](\d+)", text)
    if not match:
        raise ValueError(f"'{text}' is not WIDTHxHEIGHT, as in 800x600")
    return checked_size((int(match[1]), int(match[2])))


def _setting(text: str) -> tuple[str, float]:
    name, _, value = text.rpartition("=")
    try:
        if name.strip() and math.isfinite(float(value)):
            return name.strip(), float(value)
    except ValueError:
        pass
    raise ValueError(f"'{text}' is not NAME=NUMBER, as in restitution=0.9")


def _output(text: str) -> Path:
    return Path(text).expanduser().absolute()  # The program may change the current folder.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, defaults = parser.add_argument, Options()
    add("target", metavar="TARGET", help="an example's name, or a .py file")
    add("--headless", action="store_true", help="no window, no sound and no pacing")
    add("--frames", type=_between(int, 1, 10**12), metavar="N", help="stop after N updates")
    add("--size", type=_explained(_size), metavar="WxH", help="the window's size")
    add(
        "--speed",
        type=_between(float, 0.001, 1000),
        default=defaults.speed,
        metavar="X",
        help="play and record X times as fast; the time step stays",
    )
    add(
        "--press",
        type=_explained(ScriptedPress.parse),
        action="append",
        default=[],
        metavar="KEY@N[-M]",
        help="hold a key in update N, or from N to M: R@120, LEFT@10-70 (repeatable)",
    )
    add("--seed", type=int, metavar="N", help="make every random number repeatable")
    add(
        "--set",
        type=_explained(_setting),
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="set a slider (repeatable)",
    )
    add("--screenshot", type=_output, metavar="FILE.png", help="save the last frame")
    add("--record", type=_output, metavar="FILE", help="record the run as .gif or .mp4")
    add("--csv", type=_output, metavar="FILE.csv", help="save the plotted values, a row per frame")
    add("--watch", action="store_true", help="restart when the program is saved")
    add(
        "--rewind-memory",
        type=_between(float, 0, 65536),
        default=defaults.rewind_megabytes,
        metavar="MB",
        help="the most memory that rewinding may hold (default %(default)g)",
    )


def _path_of(target: str) -> Path:
    if target in examples.names():
        return examples.path_of(target)
    suffix = Path(target).suffix.lower()
    if suffix in (".cpp", ".h", ".vcxproj"):
        raise GlsimError(f"'{target}' is C++: turn it into Python with glsim port")
    if suffix not in (".py", ".pyw"):
        hint = did_you_mean(target, examples.names())
        if Path(f"{target}.py").is_file():
            hint = f" Did you mean '{target}.py'?"
        raise GlsimError(
            f"'{target}' is neither an example nor a .py file.{hint} See: {command('examples')}"
        )
    try:
        return find_file(target, [Path.cwd()])
    except OSError as error:
        raise GlsimError(str(error)) from None


def _options(args: argparse.Namespace) -> Options:
    ends = args.frames or any(press.code == GLFW_KEY_ESCAPE for press in args.press)
    if args.headless and args.watch:
        raise GlsimError("--watch needs a window: leave out --headless")
    if args.headless and not ends:
        raise GlsimError("--headless would never end: add --frames N")
    return Options(
        headless=args.headless,
        frames=args.frames,
        size=args.size,
        speed=args.speed,
        presses=tuple(args.press),
        seed=args.seed,
        sliders=checked_settings(dict(args.set)),
        watch=args.watch,
        rewind_megabytes=args.rewind_memory,
        screenshot=args.screenshot,
        record=args.record,
        csv=args.csv,
        pause_on_error=not (args.headless or args.frames),
        welcome=args.welcome,
    )


def _next_example(path: Path) -> Path:
    order = [name for names in examples.by_chapter().values() for name in names]
    return examples.path_of(order[(order.index(path.stem) + 1) % len(order)])


def execute(args: argparse.Namespace) -> int:
    path, options = _path_of(args.target), _options(args)
    is_example = args.target in examples.names()
    launcher = Launcher(options, Program(path), _next_example if is_example else None)
    try:
        with interruptible():
            launcher.run_program()
    except Exception as error:
        sys.stdout.flush()
        print(describe(error), end="", file=sys.stderr)
        return 1
    except SystemExit as end:
        if end.code:
            raise
    run = launcher.runner.run
    run.sliders.refuse_unclaimed()
    if launcher.runner.updates == 0 and (options.screenshot or options.record or options.csv):
        raise GlsimError(f"{path.name} ran no frame, so nothing was saved")
    if not run.games_started:
        tell(f"{path.name} started no game: one starts with MyGame().run()")
    return 0
