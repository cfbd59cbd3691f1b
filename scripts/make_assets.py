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


def save_sound(samples: Wave, path: Path) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples * 32767).round().astype("<i2").tobytes())


def main(folder: Path) -> None:
    landscape().save(folder / "landscape.png", optimize=True)
    for pose, wing_tip_y in {"up": 60, "level": 330, "down": 700}.items():
        bird(wing_tip_y).save(folder / f"bird_{pose}.png", optimize=True)
    coin().save(folder / "coin.bmp")
    for sound in motor, cannon, crash:
        save_sound(sound(), folder / f"{sound.__name__}.wav")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ASSETS)
