"""A whole game: a title screen, a scrolling tile map, a sprite sheet, music and a pause menu.

Left, Right: run, or set the volume in the menu
Space: jump, and hold it to jump higher
Esc: pause
Up, Down, Enter, or the mouse: choose in the menu
"""

import math
from dataclasses import dataclass

from glsim import *

# G grass, # earth, B bricks, ^ spikes, * a bush, o a coin, F the flag. One tile is one unit.
LEVEL = """
................................................................
................................................................
................................................................
................................................................
.......................................ooo......................
.......................................BBB.....o.o..............
.........ooo........oo............o...........o...o..........F..
.........BBB.............o.o.....BBB....................o..GGGGG
.....oo.........*.......*.......................^......GGGG#####
.*............GGGGG...GGGGGG...*......^^...*..GGGGGGG..#########
GGGGGGGGGGGGGG#####...######GGGGGGGGGGGGGGGGGG#######..#########
###################...###############################..#########
"""
ROWS = LEVEL.split()[::-1]  # Bottom row first, as y points up.
TILES = {(x, y): kind for y, row in enumerate(ROWS) for x, kind in enumerate(row) if kind != "."}
SOLID = "G#B"
FLAG_X = next(x for (x, y), kind in TILES.items() if kind == "F")
VIEW_HEIGHT = len(ROWS)

START = vec2(2.5, 2.5)
HALF_WIDTH, HALF_HEIGHT = 0.3, 0.45  # of the hero
RUN_SPEED, JUMP_SPEED, GRAVITY = 7.0, 18.5, 50.0
FADE_SECONDS = 0.5
LONGEST_NAME = 12
MENU = {"Resume": 0.15, "Music": -0.03, "Restart": -0.21, "Quit": -0.39}  # and the height of each
INK, SHADE = RGB(43, 35, 64), RGB(43, 35, 64, 170)


class Hero:
    """The player's character, which solid tiles stop."""

    def __init__(self) -> None:
        self.position = START.copy()
        self.velocity = vec2()
        self.facing = 1
        self.on_ground = False

    def is_in_a_wall(self) -> bool:
        x, y = self.position
        corners = [(x + i * HALF_WIDTH, y + j * HALF_HEIGHT) for i in (-1, 1) for j in (-1, 1)]
        return any(TILES.get((math.floor(x), math.floor(y)), ".") in SOLID for x, y in corners)

    def move(self, dt: float) -> None:
        """Move along one axis at a time. On entering a solid tile, go back to its side."""
        self.on_ground = False
        for axis, half_size in enumerate((HALF_WIDTH, HALF_HEIGHT)):
            self.position[axis] += self.velocity[axis] * dt
            if self.is_in_a_wall():
                reach = math.copysign(half_size + 0.001, self.velocity[axis])
                self.position[axis] = round(self.position[axis] + reach) - reach
                self.on_ground = axis == 1 and self.velocity.y < 0
                self.velocity[axis] = 0.0
        self.position.x = min(max(self.position.x, 0.5), len(ROWS[0]) - 0.5)


@dataclass
class Coin:
    """A coin, and the time at which it was taken."""

    position: vec2
    taken_at: float | None = None


def write(text: str, y: float, size: float, color: RGB = Colors.white) -> None:
    for shift, shade in (0.06 * size, INK), (0.0, color):  # A shadow, then the text.
        with transformation():
            translate(shift, y - shift)
            drawText(shade, text, size)


class Platformer(Game2D):
    """The level and its screens: title, play, pause and end."""

    viewer_keys = False  # Esc is ours, and pauses.

    def __init__(self) -> None:
        super().__init__("Fox Run")
        self.hills = ImageObject("assets/hills.png", smooth=False)
        sheet = ImageObject("assets/sheet.png", smooth=False)

        def cells(row: int, count: int) -> list[ImageObject]:
            return [sheet.region(16 * column, 16 * row, 16, 16) for column in range(count)]

        self.running_poses = cells(0, 6)
        *self.standing_poses, self.jumping_pose = cells(1, 3)
        self.tile_pictures = dict(zip("G#B^*", cells(2, 5), strict=True))
        self.coin_poses = cells(3, 4)
        self.flag_poses = cells(4, 4)

        self.sounds = SoundEngine()
        self.sounds.createSound("assets/theme.wav", "music", use_loop=True)
        self.sounds.createSound("assets/jump.wav", "jump")
        self.sounds.createSound("assets/chime.wav", "coin")
        self.sounds.createSound("assets/crash.wav", "ouch")
        self.sounds.createSound("assets/fanfare.wav", "win")

        self.name = ""
        self.volume = 6  # of 10
        self.choice = 0
        self.last_cursor = vec2()
        self.restart()
        self.screen = "title"

    def restart(self) -> None:
        self.screen = "play"
        self.time = 0.0
        self.hero = Hero()
        self.camera_x = 0.0
        self.coins = [Coin(vec2(x + 0.5, y + 0.5)) for (x, y), c in TILES.items() if c == "o"]

    def update(self) -> None:
        self.sounds.setVolume("music", self.volume / 10)
        if self.screen != "won":
            self.sounds.playSound("music")  # Does nothing while it is already playing.
        if self.screen == "play":
            self.play()
            self.draw_world()
            self.draw_score()
            return
        self.draw_world()
        drawFilledBox(SHADE, 2 * self.width / self.height, 2)
        if self.screen == "title":
            self.title_screen()
        elif self.screen == "pause":
            self.pause_menu()
        else:
            self.end_screen()

    # Playing

    def play(self) -> None:
        hero, dt = self.hero, self.getTimeStep()
        self.time += dt
        direction = self.isKeyPressed(GLFW_KEY_RIGHT) - self.isKeyPressed(GLFW_KEY_LEFT)
        hero.facing = direction or hero.facing
        hero.velocity.x = direction * RUN_SPEED
        if hero.on_ground and self.isKeyJustPressed(GLFW_KEY_SPACE):
            hero.velocity.y = JUMP_SPEED
            self.sounds.playSound("jump", overlap=True)
        cut_short = hero.velocity.y > 0 and not self.isKeyPressed(GLFW_KEY_SPACE)
        hero.velocity.y -= (2.5 if cut_short else 1.0) * GRAVITY * dt
        hero.velocity.y = max(hero.velocity.y, -JUMP_SPEED)  # Too slow to pass through a tile.
        hero.move(dt)

        for coin in self.coins:
            if coin.taken_at is None and (coin.position - hero.position).getMagnitude() < 0.8:
                coin.taken_at = self.time
                self.sounds.playSound("coin", overlap=True)
        on_spikes = TILES.get((int(hero.position.x), math.floor(hero.position.y))) == "^"
        if on_spikes or hero.position.y < -2:
            self.sounds.playSound("ouch")
            self.hero = Hero()
        elif hero.position.x > FLAG_X:
            self.sounds.stopSound("music")
            self.sounds.playSound("win")
            self.screen = "won"
        elif self.isKeyJustPressed(GLFW_KEY_ESCAPE):
            self.screen, self.choice, self.last_cursor = "pause", 0, self.getCursorPos()
        self.camera_x += 6 * dt * (self.hero.position.x + hero.facing - self.camera_x)

    def score(self) -> str:
        return f"{sum(coin.taken_at is not None for coin in self.coins)} / {len(self.coins)}"

    def pose(self, poses: list[ImageObject], per_second: float) -> ImageObject:
        return poses[int(self.time * per_second) % len(poses)]

    def draw_world(self) -> None:
        half_view = VIEW_HEIGHT / 2 * self.width / self.height
        camera_x = max(min(self.camera_x, len(ROWS[0]) - half_view), half_view)
        # The hills are far away, so they move slowly.
        setView((0.3 * camera_x / VIEW_HEIGHT, 0), 1)
        for copy in range(-1, 3):
            with transformation():
                translate(self.hills.ratio * copy, 0)
                self.hills.draw()

        def put(picture: ImageObject, at: vec2, facing: int = 1, alpha: float = 1.0) -> None:
            with transformation():
                translate(at)
                scale(facing, 1)
                picture.draw(RGB(1.0, 1.0, 1.0, alpha))

        setView((camera_x, VIEW_HEIGHT / 2), VIEW_HEIGHT)  # The camera: one unit is a tile.
        for (x, y), kind in TILES.items():
            if kind != "o" and abs(x - camera_x) < half_view + 1:
                picture = self.pose(self.flag_poses, 8) if kind == "F" else self.tile_pictures[kind]
                put(picture, vec2(x + 0.5, y + 0.5))
        for coin in self.coins:  # A coin that is taken rises as it fades.
            gone = 0.0 if coin.taken_at is None else (self.time - coin.taken_at) / FADE_SECONDS
            if gone < 1.0:
                put(self.pose(self.coin_poses, 7), coin.position + vec2(0, gone), alpha=1.0 - gone)

        hero = self.hero
        if hero.velocity.y != 0:
            picture = self.jumping_pose
        elif hero.velocity.x != 0:
            picture = self.pose(self.running_poses, 14)
        else:
            picture = self.pose(self.standing_poses, 2)
        put(picture, hero.position + vec2(0, 0.5 - HALF_HEIGHT), hero.facing)
        setView()  # The score and the menus do not scroll.

    def draw_score(self) -> None:
        text = f"{self.name}     Coins {self.score()}"
        width, height = getTextSize(text, 0.07)
        with transformation():
            translate(0, 0.9)
            drawFilledBox(SHADE, width + 0.12, height + 0.07)
            drawText(Colors.white, text, 0.07)

    # The screens that lie over the game

    def title_screen(self) -> None:
        self.name = (self.name + self.getTypedText())[:LONGEST_NAME]
        if self.isKeyJustPressed(GLFW_KEY_BACKSPACE):
            self.name = self.name[:-1]
        if self.isKeyJustPressed(GLFW_KEY_ENTER):
            self.name = self.name.strip() or "Fox"
            self.restart()
        if self.isKeyJustPressed(GLFW_KEY_ESCAPE):
            self.quit()

        self.time += self.getTimeStep()
        write("Fox Run", 0.5, 0.36, Colors.orange)
        write("Type your name, then press Enter", 0.14, 0.08)
        write("Arrows run, Space jumps, Esc pauses", -0.36, 0.07)
        translate(0, -0.08)
        width = getTextSize(self.name, 0.11).x
        drawFilledBox(Colors.floralwhite, max(1.2, width + 0.1), 0.19)
        drawText(INK, self.name, 0.11)
        if self.time % 1.0 < 0.6:  # The caret blinks.
            translate(width / 2 + 0.01, 0)
            drawFilledBox(INK, 0.008, 0.12)

    def pause_menu(self) -> None:
        step = self.isKeyJustPressed(GLFW_KEY_DOWN) - self.isKeyJustPressed(GLFW_KEY_UP)
        self.choice = (self.choice + step) % len(MENU)
        chosen = self.isKeyJustPressed(GLFW_KEY_ENTER)
        cursor, clicked = self.getCursorPos(), self.isMouseButtonJustPressed(GLFW_MOUSE_BUTTON_LEFT)
        for index, y in enumerate(MENU.values()):
            pointed_at = abs(cursor.x) < 0.45 and abs(cursor.y - y) < 0.09
            if pointed_at and (clicked or cursor != self.last_cursor):
                self.choice, chosen = index, chosen or clicked
        self.last_cursor = cursor

        item = list(MENU)[self.choice]
        if item == "Music":
            louder = self.isKeyJustPressed(GLFW_KEY_RIGHT) - self.isKeyJustPressed(GLFW_KEY_LEFT)
            self.volume = min(max(self.volume + louder + round(self.getMouseWheel()), 0), 10)
        if self.isKeyJustPressed(GLFW_KEY_ESCAPE) or (chosen and item == "Resume"):
            self.screen = "play"
        elif chosen and item == "Restart":
            self.restart()
        elif chosen and item == "Quit":
            self.quit()

        write("Paused", 0.48, 0.22)
        for name, y in MENU.items():
            text = f"Music  < {self.volume} >" if name == "Music" else name
            write(text, y, 0.11, Colors.orange if name == item else Colors.white)

    def end_screen(self) -> None:
        write(f"Well done, {self.name}!", 0.25, 0.15, Colors.orange)
        write(f"{self.score()} coins in {self.time:.1f} seconds", 0.0, 0.1)
        write("Enter plays again, Esc quits", -0.25, 0.07)
        if self.isKeyJustPressed(GLFW_KEY_ENTER):
            self.restart()
        if self.isKeyJustPressed(GLFW_KEY_ESCAPE):
            self.quit()


if __name__ == "__main__":
    Platformer().run()
