"""The order of a fight. No one rolls."""

from collections.abc import Mapping, Sequence

from pommel.games.aether.equipment.weapon import Combatant
from pommel.kernel import Place, Play, shown
from pommel.toolkit.initiative import given_total


def quickest_first(play: Play, combatants: Sequence[Combatant], given: Mapping[str, str], round: int) -> list[Place]:
    counts = {
        who.name: given_total(who.name, given[who.name])
        if who.name in given
        else max(who.situation.agi, who.situation.dex)
        for who in combatants
    }
    if len(set(counts.values())) < len(counts):
        play.assume("initiative", "those who tie go in the order seated")
    return [Place(name, shown(counts[name]), counts[name]) for name in sorted(counts, key=lambda name: -counts[name])]
