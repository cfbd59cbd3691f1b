"""A CSV file of plotted values, as Excel and pandas read it."""

import csv
import math
import tempfile
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO

from glsim.export.writing import writing


class CsvTable:
    """A row per frame and a column per name. With no rows, no file is made or changed."""

    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        self._names: dict[str, None] = {}
        self._file: IO[str] | None = None
        # Rows wait on disk, because the header is not known until the last of them.
        self._rows = tempfile.TemporaryFile("w+", encoding="ascii")  # noqa: SIM115

    def add(self, frame: int, values: Mapping[str, float]) -> None:
        """Add a row. A value that is absent, NaN or infinite leaves its cell empty."""
        self._names.update(dict.fromkeys(values))
        cells = [_cell(values.get(name, math.nan)) for name in self._names]
        with writing(self._path):
            self._rows.write(",".join([str(frame), *cells]) + "\n")
            if self._file is None:  # Opened now, so that Excel cannot lock it before the end.
                # Without the byte order mark, Excel reads Hangul in the system's code page.
                self._file = self._path.open(
                    "w", encoding="utf-8-sig", errors="backslashreplace", newline=""
                )

    def close(self) -> None:
        """Write the file. Closing again does nothing."""
        if self._rows.closed:
            return
        with writing(self._path), self._rows:
            if self._file is None:
                return
            with self._file:
                table = csv.writer(self._file)
                header = _headings(["frame", *self._names])
                table.writerow(header)
                self._rows.seek(0)
                for cells in csv.reader(self._rows):
                    table.writerow(cells + [""] * (len(header) - len(cells)))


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
