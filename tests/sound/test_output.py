import queue
import subprocess
import sys
import time

import miniaudio
import numpy as np
import pytest

from glsim import Headless
from glsim.drawing.viewport import View
from glsim.frame.options import Options
from glsim.running.runner import Runner
from glsim.sound import device, output
from tests.pictures import game_of
from tests.sound.sound_files import tone, write_sound

WARNING = "glsim: warning: no audio device"


@pytest.fixture
def beep(tmp_path):
    return write_sound(tmp_path / "beep.wav", tone(440, 0.1) + 1)


@pytest.fixture
def no_device(engine, monkeypatch):
    monkeypatch.setattr(device, "_backends", lambda: [miniaudio.Backend.SNDIO])
    output.set_silent(False)


@pytest.fixture
def speaker(engine, monkeypatch):
    """Runs miniaudio's real audio thread with no hardware, and queues the blocks it is given."""
    blocks = queue.Queue()
    to_bytes = miniaudio._bytes_from_generator_samples

    def overhear(samples):
        blocks.put(np.array(samples[::2]))
        return to_bytes(samples)

    monkeypatch.setattr(miniaudio, "_bytes_from_generator_samples", overhear)
    monkeypatch.setattr(device, "_backends", lambda: [miniaudio.Backend.NULL])
    output.set_silent(False)
    return blocks


def frames_until_it_ends(engine, name):
    for frame in range(100):
        if not engine.isPlaying(name):
            return frame
        engine.playSound(name)
        output.advance(1 / 60)


def run_script(body, beep):
    start = f"from glsim.sound import *\ne = SoundEngine()\ne.createSound({str(beep)!r}, 'a')\n"
    command = [sys.executable, "-c", start + body]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=True)


def test_the_device_gets_the_files_samples_in_blocks_short_enough_for_50_ms(engine, speaker, beep):
    engine.createSound(beep, "beep")
    engine.playSound("beep")
    output.advance(100.0)  # The device keeps time now.
    while not (block := speaker.get(timeout=30)).any():
        pass
    assert len(block) / 48 * (device.PERIODS + 1) < 50
    while len(block) < 4800:
        block = np.concatenate([block, speaker.get(timeout=30)])
    assert (block[:4800] == tone(440, 0.1) + 1).all()
    assert not engine.isPlaying("beep")


def test_the_first_frame_with_a_sound_loaded_opens_the_device(engine, speaker, beep):
    output.advance(1 / 60)
    engine.createSound(beep, "beep")
    assert not output._output.audible
    output.advance(1 / 60)
    assert output._output.audible
    output.set_silent(True)
    assert not output._output.audible


def test_a_silent_run_keeps_game_time_and_opens_nothing(engine, beep, monkeypatch, capfd):
    monkeypatch.setattr(output, "open_device", lambda mixer: pytest.fail("opened a device"))
    engine.createSound(beep, "beep")
    engine.playSound("beep")
    assert frames_until_it_ends(engine, "beep") == 6
    assert capfd.readouterr() == ("", "")


def test_with_no_device_there_is_one_warning_and_game_time(engine, no_device, beep, capfd):
    engine.createSound(beep, "beep")
    output.advance(1 / 60)
    for _ in range(2):
        engine.playSound("beep")
        assert frames_until_it_ends(engine, "beep") == 6
    out, err = capfd.readouterr()
    assert (out, len(err.splitlines())) == ("", 1)
    assert err.startswith(WARNING)


def wait_to_hear(speaker, each_frame):
    while not speaker.empty():
        speaker.get()
    for _ in range(3000):
        each_frame()
        time.sleep(0.01)
        if speaker.qsize() > 3:
            return speaker.get().any()
    return False


def test_the_sound_goes_on_when_the_system_moves_it_to_headphones(engine, speaker, beep, capfd):
    engine.createSound(beep, "beep", True)
    engine.playSound("beep")
    miniaudio.lib.ma_device_stop(output._output._device._device)
    miniaudio.lib.ma_device_start(output._output._device._device)
    assert wait_to_hear(speaker, lambda: None)
    assert output._output.audible
    assert capfd.readouterr() == ("", "")


def test_another_device_takes_over_from_one_that_is_unplugged(engine, speaker, beep, capfd):
    engine.createSound(beep, "beep", True)
    engine.playSound("beep")
    miniaudio.lib.ma_device_stop(output._output._device._device)
    assert wait_to_hear(speaker, lambda: output.advance(1 / 60))
    assert capfd.readouterr() == ("", "")


def test_a_device_that_is_plugged_in_later_is_used(engine, speaker, beep, monkeypatch):
    engine.createSound(beep, "beep", True)
    with monkeypatch.context() as unplugged:
        unplugged.setattr(output, "open_device", lambda mixer: None)
        engine.playSound("beep")
    assert not output._output.audible
    assert wait_to_hear(speaker, lambda: output.advance(1 / 60))


def test_a_game_built_before_it_goes_headless_gives_no_warning(engine, no_device, beep, capfd):
    engine.createSound(beep, "beep")
    engine.playSound("beep")
    output.set_silent(True)
    assert frames_until_it_ends(engine, "beep") == 6
    assert capfd.readouterr() == ("", "")


def test_a_script_can_wait_for_its_sound_on_this_machine_whatever_it_has(beep):
    result = run_script("e.playSound('a')\nwhile e.isPlaying('a'): pass\nprint('ended')", beep)
    assert result.stdout == "ended\n"
    assert [line[: len(WARNING)] for line in result.stderr.splitlines()] in ([], [WARNING])


def test_a_script_exits_while_its_sound_plays(beep):
    null_device = (
        "import miniaudio, glsim.sound.device as d; d._backends = lambda: [miniaudio.Backend.NULL]"
    )
    assert run_script(f"{null_device}\ne.playSound('a')", beep).stderr == ""


def test_importing_loads_no_audio_library():
    check = "import sys, glsim.sound.output as o; o.advance(1); print('miniaudio' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "False\n"


def test_closing_a_headless_gives_the_sound_back(engine, speaker, beep):
    engine.createSound(beep, "beep", True)
    with Headless(game_of(lambda: engine.playSound("beep"))) as run:
        run.step()
        assert not output._output.audible
    engine.playSound("beep")
    assert output._output.audible


def test_a_headless_inside_a_game_is_silent_and_leaves_the_games_sounds_alone(
    engine, speaker, beep
):
    def preview():
        with Headless(game_of(lambda: engine.playSound("effect"))) as run:
            run.step()
            heard.append(len(output._output.mixer._playing))

    heard = []
    for name in ("music", "effect"):
        engine.createSound(beep, name, True)
    engine.playSound("music")
    runner = Runner(Options())
    runner.step(runner.start(game_of(preview)), View((9, 9)), (0, 0))
    assert (heard, engine.isPlaying("music"), output._output.audible) == ([1], True, True)
