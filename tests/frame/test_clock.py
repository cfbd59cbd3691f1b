import math

import pytest

from glsim import Headless
from glsim.examples.two_balls import Example
from glsim.frame.clock import Pacer


def updates_per_turn(hertz, seconds=1.0, speed=1.0, update_cost=0.0):
    """Play the window's loop against a monitor that shows a picture only at its refreshes."""
    now, turns = 0.0, []
    pacer = Pacer(lambda: now, speed)
    while now < seconds - 1e-6:
        turns.append(0)
        for _ in pacer.due_updates():
            turns[-1] += 1
            now += update_cost
        now = (math.floor(now * hertz + 1e-6) + 1) / hertz + 1e-9
    return turns


def test_the_state_after_one_second_is_the_same_at_60_and_144_hz():
    games = [Example(), Example()]
    for game, hertz in zip(games, (60, 144), strict=True):
        assert Headless(game).step(sum(updates_per_turn(hertz))).frame == 60
    assert games[0].rb0.pos == games[1].rb0.pos


@pytest.mark.parametrize("hertz", [30, 50, 59.94, 75, 240])
@pytest.mark.parametrize("speed", [0.25, 1, 8])
def test_the_rate_follows_the_clock_and_the_speed(hertz, speed):
    assert sum(updates_per_turn(hertz, 10.0, speed)) == pytest.approx(600 * speed, rel=0.01)


def frames_and_updates_per_second(hertz, update, draw, swap_always_blocks):
    """The window loop's turn, on a simulated clock, with a hiccup after a second."""
    now, frames, updates = 0.0, 0, 0
    pacer = Pacer(lambda: now)
    while now < 20.0:
        started, before = now, updates
        for _ in pacer.due_updates(draw):
            updates += 1
            now += update + 0.04 * (updates == 60)
        now += draw
        if swap_always_blocks or pacer.time_to_spare() > 0.0:
            now = (math.floor(now * hertz + 1e-6) + 1) / hertz
        frames += updates > before
        now += min(max(0.0, started + 1 / 60 - now), pacer.time_to_spare()) + 1e-9
    return frames / now, updates / now


@pytest.mark.parametrize("hertz", [59.94, 60, 75, 90, 120, 144])
@pytest.mark.parametrize(("update", "draw"), [(1, 1), (7, 5), (12, 0), (12, 3), (16, 0)])
def test_a_game_that_fits_in_a_frame_shows_sixty_a_second(hertz, update, draw):
    # A driver may insist on waiting. Then the game must fit in the whole refreshes of a frame.
    insistent = (update + draw) / 1000 < math.floor(hertz / 59.9) / hertz
    for always_blocks in {False, insistent}:
        rates = frames_and_updates_per_second(hertz, update / 1000, draw / 1000, always_blocks)
        assert rates == pytest.approx((60, 60), abs=1)


def test_a_game_that_is_slow_to_draw_keeps_its_speed():
    assert frames_and_updates_per_second(60, 0.002, 0.03, True)[1] == pytest.approx(60, abs=1)


def test_a_slow_program_slows_down_and_draws_every_update():
    assert set(updates_per_turn(60, 5.0, update_cost=0.05)) == {1}
