"""Keeping glyphs and pictures on the GPU, packed so that many share a draw call."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

import moderngl
import numpy as np
from numpy.typing import NDArray

_PAGE_SIDE = 2048
_LARGEST_SHARED = 640
# Pages that the present frame does not use are dropped beyond this.
_BUDGET_BYTES = 64 << 20

Pixels = NDArray[np.uint8]


@dataclass(eq=False)
class _Page:
    """One texture, filled in shelves."""

    texture: moderngl.Texture
    keys: list[Hashable] = field(default_factory=list)
    last_used: int = 0
    # For each height of shelf, the free corner of the one being filled.
    shelves: dict[int, tuple[int, int]] = field(default_factory=dict)
    shelved_height: int = 0

    def allocate(self, width: int, height: int) -> tuple[int, int] | None:
        shelf = -(-height // 16) * 16
        x, y = self.shelves.get(shelf, (_PAGE_SIDE, 0))
        if x + width > _PAGE_SIDE:
            if self.shelved_height + shelf > _PAGE_SIDE:
                return None
            x, y = 0, self.shelved_height
            self.shelved_height += shelf
        self.shelves[shelf] = (x + width, y)
        return x, y


@dataclass(frozen=True, slots=True)
class Place:
    """Where a picture lies."""

    page: _Page
    rectangle: tuple[float, float, float, float]  # in texels: its centre, then its half size


class Atlas:
    """The textures. Those that no recent frame used are dropped."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._places: dict[Hashable, Place] = {}
        self._pages: dict[int, _Page] = {}
        self._open_page: _Page | None = None
        self._frame = 0

    def place(self, key: Hashable, make: Callable[[], Pixels]) -> Place:
        """Return where the picture called `key` lies, making it first if need be."""
        place = self._places.get(key)
        if place is None:
            place = self._places[key] = self._store(make())
            place.page.keys.append(key)
        place.page.last_used = self._frame
        return place

    def texture(self, name: int) -> moderngl.Texture:
        return self._pages[name].texture

    @property
    def nbytes(self) -> int:
        return sum(4 * page.texture.width * page.texture.height for page in self._pages.values())

    def end_frame(self) -> None:
        for page in sorted(self._pages.values(), key=lambda page: page.last_used):
            if page.last_used == self._frame or self.nbytes <= _BUDGET_BYTES:
                break
            self._drop(page)
        self._frame += 1

    def release(self) -> None:
        for page in list(self._pages.values()):
            self._drop(page)

    def _drop(self, page: _Page) -> None:
        for key in page.keys:
            del self._places[key]
        del self._pages[page.texture.glo]
        page.texture.release()
        if page is self._open_page:
            self._open_page = None

    def _new_page(self, width: int, height: int) -> _Page:
        texture = self._context.texture((width, height), 4)
        texture.repeat_x = texture.repeat_y = False
        page = self._pages[texture.glo] = _Page(texture)
        return page

    def _store(self, pixels: Pixels) -> Place:
        height, width = pixels.shape[:2]
        if max(width, height) > _LARGEST_SHARED:
            page = self._new_page(width, height)
            page.texture.write(pixels.tobytes())
            return Place(page, (width / 2, height / 2, width / 2, height / 2))
        # A repeated border keeps the neighbours out of the filter.
        bordered = np.pad(pixels, ((1, 1), (1, 1), (0, 0)), mode="edge")
        while not (corner := self._open_page and self._open_page.allocate(width + 2, height + 2)):
            self._open_page = self._new_page(_PAGE_SIDE, _PAGE_SIDE)
        assert self._open_page
        x, y = corner
        self._open_page.texture.write(bordered.tobytes(), viewport=(x, y, width + 2, height + 2))
        centre = x + 1 + width / 2, y + 1 + height / 2
        return Place(self._open_page, (*centre, width / 2, height / 2))
