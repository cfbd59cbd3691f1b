import base64
import io
import re

import av
import numpy as np
import pytest
from jupyter_client.manager import start_new_kernel
from PIL import Image, ImageSequence

from glsim import animate, examples
from tests.desktop import WINDOWS, environment
from tests.pictures import where

CELL = """
from glsim import *
from glsim.examples.two_balls import Example
animate(Example(), seconds=1, press=["R@30"])
animate(Game2D('"><script>', 33, 21), seconds=0.1)
animate(Game2D('"><script>', 32, 20), seconds=0.5, video=True)
display(Headless(Example(), (40, 30)).step())
"""
if not WINDOWS:  # There it would open a window.
    CELL += "Example().run()"


def test_a_real_kernel_with_no_display_shows_an_animation():
    manager, client = start_new_kernel(env=environment())
    messages = []
    try:
        reply = client.execute_interactive(CELL, output_hook=messages.append, timeout=120)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    *pages, still = (m["content"]["data"] for m in messages if m["msg_type"] == "display_data")
    balls, odd, video = (page["text/html"] for page in pages)
    assert Image.open(io.BytesIO(base64.b64decode(still["image/png"]))).size == (40, 30)

    gif = Image.open(io.BytesIO(base64.b64decode(re.search(r'base64,(.*)"', balls)[1])))
    frames = [
        (np.asarray(f.convert("RGB")), f.info["duration"]) for f in ImageSequence.Iterator(gif)
    ]
    assert (gif.size, sum(duration for _, duration in frames)) == ((800, 600), 1000)
    xs = [where(pixels, (255, 255, 0))[1].mean() for pixels, _ in frames]
    assert xs[5] < xs[0] - 50
    assert max(xs[len(xs) // 2 :]) > xs[0] - 15  # R brought it back.
    assert "<script>" not in odd + video
    assert video.startswith("<video controls")
    with av.open(io.BytesIO(base64.b64decode(re.search(r'base64,(.*)"', video)[1]))) as file:
        assert len(list(file.decode(video=0))) == 30
    if not WINDOWS:
        assert "animate(game)" in reply["content"]["evalue"]


def test_a_file_is_animated_and_saved_outside_a_notebook(tmp_path):
    balls = examples.path_of("two_balls")
    animate(balls, seconds=0.2, size=(80, 60), save=tmp_path / "공.gif")
    with Image.open(tmp_path / "공.gif") as gif:
        assert (gif.size, gif.n_frames) == ((80, 60), 6)
    for wrong in ({"save": 3}, {"save": "a.gif", "video": True}, {"save": "a.gif", "seconds": "1"}):
        with pytest.raises((TypeError, ValueError), match=r"animate: .*(save|seconds)"):
            animate(balls, **wrong)
