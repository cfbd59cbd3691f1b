import random
import tracemalloc

from PIL import Image

from glsim.drawing.draw_list import SHAPE, DrawList
from glsim.drawing.images import Bitmap
from glsim.drawing.viewport import View
from glsim.examples.two_balls import Example
from glsim.frame.options import Options
from glsim.frame.simulation import Frame
from glsim.plots.curves import PLOT_HISTORY, USUAL_SPAN
from glsim.rewind.timeline import MOST_FRAMES, Timeline
from glsim.running.runner import Runner


def test_it_holds_over_a_minute_of_two_balls_and_counts_its_memory_truly():
    runner = Runner(Options(headless=True))
    timeline, simulation = Timeline(Options().rewind_megabytes), runner.start(Example())
    tracemalloc.start()
    for _ in range(MOST_FRAMES + 100):
        runner.step(simulation, View((1280, 960)), (0, 0))
        timeline.add(simulation.frame)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert 3600 <= len(timeline) == MOST_FRAMES
    assert held <= timeline.nbytes < MOST_FRAMES * (7 * SHAPE.itemsize + 650)  # seven shapes
    assert [timeline.at(n).number for n in (0, 5000, 10**6)] == [101, 5000, MOST_FRAMES + 100]


def test_memory_stays_under_the_cap_and_the_present_is_always_held():
    rng, timeline = random.Random(1), Timeline(1)
    for number in range(1, 500):
        timeline.add(Frame(number, DrawList(bytes(rng.choice([64, 50_000, 300_000, 2_000_000])))))
        assert timeline.last == number
        assert timeline.nbytes <= 1e6 or len(timeline) == 1


def test_a_picture_counts_once_and_only_while_it_is_held():
    def picture():
        return Bitmap(Image.new("RGBa", (250, 250)))

    timeline, shared = Timeline(1), picture()
    for number in range(1, 101):
        timeline.add(Frame(number, DrawList(assets=(shared,))))
    assert len(timeline) == 100
    for number in range(101, 201):
        timeline.add(Frame(number, DrawList(assets=(picture(),))))
    assert len(timeline) == 3


def test_plots_remember_as_far_back_as_rewinding_shows():
    assert MOST_FRAMES + USUAL_SPAN <= PLOT_HISTORY
