"""Plain text made safe and fitted to a width, for any form of output."""

import re

from pommel.kernel.steps import rounded

WIDTH = 100
_CONTROL = "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def harmless(text: str) -> str:
    """Without the control characters that a terminal would obey."""
    return text if text.isprintable() else re.sub(_CONTROL, "\ufffd", text)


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
