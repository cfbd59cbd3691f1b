import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

from glsim import Colors, drawFilledCircle
from glsim.drawing.viewport import View
from glsim.hosts.offscreen import offscreen, pixels_of
from glsim.render.renderer import Layer
from tests.pictures import recorded


def test_threads_draw_in_turn_or_at_once_and_their_contexts_end_with_them():
    layers = [Layer(recorded(lambda: drawFilledCircle(Colors.red, 0.5)), View((64, 64)))]

    def draw(_):
        pixels = pixels_of(layers)
        return pixels[32, 32].tolist(), pixels[0, 0].tolist(), weakref.ref(offscreen())

    for workers in (1, 1, 3):
        with ThreadPoolExecutor(workers) as pool:
            drawn = list(pool.map(draw, range(6)))
        gc.collect()
        assert [host() for *_, host in drawn] == [None] * 6
        for centre, corner, _ in [*drawn, draw(0)]:
            assert (centre, corner) == ([255, 0, 0], [255, 255, 255])
