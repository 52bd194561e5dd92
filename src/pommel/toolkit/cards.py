"""Pieces of a weapon's card, and of what `check` finds."""

from pommel.errors import Illegal, PommelError
from pommel.kernel import Amount, Finding, shown


def critical_notation(threat: int, multiplier: int) -> str:
    return f"{threat}-20/x{multiplier}" if threat < 20 else f"x{multiplier}"


def measured(amount: Amount | None, unit: str) -> str:
    return "unknown" if amount is None else f"{shown(amount)} {unit}"


def refused(refusal: PommelError, weapon: str, rule: str) -> Finding:
    """A refusal as a finding, under its own rule if it has one."""
    return Finding(refusal.rule if isinstance(refusal, Illegal) else rule, refusal.message, weapon, allowed=False)
