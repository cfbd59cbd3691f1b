"""The past frames that rewinding shows."""

from collections import Counter, deque

from glsim.frame.simulation import Frame

MOST_FRAMES = 2 * 60 * 60  # Two minutes, so that a light program's memory soon stops growing.

_FRAME_OVERHEAD = 600  # bytes of Python objects
_ASSET_OVERHEAD = 200


class Timeline:
    """Holds the latest frames, as many as fit in its time and memory."""

    def __init__(self, megabytes: float) -> None:
        self.nbytes = 0
        self._cap = megabytes * 1_000_000
        self._frames: deque[Frame] = deque()
        self._asset_uses: Counter[int] = Counter()  # A picture counts once, however often drawn.

    def __len__(self) -> int:
        return len(self._frames)

    @property
    def first(self) -> int:
        return self._frames[0].number

    @property
    def last(self) -> int:
        return self._frames[-1].number if self._frames else 0

    def at(self, number: int) -> Frame:
        """Return that frame, or the nearest that is held."""
        return self._frames[min(max(number, self.first), self.last) - self.first]

    def add(self, frame: Frame) -> None:
        self._frames.append(frame)
        self._count(frame, 1)
        while len(self._frames) > MOST_FRAMES or (self.nbytes > self._cap and len(self) > 1):
            self._count(self._frames.popleft(), -1)

    def _count(self, frame: Frame, sign: int) -> None:
        drawing = frame.drawing
        size = _FRAME_OVERHEAD + len(drawing.records) + len(drawing.outlines)
        for asset in drawing.assets:
            size += _ASSET_OVERHEAD
            if id(asset) not in self._asset_uses:
                size += asset.nbytes
            self._asset_uses[id(asset)] += sign
            if not self._asset_uses[id(asset)]:
                del self._asset_uses[id(asset)]
                size += asset.nbytes
        self.nbytes += sign * size
