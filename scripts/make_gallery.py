"""Makes docs/gallery.md and its thumbnails: python scripts/make_gallery.py"""

import html
import math
from collections.abc import Callable
from pathlib import Path

from PIL import Image

import glsim
from glsim import Headless, examples
from glsim.random_numbers import seed_run

DOCS = Path(__file__).resolve().parents[1] / "docs"
THUMBNAIL_SIZE = (320, 240)
COLUMNS = 3

INTRODUCTION = """\
# Gallery

Each example is one short file. Click a picture to read its code. While an example runs, press F1
to see its keys.

```sh
glsim examples                     # list them
glsim run tank                     # play one
glsim new my_tank.py --from tank   # make your own copy to edit
```
"""


def hold(run: Headless, key: int, frames: int) -> None:
    run.press(key)
    run.step(frames)
    run.release(key)


def fire(run: Headless) -> None:
    for _ in range(6):
        hold(run, glsim.GLFW_KEY_SPACE, 1)
        run.step(14)


def paint(run: Headless) -> None:
    run.press(glsim.GLFW_MOUSE_BUTTON_LEFT)
    for step in range(100):
        if step % 25 == 24:
            run.press(glsim.GLFW_MOUSE_BUTTON_RIGHT)
            run.release(glsim.GLFW_MOUSE_BUTTON_RIGHT)
        run.move_cursor((step / 50 - 1.05, 0.5 * math.sin(step / 7) - 0.1))
        run.step()


def move_piece(run: Headless) -> None:
    for key in glsim.GLFW_KEY_UP, glsim.GLFW_KEY_SPACE, glsim.GLFW_KEY_RIGHT:
        hold(run, key, 1)
        run.step()


def leap(run: Headless) -> None:
    hold(run, glsim.GLFW_KEY_ENTER, 5)
    run.press(glsim.GLFW_KEY_RIGHT)
    run.step(14)
    hold(run, glsim.GLFW_KEY_SPACE, 17)


def drop_fruit(run: Headless) -> None:
    run.press(glsim.GLFW_MOUSE_BUTTON_LEFT)
    for step in range(60):
        run.move_cursor((0.5 * math.sin(2.4 * step), 0.0))
        run.step(20)
    run.release(glsim.GLFW_MOUSE_BUTTON_LEFT)
    run.step(60)


def aim_the_cue(run: Headless) -> None:
    run.step(200).move_cursor((-0.3, -0.6))
    hold(run, glsim.GLFW_MOUSE_BUTTON_LEFT, 1)


# How to reach a telling moment. Any other example just runs for two seconds.
POSES: dict[str, Callable[[Headless], object]] = {
    "walking_figure": lambda run: run.step(84),
    "mouse": paint,
    "tank": fire,
    "commands": move_piece,
    "tank_with_sound": fire,
    "bouncing_ball": lambda run: run.step(370),
    "two_balls": lambda run: run.step(21),
    "springs": lambda run: run.step(330),
    "cloth": lambda run: hold(run, glsim.GLFW_KEY_SPACE, 200),
    "galton_board": lambda run: run.step(1400),
    "merge": drop_fruit,
    "platformer": leap,
    "integrators": lambda run: run.step(590),
    "planets": lambda run: run.step(380),
    "double_slit": lambda run: run.step(260),
    "billiards": aim_the_cue,
}


def picture_of(name: str) -> Image.Image:
    seed_run(3)
    with Headless(examples.path_of(name)) as run:
        POSES.get(name, lambda run: run.step(120))(run)
        return Image.fromarray(run.pixels())


def table_of(names: list[str]) -> str:
    cells = [
        f"[![{name}](gallery/{name}.png)](../glsim/examples/{name}.py)<br>`{name}`<br>"
        + html.escape(examples.lesson_of(name), quote=False).replace("|", "\\|")
        for name in names
    ]
    cells += [""] * (-len(cells) % COLUMNS)
    rows = [[""] * COLUMNS, ["---"] * COLUMNS]
    rows += [cells[start : start + COLUMNS] for start in range(0, len(cells), COLUMNS)]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def page() -> str:
    chapters = examples.by_chapter().items()
    tables = "".join(f"\n## {title}\n\n{table_of(names)}" for title, names in chapters)
    return f"{INTRODUCTION}{tables}\n`python scripts/make_gallery.py` makes this page.\n"


def main() -> None:
    (DOCS / "gallery").mkdir(exist_ok=True)
    for name in examples.names():
        picture = picture_of(name)
        picture.thumbnail(THUMBNAIL_SIZE, Image.Resampling.BOX)
        picture.save(DOCS / "gallery" / f"{name}.png", optimize=True)
    (DOCS / "gallery.md").write_text(page(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
