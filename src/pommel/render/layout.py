"""The pieces of terminal output. A line is built from spans, so that users' text is never markup."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from pommel.kernel.steps import Note, rounded

Tone = Literal["", "strong", "dim", "good", "bad", "warn"]
Span = str | tuple[str, Tone]
Line = Span | list[Span]

WIDTH = 100
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NOTE_NAMES = {
    "skipped": "Row not read",
    "override": "Your figures",
    "overruled": "Overruled",
    "not-applied": "Not applied",
    "stand-in": "Stand-in",
    "ruling": "Ruling",
    "assumed": "Assumed",
}


def harmless(text: str) -> str:
    """Without the control characters that a terminal would obey."""
    return _CONTROL.sub("\ufffd", text)


def spans(line: Line) -> list[tuple[str, Tone]]:
    parts = line if isinstance(line, list) else [line]
    cleaned: list[tuple[str, Tone]] = [
        (harmless(part), "") if isinstance(part, str) else (harmless(part[0]), part[1]) for part in parts
    ]
    while cleaned and not cleaned[-1][0].strip():
        cleaned.pop()
    return [*cleaned[:-1], *[(text.rstrip(), tone) for text, tone in cleaned[-1:]]]


def percent(chance: float) -> str:
    """Never 0% or 100% unless it is so."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else rounded(chance * 100, ".1f").removesuffix(".0") + "%"


def wrapped(text: str, indent: str = "", hanging: str = "") -> list[str]:
    if len(indent) + len(text) <= WIDTH:
        return [indent + text]
    from textwrap import wrap

    return wrap(text, WIDTH, initial_indent=indent, subsequent_indent=hanging or indent, break_on_hyphens=False)


def columns(header: Sequence[str], rows: Sequence[Sequence[str]], right: Iterable[int] = ()) -> Iterator[Line]:
    """A table, less any column that is empty throughout."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    shown = [at for at in range(len(header)) if any(row[at] for row in rows)]
    numeric = set(right)

    def line(cells: Sequence[str]) -> str:
        return "  ".join(
            cells[at].rjust(widths[at]) if at in numeric else cells[at].ljust(min(widths[at], 60)) for at in shown
        )

    yield line(header), "dim"
    yield from map(line, rows)


def bar(share: float, width: int = 30) -> str:
    eighths = round(share * width * 8)
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip()


def note_lines(notes: Sequence[Note]) -> Iterator[Line]:
    if notes:
        yield ""
    for kind, name in _NOTE_NAMES.items():
        texts = [
            note.text if kind != "overruled" else f"{note.text} [{note.id}]" for note in notes if note.kind == kind
        ]
        if len(texts) > 12:
            texts[10:] = [f"and {len(texts) - 10:,} more; --json has them all"]
        for text in (
            ["; ".join(text.rstrip(".") for text in texts)] if kind in ("assumed", "stand-in") and texts else texts
        ):
            tone: Tone = "dim" if kind in ("assumed", "ruling", "stand-in") else "warn"
            yield from ((line, tone) for line in wrapped(f"{name}: {text}", "", "  "))
