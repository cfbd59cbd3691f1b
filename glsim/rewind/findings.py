"""What the inspector's panel says of one shape, of the game, or of a function that stopped."""

import linecache
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from types import FrameType

from glsim.rewind.tracing import GLOBALS, MEMBERS, VARIABLES, Call, Trace, variables_of
from glsim.rewind.values import MOST_ITEMS, Heap, Label, Rows, Value

Address = tuple[Label, ...]  # a section, then the names and indices that lead to a value


@dataclass(frozen=True, slots=True)
class Line:
    """One line of the panel: a section's heading, or a value."""

    label: str
    value: Value | None = None
    address: Address = ()
    depth: int = 0
    note: str = ""
    can_open: bool = False


@dataclass
class Finding:
    """The values under each heading, by their addresses."""

    title: str
    notes: list[str]
    heap: Heap = field(default_factory=Heap)
    sections: dict[str, dict[Address, Value]] = field(default_factory=dict)
    shapes: list[int] = field(default_factory=list)  # to mark, in call order
    call: Call | None = None
    row: int = 0  # of that call

    def add(self, heading: str, section: str, rows: Rows) -> None:
        self.sections[heading] = {(section, label): value for label, value in rows.items()}

    def lines(self, opened: Collection[Address]) -> Iterator[Line]:
        for heading, values in self.sections.items():
            if values:
                yield Line(heading)
            for address, value in values.items():
                yield from self._lines(spelled(address), value, address, 0, opened)

    def _lines(
        self, label: str, value: Value, address: Address, depth: int, opened: Collection[Address]
    ) -> Iterator[Line]:
        can_open = bool(value.length) or (value.array is None and bool(self.heap.contents(value)))
        yield Line(label, value, address, depth, self.heap.note_on(value), can_open)
        if address not in opened:
            return
        for name, child in self.heap.contents(value).items():
            inner = f"[{name}]" if isinstance(name, int) else name
            yield from self._lines(inner, child, (*address, name), depth + 1, opened)
        if (value.length or 0) > MOST_ITEMS:
            yield Line(f"and {(value.length or 0) - MOST_ITEMS:,} more", depth=depth + 1)


def spelled(address: Address) -> str:
    """Return the address as a program would write it: balls[3].pos."""
    text = ""
    for label in address[1:]:
        if isinstance(label, int):
            text += f"[{label}]"
        else:
            text += label if label.startswith("[") else f".{label}"
    return text.removeprefix(".")


def of_game(trace: Trace) -> Finding:
    finding = Finding(f"{trace.game_kind} at frame {trace.number}", _warnings(trace), trace.heap)
    finding.add("Members", MEMBERS, trace.at_end[MEMBERS])
    finding.add("Variables of update(), as it ended", VARIABLES, trace.at_end[VARIABLES])
    finding.add("Global variables", GLOBALS, trace.at_end[GLOBALS])
    return finding


def of_shape(trace: Trace, call: Call, row: int) -> Finding:
    owner = trace.owners[call.owner]
    place = f"{Path(call.file).name}, line {call.line}"
    if call.rows > 1:
        place += f": row {row} of {call.rows:,}, counted from 0"
    notes = [*_warnings(trace), place, linecache.getline(call.file, call.line).strip()]
    finding = Finding(
        f"{owner.kind} at frame {trace.number}", notes, trace.heap, call=call, row=row
    )

    # A loop over an array draws its rows one by one, and an array call draws them at once.
    repeats = sum(other.place == call.place for other in trace.calls)
    index, length = (row, call.rows) if call.rows > 1 else (call.repeat, repeats)
    if length > 1:
        holders = {VARIABLES: call.variables, MEMBERS: owner.members}
        finding.sections[f"Row {index}"] = {
            address: value
            for section, rows in holders.items()
            for address, value in _rows_at(trace.heap, (section,), rows, index, length)
        }
    finding.add("Members", MEMBERS, owner.members)
    finding.add(f"Variables of {call.function}()", VARIABLES, call.variables)

    if call.rows > 1 or call.owner == trace.game:
        finding.shapes = list(call.shapes_of(row))
    else:
        calls = [other for other in trace.calls if other.owner == call.owner]
        finding.shapes = [n for own in calls for n in range(own.first, own.first + own.count)]
    return finding


def of_the_same(trace: Trace, chosen: Call, row: int, kind: str) -> Finding:
    """Find in this frame what made the `chosen` call in another."""
    calls = [call for call in trace.calls if call.owner == chosen.owner]
    for call in calls:
        if (call.place, call.repeat) == (chosen.place, chosen.repeat) and row < call.rows:
            return of_shape(trace, call, row)
    if calls and chosen.owner != trace.game and chosen.rows == 1:  # It now takes another branch.
        return of_shape(trace, calls[0], 0)
    return Finding(f"{kind} at frame {trace.number}", ["It is not drawn in this frame."])


def of_function(title: str, frame: FrameType, line: int) -> Finding:
    """Return a function's variables as they are now."""
    file = frame.f_code.co_filename
    finding = Finding(
        title, [f"{Path(file).name}, line {line}", linecache.getline(file, line).strip()]
    )
    rows = finding.heap.rows(variables_of(frame))
    finding.add(f"Variables of {frame.f_code.co_name}()", VARIABLES, rows)
    finding.heap.finish()
    return finding


def _rows_at(
    heap: Heap, address: Address, rows: Rows, index: int, length: int
) -> Iterator[tuple[Address, Value]]:
    """Yield that row of each array or list of that length, also in the objects among `rows`."""
    for label, value in rows.items():
        if value.length == length and (item := heap.item(value, index)):
            yield (*address, label, index), item
        elif len(value.numbers) == length and value.text.startswith("["):  # a very short array
            number = value.numbers[index]
            yield (*address, label, index), Value(f"{number:.6g}", (number,))
        elif value.length is None and len(address) == 1:
            yield from _rows_at(heap, (*address, label), heap.contents(value), index, length)


def _warnings(trace: Trace) -> list[str]:
    if trace.diverged_at is None:
        return []
    return [
        f"These values may be wrong: the replay differs from your run from frame "
        f"{trace.diverged_at}."
    ]
