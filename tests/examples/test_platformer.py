"""The platformer is played from its title screen to the flag, by keys alone."""

import math
import re

import numpy as np
import pytest

from glsim import *
from glsim import examples
from glsim.examples.platformer import FADE_SECONDS, MENU, SOLID, START, TILES, Platformer

SIZE = (512, 384)  # Two pixels to each of the sheet's.
GOLD = (255, 210, 60)


class Play(Headless):
    def __init__(self):
        super().__init__(Platformer(), SIZE)

    def tap(self, *keys):
        for key in keys:
            self.press(key)
            self.step()
            self.release(key)
            self.step()

    def count(self, color):
        return (self.pixels() == color).all(axis=2).sum()


def should_jump(hero):
    """Whether a wall, spikes or a pit lies just ahead."""
    x, y = math.floor(hero.position.x + 0.7), math.floor(hero.position.y)
    return TILES.get((x, y), ".") in SOLID + "^" or (x, 0) not in TILES


@pytest.fixture
def title(capsys):
    with Play() as run:
        yield run.step()
    assert capsys.readouterr() == ("", "")


@pytest.fixture
def play(title):
    title.tap(GLFW_KEY_ENTER)
    return title.step(5)


def test_it_is_played_from_a_typed_name_to_the_flag(title):
    run, game = title, title.game
    run.type_text("여우 Gx")
    run.step().tap(GLFW_KEY_BACKSPACE, GLFW_KEY_ENTER)
    assert (game.name, game.screen) == ("여우 G", "play")
    assert game.sounds.isPlaying("music")

    run.press(GLFW_KEY_RIGHT)
    while game.screen == "play" and run.frame < 900:
        if game.hero.on_ground:
            run.release(GLFW_KEY_SPACE)
            if should_jump(game.hero):
                run.press(GLFW_KEY_SPACE)
        run.step()
        assert not game.sounds.isPlaying("ouch")
    assert game.screen == "won"
    assert game.camera_x > 55
    assert int(game.score().split()[0]) >= 3
    assert (game.sounds.isPlaying("win"), game.sounds.isPlaying("music")) == (True, False)

    run.tap(GLFW_KEY_ENTER)
    assert (game.screen, game.score()) == ("play", "0 / 18")


def test_the_hero_is_animated_and_stops_at_a_wall(play):
    play.press(GLFW_KEY_RIGHT)
    play.step(120)
    assert tuple(play.game.hero.position) == pytest.approx((13.7, 2.45), abs=0.01)
    play.release(GLFW_KEY_RIGHT)
    play.press(GLFW_KEY_LEFT)
    play.game.hero.position.x = 0.0  # Here it runs on the spot.
    play.step(90)
    assert len({play.step(2).pixels()[280:320, :40].tobytes() for _ in range(13)}) == 6


def test_a_coin_fades_once_it_is_taken(play):
    coin = min(play.game.coins, key=lambda coin: coin.position.x)
    play.game.coins = [coin]
    assert play.step().count(GOLD) > 0
    play.game.hero.position = coin.position.copy()
    play.step()
    play.game.hero.position = START.copy()
    fading = play.step(10).pixels()[200:270, 160:192].astype(int)
    assert play.count(GOLD) == 0
    assert play.game.sounds.isPlaying("coin")
    gone = play.step(round(60 * FADE_SECONDS)).pixels()[200:270, 160:192]
    assert np.abs(fading - gone).max() > 50
    assert (play.step(20).pixels()[200:270, 160:192] == gone).all()


@pytest.mark.parametrize("place", [(20.5, 4.0), (38.5, 4.0)], ids=["pit", "spikes"])
def test_a_fall_sends_the_hero_back(play, place):
    play.game.hero.position = vec2(place)
    assert play.step(45).game.hero.position.x == START.x
    assert play.game.sounds.isPlaying("ouch")


def test_the_pause_menu_holds_the_game_and_takes_keys_and_the_mouse(play):
    game = play.game
    play.tap(GLFW_KEY_SPACE, GLFW_KEY_ESCAPE)
    held = play.pixels().copy()
    assert (play.step(30).pixels() == held).all()
    play.tap(GLFW_KEY_DOWN, GLFW_KEY_LEFT)
    play.scroll(-2)
    assert play.step().game.volume == 3
    play.tap(GLFW_KEY_UP, GLFW_KEY_ENTER)
    assert (game.screen, game.hero.on_ground) == ("play", False)

    play.tap(GLFW_KEY_ESCAPE)
    play.move_cursor((0.0, MENU["Quit"]))
    assert not play.step().ended
    play.press(GLFW_MOUSE_BUTTON_LEFT)
    assert play.step().ended


def test_it_uses_the_public_api_alone():
    source = examples.path_of("platformer").read_text(encoding="utf-8")
    assert re.findall(r"^(?:from|import) glsim.*", source, re.M) == ["from glsim import *"]
    assert not re.search(r"\._[a-z]", source)
