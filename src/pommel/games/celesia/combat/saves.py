"""Saving throws, with the conditions that bear on them."""

from enum import StrEnum

from pommel.games.celesia.conditions import ON_DEXTERITY
from pommel.games.celesia.options import Situation
from pommel.games.celesia.state import Fighter
from pommel.kernel import Play, Step
from pommel.messages import Message
from pommel.toolkit.d20 import saves


class Save(StrEnum):
    FORTITUDE = "fortitude"
    REFLEX = "reflex"
    WILL = "will"


def dexterity_changes(creature: Fighter) -> list[Step]:
    return [Step(each.rule, f"Dexterity, {each.id}", each.dexterity) for each in ON_DEXTERITY.on(creature)]


def reflex_saves(play: Play, rule: str, dc: int, bonus: int, creature: Fighter, advantage: int = 0) -> bool:
    return saves(play, rule, "Reflex", dc, bonus, *dexterity_changes(creature), advantage=advantage)


def fortitude_saves(play: Play, rule: str, dc: int, who: Situation, *more: Step) -> bool:
    if who.fortitude is None:
        play.assume("fortitude", Message("{fortitude:0}"))
    return saves(play, rule, "Fortitude", dc, who.fortitude or 0, *more)


def makes_save(play: Play, rule: str, save: Save, dc: int, who: Situation, creature: Fighter) -> bool:
    if save is Save.FORTITUDE:
        return fortitude_saves(play, rule, dc, who)
    if save is Save.REFLEX:
        return reflex_saves(play, rule, dc, who.reflex, creature)
    return saves(play, rule, "Will", dc, who.will)
