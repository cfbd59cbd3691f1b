"""Makes the examples' pictures and sounds: python scripts/make_assets.py [FOLDER]"""

import sys
import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

ASSETS = Path(__file__).resolve().parents[1] / "glsim" / "examples" / "assets"
RATE = 22_050
OVERSAMPLING = 4  # Pillow draws hard edges: draw large, then shrink.
TILE = 16
INK = "#2b2340"

Wave = NDArray[np.float64]


def landscape() -> Image.Image:
    width, height = 1280, 720
    y, x = np.mgrid[0:height, 0:width] / height
    picture = (1 - y[..., None]) * (70, 150, 230) + y[..., None] * (215, 240, 255)

    def paint(color: tuple[int, int, int], depth_inside: NDArray[np.float64]) -> None:
        cover = np.clip(depth_inside * height + 0.5, 0, 1)[..., None]
        picture[:] += cover * (color - picture)

    for cloud_x, cloud_y in (0.42, 0.2), (1.33, 0.17), (0.95, 0.6):
        puffs = (-0.07, 0.05), (0.0, 0.08), (0.08, 0.055)
        inside = np.max([r - np.hypot(x - cloud_x - dx, y - cloud_y) for dx, r in puffs], axis=0)
        paint((245, 250, 255), np.minimum(inside, cloud_y + 0.015 - y))
    paint((150, 205, 175), y - 0.72 - 0.05 * np.sin(6 * x + 1))
    paint((110, 185, 120), y - 0.81 - 0.04 * np.sin(4.5 * x + 4))
    paint((75, 160, 95), y - 0.9 - 0.03 * np.sin(3.5 * x))
    return Image.fromarray(picture.round().astype(np.uint8))


def bird(wing_tip_y: int) -> Image.Image:
    picture = Image.new("RGBA", (960, 768))
    draw = ImageDraw.Draw(picture)
    draw.polygon([(250, 380), (30, 270), (80, 400), (40, 500), (260, 480)], "#b5302a")
    draw.ellipse((170, 250, 740, 610), "#e8483c")
    draw.chord((230, 330, 720, 610), 350, 160, "#ffd9b8")
    draw.polygon([(780, 280), (940, 340), (780, 390)], "#ffb020")
    draw.ellipse((530, 170, 820, 460), "#e8483c")
    draw.ellipse((665, 240, 765, 340), "white")
    draw.ellipse((705, 265, 755, 320), "#202030")
    wing = [(540, 390), (430, (390 + 2 * wing_tip_y) // 3), (230, wing_tip_y), (310, 400)]
    draw.polygon(wing, "#962420")
    draw.line([*wing, *wing[:2]], "#962420", 50, joint="curve")
    return picture.reduce(OVERSAMPLING)


def coin() -> Image.Image:
    """Hard-edged on magenta, as a picture with a colour key must be."""
    picture = Image.new("RGB", (96, 96), (255, 0, 255))
    draw = ImageDraw.Draw(picture)
    draw.ellipse((2, 2, 93, 93), "#ffd23c", "#c88a10", 6)
    draw.ellipse((18, 18, 77, 77), None, "#e8ae20", 4)
    draw.rounded_rectangle((42, 30, 53, 65), 4, "#c88a10")
    return picture.quantize(8)


def hero(stride: int, bob: int = 0, hand_y: int = 10) -> Image.Image:
    """A fox that faces right. The feet are `stride` pixels from under its middle."""
    picture = Image.new("RGBA", (TILE, TILE))
    draw = ImageDraw.Draw(picture)
    for x, color in (7 - stride, "#4a2c34"), (7 + stride, "#6b3d3a"):
        draw.rectangle((x, 13, x + 1, 15), color)
    fur, dark, cream = "#f2803c", "#c2552c", "#fff1d6"
    for box, color in [
        ((1, 10, 5, 11), dark),  # tail
        ((0, 8, 2, 10), fur),
        ((0, 7, 1, 8), cream),
        ((5, 8, 10, 12), fur),  # body
        ((9, 10, 10, 12), cream),
        ((4, 3, 12, 7), fur),  # head
        ((4, 1, 6, 2), dark),
        ((4, 0, 4, 0), dark),
        ((9, 1, 11, 2), fur),
        ((10, 0, 10, 0), fur),
        ((9, 6, 14, 7), cream),
        ((14, 6, 14, 6), INK),
        ((10, 4, 10, 5), INK),
        ((3, 8, 11, 8), "#2f7fd0"),  # scarf
        ((6, hand_y, 7, hand_y + 1), dark),
    ]:
        draw.rectangle((box[0], box[1] + bob, box[2], box[3] + bob), color)
    return picture


def earth(grassy: bool) -> Image.Image:
    picture = Image.new("RGBA", (TILE, TILE), "#8a5a44")
    draw = ImageDraw.Draw(picture)
    for x, y in (2, 9), (10, 12), (12, 6), (5, 2), (5, 14):
        draw.rectangle((x, y, x + 1, y), "#6e4538" if x % 5 else "#a8745a")
    for x in range(TILE if grassy else 0):
        depth = 3 + (x % 8 in (1, 2, 3)) + (x % 8 == 2) + (x % 8 == 6)
        draw.line((x, 0, x, depth + 1), "#6e4538")
        draw.line((x, 0, x, depth), "#4caf50")
        draw.line((x, 0, x, x % 4 > 0), "#9be05a")
    return picture


def bricks() -> Image.Image:
    picture = Image.new("RGBA", (TILE, TILE), "#5c5470")
    draw = ImageDraw.Draw(picture)
    for x, y in (0, 0), (8, 0), (-4, 8), (4, 8), (12, 8):
        draw.rectangle((x, y, x + 6, y + 6), "#9a93ad")
        draw.line((x, y, x + 6, y), "#cdc7da")
    return picture


def spikes() -> Image.Image:
    picture = Image.new("RGBA", (TILE, TILE))
    draw = ImageDraw.Draw(picture)
    for x in 0, 8:
        draw.polygon([(x, 15), (x + 3, 7), (x + 4, 7), (x + 7, 15)], "#5c5470")
        draw.polygon([(x + 1, 15), (x + 3, 8), (x + 3, 15)], "#eeeaf6")
    return picture


def bush() -> Image.Image:
    picture = Image.new("RGBA", (TILE, TILE))
    draw = ImageDraw.Draw(picture)
    for box in (0, 10, 7, 18), (8, 9, 15, 18), (3, 6, 12, 16):
        draw.ellipse(box, "#3d9a4f", "#2b7a48")
    draw.point([(6, 9), (10, 12), (3, 13), (13, 11)], "#ffd9e8")
    return picture


def flag(ripple: int) -> Image.Image:
    picture = Image.new("RGBA", (TILE, TILE))
    draw = ImageDraw.Draw(picture)
    for x in range(11):
        top = 1 + x // 3 + (x // 2 + ripple) // 2 % 2
        draw.line((4 + x, top, 4 + x, top + 7 - 2 * (x // 3)), "#e8483c")
    draw.line((3, 0, 3, 15), INK)
    return picture


def spinning_coin(half_width: int) -> Image.Image:
    picture = Image.new("RGBA", (TILE, TILE))
    draw = ImageDraw.Draw(picture)
    draw.ellipse((8 - half_width, 3, 7 + half_width, 12), "#ffd23c", "#c88a10")
    draw.line((7, 6, 7, 9), "#fff7c0")
    return picture


def sheet() -> Image.Image:
    """The platformer's pictures, in rows of 16-pixel cells."""
    rows = [
        [hero(3), hero(2, 1), hero(0, 1), hero(-2), hero(-3), hero(-1, 1)],
        [hero(2), hero(2, 1), hero(4, hand_y=9)],
        [earth(grassy=True), earth(grassy=False), bricks(), spikes(), bush()],
        [spinning_coin(half_width) for half_width in (5, 3, 1, 3)],
        [flag(ripple) for ripple in range(4)],
    ]
    picture = Image.new("RGBA", (TILE * max(map(len, rows)), TILE * len(rows)))
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            picture.paste(cell, (TILE * x, TILE * y))
    return picture


def hills() -> Image.Image:
    """A backdrop whose right edge meets its left."""
    y, x = np.mgrid[0:192, 0:384]
    turn = 2 * np.pi * x / 384
    band = (y + 2 * ((x + y) % 2)) // 16 / 9
    picture = (1 - band[..., None]) * (96, 170, 240) + band[..., None] * (214, 240, 250)
    for cloud_x, cloud_y in (50, 44), (170, 26), (255, 62), (335, 36):
        for dx, radius in (-14, 8), (0, 13), (15, 9):
            puff = (np.hypot(x - cloud_x - dx, y - cloud_y) < radius) & (y < cloud_y + 3)
            picture[puff] = (250, 253, 255)
    peaks = 62 + 30 * np.abs(np.sin(1.5 * turn + 1)) + 14 * np.abs(np.sin(3.5 * turn))
    picture[y > peaks] = (240, 247, 255)
    picture[(y > peaks) & (y > 84 + 2 * np.sin(40 * turn))] = (158, 190, 226)
    picture[y > 120 + 8 * np.sin(3 * turn) + 4 * np.sin(7 * turn)] = (140, 200, 190)
    picture[y > 142 + 7 * np.sin(4 * turn + 2)] = (108, 180, 150)
    return Image.fromarray(picture.clip(0, 255).round().astype(np.uint8))


def times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def rumble(seconds: float, smoothing: int) -> Wave:
    """Noise; the more it is smoothed, the deeper."""
    noise = np.random.RandomState(0).uniform(-1, 1, len(times(seconds)))
    return np.convolve(noise, np.ones(smoothing) / np.sqrt(smoothing), "same")


def motor() -> Wave:
    t = times(0.5)  # Every frequency fits a whole number of times, so the loop has no click.
    hum = np.sum([np.sin(2 * np.pi * 56 * n * t) / n for n in range(1, 12)], axis=0)
    return np.asarray(0.12 * hum * (1 + 0.5 * np.sin(2 * np.pi * 14 * t)))


def cannon() -> Wave:
    t = times(0.5)
    thump = np.sin(2 * np.pi * 18 * (1 - np.exp(-9 * t)))
    return np.asarray((0.3 * thump + 0.15 * rumble(0.5, 12)) * np.exp(-7 * t) * (1 - t / 0.5))


def crash() -> Wave:
    t = times(0.6)
    crackle = 1 + 0.5 * np.sin(2 * np.pi * 23 * t)
    return 0.16 * rumble(0.6, 3) * crackle * np.exp(-5 * t) * (1 - t / 0.6)


def note(semitones: float, seconds: float, slide: float = 0.0) -> Wave:
    """A soft square wave, `semitones` above middle C, that rises by `slide` more as it fades."""
    t = times(seconds)
    phase = 2 * np.pi * np.cumsum(261.63 * 2 ** ((semitones + slide * t / seconds) / 12)) / RATE
    square = np.sum([np.sin(n * phase) / n for n in (1, 3, 5)], axis=0)
    return np.asarray(square * np.minimum(200 * t, 1) * (1 - t / seconds))


def theme() -> Wave:
    """Four bars that end in silence, so that they loop."""
    tune = [12, 7, 4, 7, 12, 14, 16, 14, 12, 9, 4, 9, 12, 16, 14, 12]
    tune += [9, 5, 9, 12, 17, 16, 14, 12, 11, 7, 11, 14, 19, 17, 14, 11]
    bass = [root + step for root in (-12, -15, -19, -17) for step in (0, 7, 12, 7)]
    high = np.concatenate([note(pitch, 0.22) for pitch in tune])
    return 0.16 * high + 0.2 * np.concatenate([note(pitch, 0.44) for pitch in bass])


def jump() -> Wave:
    return 0.25 * note(2, 0.18, slide=14)


def chime() -> Wave:
    return 0.25 * np.concatenate([note(23, 0.07), note(28, 0.3)])


def fanfare() -> Wave:
    return 0.3 * np.concatenate([*(note(pitch, 0.12) for pitch in (7, 12, 16, 19)), note(24, 0.7)])


def save_sound(samples: Wave, path: Path) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples * 32767).round().astype("<i2").tobytes())


def main(folder: Path) -> None:
    landscape().save(folder / "landscape.png", optimize=True)
    for pose, wing_tip_y in {"up": 60, "level": 330, "down": 700}.items():
        bird(wing_tip_y).save(folder / f"bird_{pose}.png", optimize=True)
    coin().save(folder / "coin.bmp")
    for picture in sheet, hills:
        picture().save(folder / f"{picture.__name__}.png", optimize=True)
    for sound in motor, cannon, crash, theme, jump, chime, fanfare:
        save_sound(sound(), folder / f"{sound.__name__}.wav")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ASSETS)
