import csv
import math
import random
import tracemalloc
import unicodedata

import numpy as np
import pytest

from glsim.export.table import CsvTable
from glsim.support.errors import GlsimError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "실험 1.csv"


def write(path, rows):
    table = CsvTable(path)
    for frame, values in enumerate(rows):
        table.add(frame, values)
    table.close()
    table.close()


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_the_bytes_are_what_excel_reads(path):
    write(path, [{}, {"속도": np.float64(-1.5)}, {"e": 2, "속도": math.nan}, {"e": -math.inf}])
    assert path.read_bytes() == "\ufeffframe,속도,e\r\n0,,\r\n1,-1.5,\r\n2,,2.0\r\n3,,\r\n".encode()


def test_names_stay_text_and_distinct(path):
    headings = {
        "frame": "frame (2)",
        "frame (2)": "frame (2) (2)",
        'a, "b"\nc': 'a, "b"\nc',
        unicodedata.normalize("NFD", "운동량"): "운동량",
        "=1+1": "'=1+1",
        "+x": "'+x",
        "-v": "'-v",
        "@SUM(A1)": "'@SUM(A1)",
        "\t=A1": "'\t=A1",
        "a=b": "a=b",
    }
    write(path, [dict.fromkeys(headings, 7)])
    assert read(path) == [["frame", *headings.values()], ["0"] + ["7.0"] * len(headings)]


def test_every_value_reads_back_exactly_under_its_name(path):
    choose = random.Random(0)
    rows = [
        {name: choose.gauss(0, 1) * 10 ** choose.randint(-20, 20) for name in names}
        for names in (choose.sample("abcdefghijklm", choose.randint(0, 3)) for _ in range(200))
    ]
    write(path, rows)
    header, *cells = read(path)
    assert header[1:] == list(dict.fromkeys(name for row in rows for name in row))
    for frame, (row, expected) in enumerate(zip(cells, rows, strict=True)):
        found = {name: float(cell) for name, cell in zip(header, row, strict=True) if cell}
        assert found == {"frame": frame, **expected}


def test_memory_stays_flat(path):
    tracemalloc.start()
    write(path, (dict.fromkeys("abcdefghijklmnopqrst", frame / 7) for frame in range(5000)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 500_000 < path.stat().st_size / 3


def test_no_rows_spare_an_old_file(path):
    path.write_text("yesterday's")
    write(path, [])
    assert path.read_text() == "yesterday's"


def test_a_failed_write_names_the_file(path):
    path.mkdir()
    with pytest.raises(GlsimError, match=f"cannot write .*{path.name}"):
        write(path, [{"a": 1}])
