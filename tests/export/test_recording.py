import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from glsim.export import gif
from glsim.export.recording import Recording, check_recording_path
from glsim.support.errors import GlsimError, MissingExtraError
from tests.desktop import not_on_windows

WHITE, BLACK, RED = (255, 255, 255), (0, 0, 0), (255, 0, 0)


@pytest.fixture(params=["gif", "mp4"])
def path(request, tmp_path):
    return tmp_path / f"내 공 100%d.{request.param.upper()}"


def flat(color, width=32, height=24):
    return np.full((height, width, 3), color, np.uint8)


def balls(update, count=12, background=WHITE):
    """Anti-aliased discs on the move."""
    numbers = np.random.default_rng(1)
    y, x = np.mgrid[:151, :201]
    picture = flat(background, 201, 151).astype(float)
    for _ in range(count):
        cx, cy = numbers.uniform(20, 130, 2) + update * numbers.uniform(-1, 1, 2)
        cover = np.clip(15.5 - np.hypot(x - cx, y - cy), 0, 1)[..., None]
        picture += cover * (numbers.integers(0, 256, 3) - picture)
    return picture.round().astype(np.uint8)


def record(path, frames):
    recording = Recording(path)
    try:
        for frame in frames:
            recording.add(lambda frame=frame: frame)
    finally:
        recording.close()


def play(path):
    """Return the frames, when each starts, and the length, as FFmpeg plays them."""
    with path.open("rb") as data, av.open(data) as file:
        frames = list(file.decode(video=0))
    exact = av.video.reformatter.Interpolation
    flags = exact.BILINEAR | exact.ACCURATE_RND | exact.FULL_CHR_H_INT
    pixels = [frame.to_ndarray(format="rgb24", interpolation=flags) for frame in frames]
    length = frames[-1].time + float(frames[-1].duration * frames[-1].time_base)
    return np.array(pixels, int), [frame.time for frame in frames], length


def test_each_picture_shows_at_its_game_time(path):
    record(path, (flat(2 * update) for update in range(120)))
    frames, starts, length = play(path)
    assert length == pytest.approx(2.0, abs=1e-6)
    assert len(frames) == {".GIF": 60, ".MP4": 120}[path.suffix]
    updates = np.linspace(0, 120, len(frames), endpoint=False)
    assert starts == pytest.approx(updates / 60, abs=0.005)
    assert frames.mean(axis=(1, 2, 3)) == pytest.approx(2 * updates, abs=2)


def test_a_gif_asks_only_for_the_frames_it_keeps(tmp_path):
    asked = []
    recording = Recording(tmp_path / "a.gif")
    for update in range(6):
        recording.add(lambda update=update: asked.append(update) or flat(RED))
    recording.close()
    assert asked == [0, 2, 4]


@pytest.mark.parametrize("size", [(1, 1), (33, 24), (32, 25), (1281, 721)])
@pytest.mark.parametrize("color", [WHITE, RED, (0, 255, 0), (0, 0, 255), (255, 105, 180)])
def test_any_size_keeps_its_colour_to_the_last_row(path, size, color):
    record(path, [flat(color, *size)])
    (frame,), _, _ = play(path)
    is_gif = path.suffix == ".GIF"
    assert frame.shape[1::-1] == tuple(side if is_gif else side + side % 2 for side in size)
    assert np.abs(frame - color).max() <= (0 if is_gif or color == WHITE else 2)


def test_an_mp4_is_of_the_kind_that_players_take(tmp_path):
    record(tmp_path / "a.mp4", [balls(0)])
    with av.open(str(tmp_path / "a.mp4")) as file:
        codec = file.streams.video[0].codec_context
        assert (codec.name, codec.profile, codec.pix_fmt) == ("h264", "High", "yuv420p")
        assert (codec.colorspace, codec.color_primaries, codec.color_range) == (1, 1, 1)
    data = (tmp_path / "a.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")


@pytest.mark.parametrize("background", [WHITE, (16, 20, 40)])
def test_a_gif_keeps_flat_colours_exact_and_soft_edges_close(tmp_path, background):
    drawn = [balls(update, background=background) for update in range(20)]
    assert len(np.unique(drawn[0].reshape(-1, 3), axis=0)) > 256
    record(tmp_path / "a.gif", drawn)
    for shown, expected in zip(play(tmp_path / "a.gif")[0], drawn[::2], strict=True):
        error = np.abs(shown - expected).max(axis=2)
        assert error.max() <= 24
        assert error.mean() < 0.3
        assert not error[(expected == background).all(axis=2)].any()


def test_hundreds_of_moving_colours_leave_no_stripes_in_a_gif(tmp_path):
    numbers = np.random.default_rng(0)
    tiles = numbers.integers(0, 256, (20, 20, 3), np.uint8).repeat(12, axis=0).repeat(12, axis=1)
    drawn = [np.roll(tiles, update, axis=1) for update in range(12)]
    for picture in drawn[:10]:
        picture[:4] = numbers.integers(0, 256, (4, 240, 3))
    record(tmp_path / "a.gif", drawn)
    shown_tiles = np.roll(play(tmp_path / "a.gif")[0][-1], -10, axis=1).reshape(20, 12, 20, 12, 3)
    assert not np.ptp(shown_tiles, axis=(1, 3)).any()
    assert np.abs(shown_tiles.reshape(tiles.shape) - tiles).mean() < 16


def test_a_gif_follows_a_colourful_scene_that_changes_its_colours(tmp_path):
    ramp = np.arange(256, dtype=np.uint8).repeat(8)[np.newaxis, :, np.newaxis].repeat(8, axis=0)
    drawn = [ramp * np.uint8(tint) for tint in [(1, 0, 0), (0, 1, 1), (0, 0, 0), (1, 1, 0)]]
    record(tmp_path / "a.gif", np.repeat(drawn, 2, axis=0))
    assert np.abs(play(tmp_path / "a.gif")[0] - drawn).max() <= 4


def test_one_white_pixel_stays_white_in_a_gif_of_noise(tmp_path):
    noise = np.random.default_rng(0).integers(200, 256, (50, 50, 3), np.uint8).repeat(2, axis=0)
    noise[7, 7] = WHITE
    record(tmp_path / "a.gif", [noise])
    assert tuple(play(tmp_path / "a.gif")[0][0, 7, 7]) == WHITE


@pytest.mark.parametrize("seed", range(5))
def test_a_gif_of_few_colours_a_frame_is_lossless_in_two_players(tmp_path, seed):
    numbers = np.random.default_rng(seed)
    canvas, expected = flat(WHITE, 37, 29), []
    recording = Recording(tmp_path / "a.gif")
    for _ in range(40):
        x, y, width, height = numbers.integers(0, [37, 29, 16, 18])
        area = canvas[y : y + height, x : x + width]
        area[:] = numbers.integers(0, 256, area.shape)
        if not expected:
            canvas[:] = WHITE
        expected.append(canvas[::-1].copy())
        for _ in range(2):
            recording.add(lambda: canvas[::-1])  # One buffer, reused and upside down, as GL's is.
    recording.close()
    assert (play(tmp_path / "a.gif")[0] == expected).all()
    with Image.open(tmp_path / "a.gif") as picture:
        assert picture.info["loop"] == 0
        frames = [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(picture)]
    assert np.array_equal(frames, expected)


def test_a_still_scene_adds_almost_nothing_to_a_gif(tmp_path):
    record(tmp_path / "one.gif", [balls(0)])
    record(tmp_path / "many.gif", [balls(0)] * 202)
    growth = (tmp_path / "many.gif").stat().st_size - (tmp_path / "one.gif").stat().st_size
    assert growth <= 100 * 32


def test_a_resized_window_is_fitted_between_bars_and_a_minimised_one_holds(path):
    sizes = [(0, 0), (64, 48), (64, 48), (96, 96), (96, 96), (0, 0), (0, 0), (9999, 1), (9999, 1)]
    record(path, [flat(WHITE, *size) for size in sizes])
    frames, _, length = play(path)
    assert length == pytest.approx(8 / 60, abs=0.005)
    square = flat(BLACK, 64, 48)
    square[:, 8:56] = WHITE
    for frame in frames[len(frames) // 4 : len(frames) * 3 // 4]:
        assert np.abs(frame - square).max() <= 4


def test_no_frames_make_no_file_and_spare_an_old_one(path):
    record(path, [])
    assert not path.exists()
    path.write_bytes(b"yesterday's")
    recording = Recording(path)
    with pytest.raises(ZeroDivisionError):
        recording.add(lambda: 1 / 0)
    recording.close()
    assert path.read_bytes() == b"yesterday's"


def test_a_closed_recording_stays_as_it_is(path):
    recording = Recording(path)
    recording.add(lambda: flat(RED))
    recording.close()
    saved = path.read_bytes()
    with pytest.raises(ValueError, match="closed"):
        recording.add(lambda: flat(WHITE))
    recording.close()
    assert path.read_bytes() == saved


@pytest.fixture
def ctrl_c():
    # A shell starts background jobs with Ctrl-C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda: signal.raise_signal(signal.SIGINT)
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_at_any_line_of_add_leaves_a_file_that_plays(path, ctrl_c):
    def add_with_ctrl_c(recording, lines_before):
        def trace(frame, event, _):
            nonlocal lines_before
            if Path(frame.f_code.co_filename).parent != Path(gif.__file__).parent:
                return None
            lines_before -= event == "line"
            if lines_before == -1 and event == "line":
                ctrl_c()
            return trace

        outer_trace = sys.gettrace()
        sys.settrace(trace)
        try:
            recording.add(lambda: flat(200))
        except KeyboardInterrupt:
            return True
        finally:
            sys.settrace(outer_trace)
            signal.signal(signal.SIGINT, signal.default_int_handler)
        return False

    for line in range(200):
        recording = Recording(path)
        for _ in range(4):
            recording.add(lambda: flat(100))
        interrupted = add_with_ctrl_c(recording, line)
        recording.close()
        frames, _, length = play(path)
        assert 4 / 60 - 0.005 < length < 6 / 60 + 0.005
        expected = 200 if length > 4.5 / 60 else 100
        assert np.abs(frames[-1] - expected).max() <= 2
        if not interrupted:
            break
    assert 20 < line < 199


def test_a_thread_can_record(path):
    thread = threading.Thread(target=record, args=(path, [flat(RED)]))
    thread.start()
    thread.join()
    assert len(play(path)[0]) == 1


MEASURE_GROWTH = """
import pathlib, sys
import numpy as np
from glsim.export.recording import Recording

resident = lambda: int(pathlib.Path("/proc/self/statm").read_text().split()[1])
recording = Recording(pathlib.Path(sys.argv[1]))
numbers, canvas = np.random.default_rng(0), np.zeros((120, 160, 3), np.uint8)
for update in range(5000):
    canvas[:60] = numbers.integers(0, 250, (60, 160, 1))
    recording.add(lambda: canvas)
    if update == 500:
        early = resident()
print(resident() / early)
recording.close()
"""


@not_on_windows("it reads /proc")
def test_memory_stays_flat_over_5000_frames(path):
    growth = subprocess.check_output([sys.executable, "-c", MEASURE_GROWTH, path])
    assert float(growth) < 1.05
    assert path.stat().st_size > 10_000_000  # Even the encoded frames would have shown.
    with path.open("rb") as data, av.open(data) as file:
        length = sum(packet.duration * packet.time_base for packet in file.demux() if packet.size)
    assert length == pytest.approx(5000 / 60, abs=0.005)


@pytest.mark.parametrize("name", ["run.avi", "run", "run.gif.txt"])
def test_an_unknown_extension_names_the_known_ones(tmp_path, name):
    for call in check_recording_path, Recording:
        with pytest.raises(GlsimError, match=rf"{name}'.*\.gif or \.mp4"):
            call(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_only_mp4_needs_the_video_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    record(tmp_path / "a.gif", [flat(RED)])
    with pytest.raises(MissingExtraError, match=r"\.mp4 needs the extra 'video'"):
        check_recording_path(tmp_path / "a.Mp4")


def test_a_failed_write_names_the_file(path):
    path.mkdir()
    with pytest.raises(GlsimError, match=f"cannot write .*{path.name}"):
        record(path, [flat(RED)])


def test_a_relative_path_means_the_folder_at_the_start(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    recording = Recording(Path(path.name))
    os.chdir("..")
    recording.add(lambda: flat(RED))
    recording.close()
    assert len(play(path)[0]) == 1
