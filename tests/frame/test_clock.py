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


def test_a_slow_program_slows_down_and_draws_every_update():
    assert set(updates_per_turn(60, 5.0, update_cost=0.05)) == {1}
