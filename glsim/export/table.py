"""A CSV file of plotted values, as Excel and pandas read it."""

import csv
import math
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import IO

from glsim.support.saving import PartialFile, replacing

_ROWS_PER_WRITE = 60


class CsvTable:
    """A row per frame and a column per name. With no rows, no file is made or changed."""

    def __init__(self, path: Path) -> None:
        self.file = PartialFile(path)
        self._names: dict[str, None] = {}
        self._rows: list[list[str]] = []  # not yet written
        self._columns_written = 0

    def add(self, frame: int, values: Mapping[str, float]) -> None:
        """Add a row. A value that is absent, NaN or infinite leaves its cell empty."""
        self._names.update(dict.fromkeys(values))
        self._rows.append([str(frame), *(_cell(values.get(n, math.nan)) for n in self._names)])
        if len(self._rows) >= _ROWS_PER_WRITE or not self._columns_written:
            with self.file.writing():
                self._write()

    def complete(self) -> None:
        """End the writing, and leave the file under its partial name."""
        self.file.complete(self._write if self._rows or self._columns_written else None)

    def close(self) -> None:
        self.complete()
        self.file.commit()

    def _write(self) -> None:
        header, rows, self._rows = _headings(["frame", *self._names]), self._rows, []
        if len(header) > self._columns_written:
            self._columns_written = len(header)
            with replacing(self.file.path) as wider, _open(self.file.path, "r") as old:
                self._append(wider, chain([header], islice(csv.reader(old), 1, None)))
        self._append(self.file.path, rows)

    def _append(self, path: Path, rows: Iterable[list[str]]) -> None:
        with _open(path, "a") as file:
            csv.writer(file).writerows(r + [""] * (self._columns_written - len(r)) for r in rows)


def _open(path: Path, mode: str) -> IO[str]:
    # Without the byte order mark, Excel reads Hangul in the system's code page.
    return path.open(mode, encoding="utf-8-sig", errors="backslashreplace", newline="")


def _cell(value: float) -> str:
    # Excel would take "-inf" for a formula.
    return repr(float(value)) if math.isfinite(value) else ""


def _headings(names: Iterable[str]) -> list[str]:
    """Return the names as distinct cells that a spreadsheet will not run as formulas."""
    headings: dict[str, None] = {}
    for name in names:
        text = unicodedata.normalize("NFC", name)
        if text.lstrip().startswith(("=", "+", "-", "@")):
            text = "'" + text
        heading, copies = text, 1
        while heading in headings:
            copies += 1
            heading = f"{text} ({copies})"
        headings[heading] = None
    return list(headings)
