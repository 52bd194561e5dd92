"""Typical combatants, by challenge rating."""

from typing import NamedTuple

from pommel.errors import BadInput, quoted
from pommel.parsing.cells import plain


class TypicalFigures(NamedTuple):
    """`save` is both Fortitude and Reflex."""

    eac: int
    kac: int
    hp: int
    save: int


COMBATANTS = {
    "1/3": TypicalFigures(10, 12, 6, 1),
    "1/2": TypicalFigures(10, 12, 13, 2),
    "1": TypicalFigures(11, 13, 20, 3),
    "2": TypicalFigures(13, 15, 25, 4),
    "3": TypicalFigures(14, 16, 40, 5),
    "4": TypicalFigures(16, 18, 50, 6),
    "5": TypicalFigures(17, 19, 70, 7),
    "6": TypicalFigures(18, 20, 90, 8),
    "7": TypicalFigures(19, 21, 105, 9),
    "8": TypicalFigures(20, 22, 125, 10),
    "9": TypicalFigures(22, 24, 145, 11),
    "10": TypicalFigures(23, 25, 165, 12),
    "11": TypicalFigures(24, 26, 180, 13),
    "12": TypicalFigures(26, 28, 200, 14),
    "13": TypicalFigures(27, 29, 225, 15),
    "14": TypicalFigures(28, 30, 250, 16),
    "15": TypicalFigures(29, 31, 275, 17),
    "16": TypicalFigures(30, 32, 300, 18),
    "17": TypicalFigures(31, 33, 340, 19),
    "18": TypicalFigures(32, 34, 375, 19),
    "19": TypicalFigures(33, 35, 415, 20),
    "20": TypicalFigures(35, 37, 465, 21),
    "21": TypicalFigures(36, 38, 500, 22),
    "22": TypicalFigures(38, 40, 550, 22),
    "23": TypicalFigures(39, 41, 600, 23),
    "24": TypicalFigures(41, 43, 650, 24),
    "25": TypicalFigures(42, 44, 700, 25),
}
_DECIMALS = {"0.33": "1/3", "0.333": "1/3", "0.5": "1/2"}


def challenge_rating(text: str) -> str:
    rating = plain(text).replace("⁄", "/").removeprefix("cr").strip().removesuffix(".0")
    rating = _DECIMALS.get(rating[:5], rating)
    if rating not in COMBATANTS:
        raise BadInput(f"{quoted(text)} is not a challenge rating; give 1/3, 1/2, or 1 to 25")
    return rating
