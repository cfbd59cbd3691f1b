"""What a list, a dict and an index cannot do: stable iterators, heaps, and keys in order."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Iterable
from collections.abc import Iterator as Items
from dataclasses import dataclass
from functools import total_ordering
from typing import Any, SupportsIndex


@dataclass
class _Edit:
    """The next change to a List, which is filled in when it happens."""

    start: int = 0
    removed: int = 0
    added: int = 0
    orders: tuple[list[Any], list[Any]] | None = None  # before and after, if items were rearranged
    following: _Edit | None = None


class List(list[Any]):
    """std::list: an `Iterator` into it stays with its item while others come and go."""

    def __init__(self, items: Iterable[Any] = ()) -> None:
        super().__init__(items)
        self._edit = _Edit()

    def _note(self, start: int, removed: int, added: int, before: list[Any] | None = None) -> None:
        edit, self._edit = self._edit, _Edit()
        edit.start, edit.removed, edit.added, edit.following = start, removed, added, self._edit
        edit.orders = (before, list(self)) if before else None

    def __setitem__(self, where: Any, value: Any) -> None:
        if not isinstance(where, slice):
            return super().__setitem__(where, value)
        items, (start, stop, _) = list(value), where.indices(len(self))
        removed = max(stop - start, 0)
        before = list(self) if removed and items else None
        super().__setitem__(where, items)
        self._note(start, removed, len(items), before)

    def __delitem__(self, where: SupportsIndex | slice) -> None:
        if not isinstance(where, slice):
            start = range(len(self))[where]
            where = slice(start, start + 1)
        self[where] = []

    def insert(self, index: SupportsIndex, item: Any) -> None:
        self[index:index] = [item]

    def append(self, item: Any) -> None:
        self.insert(len(self), item)

    def extend(self, items: Iterable[Any]) -> None:
        self[len(self) :] = items

    def pop(self, index: SupportsIndex = -1) -> Any:
        item = self[index]
        del self[index]
        return item

    def clear(self) -> None:
        del self[:]

    def reverse(self) -> None:
        super().reverse()
        self._note(-1, 0, len(self))

    def sort(self, **options: Any) -> None:
        self[:] = sorted(self, **options)

    def copy(self) -> List:
        return List(self)


@total_ordering
class Iterator:
    """A position that carries its container: `Iterator(items, 0)`. It serves as an index too,
    and as a pointer into an array: `pointer[0]` is the item there."""

    def __init__(self, container: Any, position: Any) -> None:
        if isinstance(container, Iterator):  # a pointer, moved further
            container, position = container.container, container.position + position
        self.container: Any = container
        self._position = position.position if isinstance(position, Iterator) else position
        self._edit: _Edit | None = container._edit if isinstance(container, List) else None
        self._is_erased = False

    @property
    def position(self) -> Any:
        """The index; in a map or a set the key, which is None at the end."""
        while self._edit and self._edit.following:
            self._follow(self._edit)
            self._edit = self._edit.following
        return self._position

    def _follow(self, edit: _Edit) -> None:
        at = self._position
        if edit.start < 0:  # reversed
            self._position = edit.added - 1 - at if at < edit.added else at
        elif at >= edit.start + edit.removed:
            self._position += edit.added - edit.removed
        elif at >= edit.start:
            self._position, self._is_erased = edit.start, True
            if edit.orders:  # Equal numbers are one object, and keep their order.
                old, new = (
                    [i for i, x in enumerate(o) if x is edit.orders[0][at]] for o in edit.orders
                )
                if old.index(at) < len(new):
                    self._position, self._is_erased = new[old.index(at)], False

    def __index__(self) -> int:
        return operator.index(self.position)

    def _shifted(self, where: Any) -> Any:
        if isinstance(where, slice):
            return slice(self.position + (where.start or 0), self.position + where.stop)
        return self.position + where

    def __getitem__(self, where: Any) -> Any:
        return self.container[self._shifted(where)]

    def __setitem__(self, where: Any, value: Any) -> None:
        self.container[self._shifted(where)] = value

    def __add__(self, steps: int) -> Iterator:
        # One that was erased stands just before the item that followed it.
        return Iterator(self.container, self.position + steps - (self._is_erased and steps > 0))

    def __sub__(self, steps: int) -> Iterator:
        return self + -steps

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Iterator):
            is_elsewhere = (
                isinstance(self.container, list) and self.container is not other.container
            )
            return not is_elsewhere and bool(self.position == other.position)
        return bool(self.position == other)

    def __lt__(self, other: SupportsIndex) -> bool:
        return int(self) < int(other)


class PriorityQueue(list[Any]):
    """std::priority_queue, whose top is `queue[0]`. Equal items leave in the order they do in C++.

    `precedes(a, b)` says that `a` leaves later; `items` must be a heap already.
    """

    def __init__(
        self, precedes: Callable[[Any, Any], Any] = operator.lt, items: Iterable[Any] = ()
    ) -> None:
        super().__init__(items)
        self.precedes = precedes

    def push(self, item: Any) -> None:
        self.append(item)
        self._raise(len(self) - 1, item)

    def pop_top(self) -> None:
        last, hole = self.pop(), 0
        while (child := 2 * hole + 1) < len(self):
            if child + 1 < len(self) and not self.precedes(self[child + 1], self[child]):
                child += 1
            self[hole], hole = self[child], child
        if self:
            self._raise(hole, last)

    def _raise(self, hole: int, item: Any) -> None:
        while hole and self.precedes(self[parent := (hole - 1) // 2], item):
            self[hole], hole = self[parent], parent
        self[hole] = item

    def copy(self) -> PriorityQueue:
        return PriorityQueue(self.precedes, self)


def next_key(keys: Collection[Any], key: Any = None, reverse: bool = False) -> Any:
    """The key that follows `key` in a map or a set, or with None the first. None after the last."""
    if key is not None:
        keys = [other for other in keys if (other < key if reverse else key < other)]
    return (max if reverse else min)(keys, default=None)


def each_key(keys: Collection[Any], reverse: bool = False) -> Items[Any]:
    """The keys in order, for a loop that adds or erases some as it goes."""
    key = None
    while (key := next_key(keys, key, reverse)) is not None:
        yield key
