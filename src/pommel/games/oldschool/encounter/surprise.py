"""Surprise: the segments that one side loses, and another has free."""

from collections.abc import Mapping, Sequence

from pommel.games.oldschool.combat.order import D6
from pommel.games.oldschool.encounter.initiative import mark_of, sides_of
from pommel.games.oldschool.equipment.tables import DEXTERITY, ability
from pommel.games.oldschool.equipment.weapon import Combatant
from pommel.games.oldschool.state import Phase, Timing
from pommel.kernel import Place, Play
from pommel.messages import plural

SURPRISED_UP_TO = 2
MOST_SEGMENTS = 9


def roll_surprise(play: Play, combatants: Sequence[Combatant]) -> dict[str, int]:
    """The segments that each of the surprised loses."""
    play.stand_in("surprise", "the roll for surprise")
    play.begin("Surprise")
    sides, catalog, lost = sides_of(combatants), combatants[0].setup().catalog, {}
    dice = {side: play.roll("surprise", f"surprise for {called}", D6) for side, called in sides.items()}
    play.effect("surprise", f"A 1 or 2 is surprised: {', '.join(f'{sides[each]} {dice[each]}' for each in sides)}.")
    for who in combatants:
        if dice[who.side] <= SURPRISED_UP_TO:
            segments = dice[who.side] - ability(play, catalog, DEXTERITY, who.situation.dex).numbers["missile"]
            if segments > 0:
                lost[who.name] = min(segments, MOST_SEGMENTS)
                play.effect("surprise", f"{who.name} loses {plural(lost[who.name], 'segment')}.")
    return lost


def free_segments(combatants: Sequence[Combatant], surprised: Mapping[str, int], order: Sequence[Place]) -> list[Place]:
    """A segment is free for whoever has recovered while a foe has not. One who has just recovered is surprised no
    longer, even if the segment is free only for its foes."""
    side, places = {who.name: who.side for who in combatants}, []
    names = list(dict.fromkeys([each.name for each in order]))
    for segment in range(1, max(surprised.values()) + 1):
        frozen = {side[name] for name, lost in surprised.items() if lost >= segment}
        free = [name for name in names if surprised.get(name, 0) < segment and frozen - {side[name]}]
        acting = {side[name] for name in free}
        recovered = [name for name in names if surprised.get(name) == segment - 1 and acting - {side[name]}]
        for group, phase in (recovered, Phase.FREE), (free, Phase.SEGMENT):
            mark = mark_of(Timing(phase, segment=segment))
            places += [Place(name, f"segment {segment}", mark=mark) for name in group]
    return places
