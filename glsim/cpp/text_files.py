"""The files behind streams. What is read and written back keeps its bytes, in any encoding."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from itertools import chain, repeat
from pathlib import Path

from glsim.support.errors import warn_once
from glsim.support.files import find_file

_BYTE_ORDER_MARK = "\ufeff"
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
_KEEP_BYTES = "glsim.keep_bytes"


def _keep_bytes(error: UnicodeError) -> tuple[str | bytes, int]:
    """As in Visual C++, a letter that the encoding lacks is written as a question mark."""
    assert isinstance(error, UnicodeEncodeError | UnicodeDecodeError)
    try:
        return codecs.lookup_error("surrogateescape")(error)
    except UnicodeError:
        return codecs.replace_errors(error)


codecs.register_error(_KEEP_BYTES, _keep_bytes)


def read_file(path: Path, encoding: str) -> str:
    """The text of a file, with "\\n" for its line ends."""
    with path.open(encoding=encoding, errors=_KEEP_BYTES, newline="") as file:
        text = file.read()
    if _UNDECODED_BYTE.search(text):
        warn_once(
            f"{path.name} is not {encoding} text. Its bytes are kept, but may look wrong."
            " Port again with its encoding, such as --data-encoding cp949."
        )
        if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
            sys.stdout.reconfigure(errors=_KEEP_BYTES)  # print() would raise on those bytes.
    return text.removeprefix(_BYTE_ORDER_MARK).replace("\r\n", "\n")


class OutputFile:
    """The file that `find_file` finds, or a new one beside the program.

    It keeps the line ends and the byte order mark that it had. It is open only during a write,
    because a port does not close a stream at the end of its block.
    """

    def __init__(self, filename: str, append: bool, encoding: str) -> None:
        self._encoding = codecs.lookup(encoding).name
        self._line_ends: Iterator[str] = repeat(os.linesep)
        try:
            self._path = find_file(filename)
        except FileNotFoundError:
            self._path = Path(sys.argv[0]).absolute().parent / filename.replace("\\", "/")
        else:
            self._keep_style(append)
        self._path.open("ab" if append else "wb").close()

    def _keep_style(self, append: bool) -> None:
        """Each line ends as the old line in its place did, and further lines as the first."""
        with self._path.open(encoding=self._encoding, errors=_KEEP_BYTES, newline="\n") as file:
            old = file.readline() if append else file.read()
        if ends := re.findall("\r?\n", old):
            self._line_ends = chain(ends, repeat(ends[0]))
        if old.startswith(_BYTE_ORDER_MARK) and self._encoding == "utf-8":
            self._encoding = "utf-8-sig"

    def write(self, text: str) -> None:
        text = re.sub("\n", lambda _: next(self._line_ends), text)
        with self._path.open("a", encoding=self._encoding, errors=_KEEP_BYTES, newline="") as file:
            file.write(text)
