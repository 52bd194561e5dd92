"""Keeping the two sides of each grapple in step."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from pommel.games.celesia.conditions import DISABLING
from pommel.games.celesia.encounter.dying import status
from pommel.games.celesia.equipment.weapon import Combatant
from pommel.games.celesia.state import Fighter
from pommel.kernel import Play, Status


def broken_grapples(play: Play, combatants: Mapping[str, Combatant]) -> Iterator[tuple[str, Fighter]]:
    """Each whose partner has escaped, let go, fallen or left, and each such partner, freed."""
    for name, who in combatants.items():
        if grapple := who.creature.grapple:
            partner = combatants.get(grapple.source) if grapple.source != name else None
            if not (partner and _keeps_up(who, partner) and _keeps_up(partner, who)):
                play.effect("grappled", f"{name} is no longer grappled.")
                yield name, who.creature.freed()
        elif who.creature.hold_weapon:
            yield name, replace(who.creature, hold_weapon="")


def _keeps_up(who: Combatant, partner: Combatant) -> bool:
    creature, grapple = who.creature, who.creature.grapple
    if grapple is None or grapple.source != partner.name or status(who) is not Status.ACTIVE:
        return False
    has_weapon = not creature.hold_weapon or creature.hold_weapon in creature.in_hand()
    return not creature.is_holding or (has_weapon and not DISABLING.on(creature))
