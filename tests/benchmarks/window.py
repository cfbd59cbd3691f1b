"""In a real window under Xvfb: start-up, the cost of the idle viewer, and memory."""

import json
import statistics
import subprocess
import sys
import time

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
    from glsim.frame.options import Options
    from glsim.frame.simulation import WindowSettings
    from glsim.hosts.window import Window
    from glsim.render.renderer import Layer
    from glsim.running.runner import Runner
    from glsim.running.window_loop import WindowLoop
    from glsim.viewer.capture import Capture
    from glsim.viewer.timeline import Timeline
    from tests.benchmarks import with_glsim
    from tests.benchmarks.timing import median_ms
    from tests.benchmarks.workloads import COUNTS, Scene
    from tests.pictures import game_of

    update, options = with_glsim.balls(Scene.of(COUNTS["balls"])), Options()
    runner, window = Runner(options), Window(WindowSettings())
    loop = WindowLoop(
        runner,
        window,
        Capture(""),
        runner.start(game_of(update)),
        Timeline(options.rewind_megabytes),
    )

    def bare():
        window.draw([Layer(pen.record(update)[0], window.view)])
        window.show()

    def with_tools():
        loop._pacer.restart()  # One update a turn, as in `bare`.
        loop._turn()

    print(json.dumps(median_ms({"bare": bare, "viewer": with_tools}, rounds=100, frames=2)))


def _memory():
    """Runs in a child with a display: resident megabytes every 1,000 frames of two_balls."""
    from glsim.examples.two_balls import Example
    from glsim.frame.options import Options
    from glsim.running.launcher import Launcher

    class Measured(Example):
        def update(self):
            super().update()
            if launcher.runner.updates % 1000 == 999:
                with open("/proc/self/statm") as status:  # noqa: PTH123
                    megabytes.append(int(status.read().split()[1]) * 4096 / 1e6)

    megabytes, launcher = [], Launcher(Options(frames=20_000, speed=16.0), None)
    with launcher.activated():
        Measured().run()
    print(json.dumps(megabytes))


def report():
    with virtual_display() as display:
        start_up = _start_up(display)
        ms, megabytes = (
            json.loads(_python(display, "-c", f"from {__spec__.name} import {name}; {name}()"))
            for name in ("_idle_viewer", "_memory")
        )
    return (
        f"{start_up}\n\nballs in a window: {ms['viewer']:.1f} ms with the viewer's tools idle, "
        f"{ms['bare']:.1f} ms without them ({ms['viewer'] / ms['bare'] - 1:+.1%}).\n\n"
        f"Memory of two_balls after 1,000, 8,000, 10,000 and 20,000 frames: "
        f"{', '.join(f'{megabytes[index]:.1f}' for index in (0, 7, 9, 19))} MB."
    )
