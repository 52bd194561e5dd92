"""Tabletop weapon rules: explained attacks, exact odds, homebrew balance and a game table."""

from pommel.api import attack, check, odds, resolve, resolve_odds, roll, roll_odds, rules, to_json, weapons
from pommel.errors import (
    BadInput,
    BadSave,
    Conflict,
    Illegal,
    MissingFigures,
    PommelError,
    Question,
    TooLarge,
    Unanswered,
)

__all__ = [
    "BadInput",
    "BadSave",
    "Conflict",
    "Illegal",
    "MissingFigures",
    "PommelError",
    "Question",
    "TooLarge",
    "Unanswered",
    "attack",
    "check",
    "odds",
    "resolve",
    "resolve_odds",
    "roll",
    "roll_odds",
    "rules",
    "to_json",
    "weapons",
]
