"""A long list of byte strings, kept in a temporary file."""

import os
import tempfile
import weakref
from array import array
from collections.abc import Sequence

from rules.core.files.lazy_sequence import LazySequence

IN_MEMORY = 2**20


class Spool:
    """For one thread at a time. The file has no name, and goes when the spool does."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        self._edges = array("Q", [0])
        weakref.finalize(self, self._file.close)

    def append(self, item: bytes) -> None:
        if self._file.tell() != self._edges[-1]:
            self._file.seek(0, os.SEEK_END)
        self._edges.append(self._edges[-1] + self._file.write(item))

    def items(self) -> Sequence[bytes]:
        return LazySequence(range(len(self._edges) - 1), self._read)

    def _read(self, n: int) -> bytes:
        self._file.seek(self._edges[n])
        return self._file.read(self._edges[n + 1] - self._edges[n])
