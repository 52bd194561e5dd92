"""The process's standard streams, made so that output is never lost unnoticed and a closed one is no crash."""

from __future__ import annotations

import errno
import os
import sys
from io import BufferedWriter, FileIO, TextIOWrapper
from typing import TYPE_CHECKING, TextIO

from pommel.errors import PommelError

if TYPE_CHECKING:
    from typing_extensions import Buffer

_READER_LEFT = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)


class OutputLost(PommelError):
    """Standard output did not take all that was printed."""


class _Sink(FileIO):
    """Drops everything after its first failure, which is raised only if the stream is `needed`."""

    def __init__(self, descriptor: int, *, needed: bool) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self._needed = needed
        self._failed = False

    def write(self, data: Buffer) -> int:
        if not self._failed:
            try:
                return os.write(self.fileno(), data)
            except OSError as error:
                self._failed = True
                if self._needed and error.errno not in _READER_LEFT:
                    cause = "it is closed" if error.errno == errno.EBADF else str(error.strerror).lower()
                    raise OutputLost(f"Cannot write to standard output: {cause}.") from None
        return memoryview(data).nbytes


def _unwritable() -> int:
    """Stands for a closed stream: reading finds the end at once, and writing fails."""
    return os.open(os.devnull, os.O_RDONLY)


def _writer(stream: TextIO | None, *, needed: bool) -> TextIO:
    if isinstance(stream, TextIOWrapper) and stream.isatty():
        stream.reconfigure(errors="replace")
        return stream
    sink = _Sink(stream.fileno() if stream else _unwritable(), needed=needed)
    # Only a buffer tries again after a short write, so there is one even under PYTHONUNBUFFERED.
    return TextIOWrapper(BufferedWriter(sink), "utf-8", "replace", line_buffering=True)


def prepare() -> None:
    sys.stdin = sys.stdin or TextIOWrapper(FileIO(_unwritable(), closefd=False))
    if isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    sys.stdout = _writer(sys.stdout, needed=True)
    sys.stderr = _writer(sys.stderr, needed=False)
