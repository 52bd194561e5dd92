"""Values to and from plain JSON. Halves are exact in binary, so they travel as ordinary numbers."""

from fractions import Fraction
from math import isfinite
from typing import Any, TypeVar

import msgspec

from pommel.errors import BadSave

T = TypeVar("T")


def _encode(value: object) -> str | int | float:
    if isinstance(value, str):
        return str(value)
    if not isinstance(value, Fraction):
        raise TypeError(f"{type(value).__name__} is not JSON")
    return value.numerator if value.denominator == 1 else float(value)


def _decode(kind: type, value: object) -> Fraction:
    if kind is not Fraction or isinstance(value, bool) or not isinstance(value, int | float):
        raise TypeError(f"Expected a number, got {type(value).__name__}")
    if abs(value) > 1e12 or not isfinite(value):
        raise ValueError("The number is too large")
    return Fraction(value)


def plain(value: object) -> Any:
    """Dicts, sequences, text and numbers."""
    return msgspec.to_builtins(value, enc_hook=_encode)


def dumps(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=_encode)


def typed(value: object, kind: type[T], what: str) -> T:
    """Plain values, or JSON as bytes, checked against a type. `what` names them in the error."""
    try:
        if isinstance(value, bytes):
            return msgspec.json.decode(value, type=kind, dec_hook=_decode)
        return msgspec.convert(value, kind, dec_hook=_decode)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise BadSave(f"{what} cannot be read: {error}.") from None
