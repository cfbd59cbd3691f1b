import random

import pytest

from glsim import *
from glsim.examples import billiards
from glsim.examples.billiards import GRAVITY, INERTIA, MASS, RADIUS, SLIDING, Ball, Billiards


@pytest.fixture
def run(capsys):
    with Headless(Billiards(), (640, 480)) as run:
        run.game.reset()
        yield run
    assert capsys.readouterr() == ("", "")


def lay_out(run, *places):
    run.game.balls = [Ball(Colors.red, x, y) for x, y in places]
    run.game.white = run.game.balls[0]
    return run.game.balls


def energy(balls):
    def of(ball):
        spin_squared = (ball.roll.getMagnitude() / RADIUS) ** 2 + ball.side_spin**2
        return MASS * ball.vel.getMagnitude() ** 2 + INERTIA * spin_squared

    return sum(map(of, balls)) / 2


@pytest.mark.parametrize("height", [-0.3, 0.0, 0.4])
def test_a_ball_slides_until_it_rolls_at_five_sevenths_of_its_speed(height):
    ball, seconds = Ball(Colors.red, 0, 0), 0.0
    ball.strike(vec2(1.2, 1.6), height, 0.0)
    while ball.vel.getDistance(ball.roll) > 1e-9:
        ball.move(1e-3)
        seconds += 1e-3
    assert ball.vel.getMagnitude() == pytest.approx(2 * 5 / 7 * (1 + height))
    assert seconds == pytest.approx(2 * 2 / 7 * (1 - 2.5 * height) / (SLIDING * GRAVITY), abs=1e-3)


@pytest.mark.parametrize(("height", "direction"), [(0.5, 1), (-0.5, -1)])
def test_a_high_hit_follows_and_a_low_hit_comes_back(run, height, direction):
    white, _ = lay_out(run, (-1.0, 0.0), (-0.9, 0.0))
    white.strike(vec2(2.0, 0.0), height, 0.0)
    run.step(30)
    assert direction * white.vel.x > 0.4


def test_ideal_balls_part_at_a_right_angle(monkeypatch):
    monkeypatch.setattr(billiards, "BALL_RESTITUTION", 1.0)
    monkeypatch.setattr(billiards, "BALL_FRICTION", 0.0)
    a, b = Ball(Colors.red, 0, 0), Ball(Colors.red, 1.6 * RADIUS, 1.1 * RADIUS)
    a.vel = vec2(2, 0)
    assert billiards.collide(a, b) > 0
    assert a.vel.getDotProduct(b.vel) == pytest.approx(0)


def test_side_spin_turns_a_ball_at_the_cushion(run):
    (white,) = lay_out(run, (0.0, 0.4))
    white.strike(vec2(0.0, 2.0), 0.0, 0.5)
    run.step(12)
    assert white.vel.y < 0 and white.vel.x > 0.3  # A hit on the right sends it to the right.


def test_no_shot_gains_energy_or_leaves_the_table(run):
    rng = random.Random(1)
    for _ in range(4):
        spins = rng.uniform(-0.5, 0.5), rng.uniform(-0.5, 0.5)
        aim = (run.game.balls[1].pos - run.game.white.pos).getNormalized()
        run.game.white.strike(aim.getRotated(rng.uniform(-1, 1)) * 5, *spins)
        for _ in range(120):
            before = energy(run.game.balls)
            assert energy(run.step().game.balls) <= before + 1e-12
            assert all(abs(b.pos.x) < 1.2 and abs(b.pos.y) < 0.59 for b in run.game.balls)


def test_a_click_is_as_loud_as_the_hit(run, monkeypatch):
    volumes = []
    monkeypatch.setattr(
        run.game.sounds, "playSound", lambda _, overlap, volume: volumes.append(volume)
    )
    for speed in (1.0, 3.0):
        white, _ = lay_out(run, (0.0, 0.0), (2 * RADIUS + 1e-4, 0.0))
        white.strike(vec2(speed, 0.0), 0.0, 0.0)
        run.step(2)
    assert volumes == pytest.approx([0.975 / 5, 3 * 0.975 / 5], rel=0.01)


def test_the_cue_shoots_away_from_the_cursor(run):
    (white,) = lay_out(run, (0.0, 0.27))  # the middle of the window
    run.step().move_cursor((-0.2, 0.0))
    run.press(GLFW_MOUSE_BUTTON_LEFT)
    run.step(2).release(GLFW_MOUSE_BUTTON_LEFT)
    run.step()
    assert tuple(white.vel) == pytest.approx((0.21 * 5 / 0.6, 0.0), abs=0.02)
