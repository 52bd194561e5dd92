"""Putting one message inside another."""

from pommel.messages import Message


def as_clause(sentence: str) -> Message:
    """Without its full stop, and with its mentions."""
    parts = [part for part in Message("{}", sentence).parts if part]
    if parts and isinstance(last := parts[-1], str):
        parts[-1] = last.rstrip(".")
    return Message.joined("", parts)
