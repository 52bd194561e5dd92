"""Saving throws."""

from pommel.kernel.play import Check, Play
from pommel.kernel.steps import Step, counted


def saves(play: Play, rule: str, name: str, bonus: int, dc: int, advantage: int = 0) -> bool:
    modifiers = counted(Step(rule, name, bonus))
    check = Check(rule, f"{name} save", modifiers, dc, advantage=advantage, fails_to=1, passes_from=20)
    return play.check(check).succeeds()
