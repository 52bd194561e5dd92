"""Ending what joins two combatants, once one of them no longer keeps it up."""

from collections.abc import Iterator, Mapping

from pommel.games.oldschool.combat.bonds import GARROTING, slackened, taken_off
from pommel.games.oldschool.conditions import INERT, OUTPACED
from pommel.games.oldschool.equipment.weapon import Combatant
from pommel.games.oldschool.state import Bond, Fighter, Gait, Item, Tie
from pommel.kernel import Play


def reconcile(play: Play, combatants: Mapping[str, Combatant]) -> Iterator[tuple[str, Fighter]]:
    creatures = {name: who.creature for name, who in combatants.items()}
    _match_bonds(play, creatures)
    for name, creature in creatures.items():
        outpaced = OUTPACED.on(creature)
        quicker = outpaced and creatures.get(outpaced.source)
        if outpaced and outpaced.to_turn_end and not (quicker and quicker.first_blows and _is_able(quicker)):
            creature = OUTPACED.end(creature)
        if creature is not combatants[name].creature:
            yield name, creature


def _match_bonds(play: Play, creatures: dict[str, Fighter]) -> None:
    """Each weapon that is on someone answers for one bond, or for all of a big net's."""
    ends = [(name, item) for name, each in creatures.items() for item in each.items if item.on]
    unclaimed = list(ends)
    for name, bond in [(name, bond) for name, each in creatures.items() for bond in each.bonds]:
        if not (bond.held or bond.tie is Tie.NET or any(item.id == bond.item for _, item in ends)):
            continue
        own = [end for end in (ends if bond.big else unclaimed) if _is_end_of(end[1], bond)]
        kept = [end for end in own if not bond.held or _keeps_hold(creatures[end[0]], end[1], bond)]
        if bond.held and not kept:
            play.effect("entangling-weapons", f"No one has hold of the {bond.item} on {name} any more.")
            creatures[name] = creatures[name].rebound(bond, slackened(bond) if bond.tie is Tie.NET else None)
        for end in (kept or own * (bond.tie is Tie.NET))[:1]:
            if end in unclaimed:
                unclaimed.remove(end)
    for name, item in unclaimed:
        creatures[name] = taken_off(creatures[name], item.id)


def _is_end_of(item: Item, bond: Bond) -> bool:
    return item.id == bond.item and (item.on == bond.on or bond.big)


def _keeps_hold(holder: Fighter, item: Item, bond: Bond) -> bool:
    in_hand = item.id in holder.held if holder.held else item.lying > 0
    if not (in_hand and _is_able(holder)):
        return False
    return holder.turn.spent_on in ("", GARROTING) if bond.tie is Tie.GARROTE else holder.turn.gait is not Gait.FLEEING


def _is_able(creature: Fighter) -> bool:
    return not (creature.down or INERT.on(creature))
