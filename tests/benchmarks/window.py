"""In a real window under Xvfb: start-up, the cost of the idle viewer, and memory."""

import json
import statistics
import subprocess
import sys
import time
from functools import partial

from tests.desktop import environment, virtual_display

BARE_WINDOW = """
import moderngl_window
window = moderngl_window.get_window_cls("moderngl_window.context.glfw.Window")(size=(1280, 960))
window.clear(1.0, 1.0, 1.0)
window.swap_buffers()
"""


def _python(display, *arguments):
    # With cached bytecode, as an installed package has.
    settings = environment(display) | {"PYTHONDONTWRITEBYTECODE": ""}
    return subprocess.check_output([sys.executable, *arguments], env=settings)


def _start_up(display):
    commands = {"glsim": ("-m", "glsim", "--frames", "1"), "bare": ("-c", BARE_WINDOW)}
    times = {name: [] for name in commands}
    for _ in range(15):
        for name, command in commands.items():
            started = time.perf_counter()
            _python(display, *command)
            times[name].append(time.perf_counter() - started)
    ours, bare = map(statistics.median, times.values())
    return (
        f"Start to first frame and exit: {ours:.2f} s, against {bare:.2f} s for a bare "
        f"moderngl-window window ({ours / bare:.2f}x)."
    )


def _idle_viewer():
    """Runs in a child with a display: the viewer's whole turn against record, draw and swap."""

    from glsim.drawing import pen
    from glsim.render.renderer import Layer
    from glsim.running.runner import Runner
    from tests.benchmarks import with_glsim
    from tests.benchmarks.timing import median_ms
    from tests.benchmarks.workloads import COUNTS, Scene
    from tests.pictures import game_of

    update, turn = with_glsim.balls(Scene.of(COUNTS["balls"])), Runner._turn

    def measure(runner, viewer, controls):
        def bare():
            viewer.window.draw([Layer(pen.record(update)[0], viewer.window.view)])
            viewer.window.show()

        def with_tools():
            viewer.playback.pacer.restart()  # One update a turn, as in `bare`.
            turn(runner, viewer, controls)

        print(json.dumps(median_ms({"bare": bare, "viewer": with_tools}, rounds=100, frames=2)))
        viewer.playback.quit()

    Runner._turn = measure
    game_of(update).run()


def _memory():
    """Runs in a child with a display: resident megabytes every 1,000 frames of two_balls."""
    from glsim.examples.two_balls import Example
    from glsim.frame.options import Options
    from glsim.game import settings_of
    from glsim.running.runner import Runner

    class Measured(Example):
        """Notes the process's size as it plays."""

        def update(self):
            super().update()
            if runner.updates % 1000 == 999:
                with open("/proc/self/statm") as status:  # noqa: PTH123
                    megabytes.append(int(status.read().split()[1]) * 4096 / 1e6)

    megabytes, runner, game = [], Runner(Options(frames=20_000, speed=16.0)), Measured()
    runner.play(game, settings_of(game))
    print(json.dumps(megabytes))


def _replay():
    """Runs in a child with a display: a minute of two_balls replayed, and the journal's cost."""
    from glsim import examples
    from glsim.frame.journal import Journal
    from glsim.frame.options import Options
    from glsim.input.latch import Snapshot
    from glsim.rewind.replay import Then
    from glsim.running.launcher import Launcher
    from glsim.running.program import Program
    from glsim.running.runner import Runner
    from tests.benchmarks import with_glsim
    from tests.benchmarks.timing import median_ms
    from tests.benchmarks.workloads import COUNTS, Scene
    from tests.pictures import recorded

    def keep(drawing):
        journal.begin_update(Snapshot(cursor=(journal.updates, 0.0)))
        journal.end_update(journal.updates, journal.updates, drawing, ())

    def turn(runner, viewer, controls):
        """Stands in for the loop's turn: play a minute, then time a replay of it, five times."""
        playback = viewer.playback
        if not started:
            for _ in range(3601):
                runner._step_in_window(viewer, controls.cursor)
        else:
            replays.append(time.perf_counter() - started[-1])
        if len(replays) == 5:
            frames = {"two_balls": playback.frame.drawing, "balls": recorded(balls)}
            costs = {name: partial(keep, drawing) for name, drawing in frames.items()}
            print(json.dumps([statistics.median(replays), median_ms(costs, rounds=15, frames=200)]))
            raise SystemExit(0)
        playback.step()
        playback.paused.move(-1)
        started.append(time.perf_counter())
        playback.go_on(Then.PAUSE)
        usual_turn(runner, viewer, controls)

    started, replays, journal = [], [], Journal(Snapshot())
    balls = with_glsim.balls(Scene.of(COUNTS["balls"]))
    usual_turn, Runner._turn = Runner._turn, turn
    Launcher(Options(), Program(examples.path_of("two_balls"))).run_program()


def report():
    with virtual_display() as display:
        start_up = _start_up(display)
        ms, megabytes, (replay, keeping) = (
            json.loads(_python(display, "-c", f"from {__spec__.name} import {name}; {name}()"))
            for name in ("_idle_viewer", "_memory", "_replay")
        )
    return (
        f"{start_up}\n\nballs in a window: {ms['viewer']:.1f} ms with the viewer's tools idle, "
        f"{ms['bare']:.1f} ms without them ({ms['viewer'] / ms['bare'] - 1:+.1%}).\n\n"
        f"A minute of two_balls replays in {replay:.2f} s. The journal costs "
        f"{keeping['two_balls'] * 1e3:.1f} µs a frame there, and {keeping['balls'] * 1e3:.0f} µs "
        f"in a frame of balls.\n\n"
        f"Memory of two_balls after 1,000, 8,000, 10,000 and 20,000 frames: "
        f"{', '.join(f'{megabytes[index]:.1f}' for index in (0, 7, 9, 19))} MB."
    )
