"""Keeping what joins two combatants true: who is in melee with whom, and whose blade is in whom."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from pommel.games.aether.equipment.weapon import Combatant
from pommel.games.aether.state import Fighter
from pommel.kernel import Play


def recounted(play: Play, combatants: Mapping[str, Combatant]) -> Iterator[tuple[str, Fighter]]:
    stayed = {name for name, who in combatants.items() if _is_there(who.creature)}
    engaged = {
        name: who.creature.engaged
        for name, who in combatants.items()
        if who.creature.engaged in stayed and not who.creature.down
    }
    foes = Counter(engaged.values())
    for name, who in combatants.items():
        creature = who.creature
        lodged = creature.lodged if creature.lodged and creature.lodged[1] in stayed else None
        after = replace(creature, engaged=engaged.get(name, ""), melee_foes=foes[name], moved_off=False, lodged=lodged)
        if after != creature:
            yield name, after


def _is_there(creature: Fighter) -> bool:
    """No one goes on fighting the dead."""
    return not creature.moved_off and (not creature.down or creature.ordeal is not None)
