"""A progress bar that appears only once the work has proved long, and only at a terminal."""

import sys
from collections.abc import Iterator, Sequence
from time import monotonic
from typing import TypeVar

import click

T = TypeVar("T")
_PATIENCE_S = 0.4


def progress(items: Sequence[T]) -> Iterator[T]:
    started, done = monotonic(), 0
    while done < len(items) and (monotonic() - started < _PATIENCE_S or not sys.stderr.isatty()):
        yield items[done]
        done += 1
    if done < len(items):
        with click.progressbar(length=len(items), label="Working", file=sys.stderr) as bar:
            bar.update(done)
            for item in items[done:]:
                yield item
                bar.update(1)
