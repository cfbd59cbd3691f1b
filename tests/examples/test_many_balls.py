import pytest

from glsim import *
from glsim.examples.many_balls import Example
from glsim.random_numbers import seed_run


def start(count):
    seed_run(1)
    game = Example(count)
    return game, Headless(game, (64, 48))


def tap(play, key):
    play.press(key)
    play.release(key)
    play.step(2)


def energy(game):
    return sum(ball.mass * ball.vel.getDotProduct(ball.vel) for ball in game.balls)


def test_the_gas_keeps_its_energy_and_stays_in_the_box():
    game, play = start(100)
    before = energy(game)
    play.step(300)
    assert energy(game) == pytest.approx(before)
    assert max(abs(part) for ball in game.balls for part in ball.pos) < 1.0
    speeds = [ball.vel.getMagnitude() for ball in game.balls]  # They all started alike.
    assert max(speeds) > 3 * min(speeds)


def test_with_gravity_the_balls_pile_up_and_do_not_sink_into_each_other():
    game, play = start(100)
    tap(play, GLFW_KEY_SPACE)
    play.step(200)
    assert max(ball.pos.y for ball in game.balls) < 0.0
    for a, b in touchingPairs(game.balls):
        assert a.pos.getDistance(b.pos) > 0.8 * (a.radius + b.radius)


def test_a_ball_follows_the_mouse_until_it_is_let_go():
    game, play = start(30)
    ball = game.balls[8]
    play.move_cursor(ball.pos)
    play.press(GLFW_MOUSE_BUTTON_LEFT)
    play.step().move_cursor((0.5, 0.6))
    play.step(60)
    assert ball.pos.getDistance((0.5, 0.6)) < 0.1
    play.release(GLFW_MOUSE_BUTTON_LEFT)
    play.step(2)
    assert game.held is None


def test_the_keys_change_the_number_of_balls():
    game, play = start(30)
    for key, count in ((GLFW_KEY_UP, 60), (GLFW_KEY_R, 60), (GLFW_KEY_DOWN, 30)):
        before = game.balls
        tap(play, key)
        assert (len(game.balls), game.balls is before) == (count, False)
