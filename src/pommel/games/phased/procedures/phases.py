"""Putting a round's activities in order."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated

from msgspec import Struct

from pommel import kernel
from pommel.errors import BadInput
from pommel.games.phased.combat.bonuses import speed_of
from pommel.games.phased.combat.two_weapons import wielded_in
from pommel.games.phased.combat.wielding import wielding_of
from pommel.games.phased.equipment.profile import Phase, profile_in
from pommel.games.phased.equipment.reading import speed_factor
from pommel.games.phased.equipment.weapon import Weapon
from pommel.games.phased.options import Situation, bad_option
from pommel.games.phased.state import Scene
from pommel.kernel import Play, Referee
from pommel.kernel.options import scene as option
from pommel.messages import Message
from pommel.toolkit.procedures import procedure


class Ordering(Situation, frozen=True, kw_only=True):
    activity: Annotated[
        tuple[str, ...],
        option("Who acts, with a weapon or a Speed Factor: 'orc: maul', 'spell: 4'.", common=True),
    ] = ()


class Activity(Struct, frozen=True):
    name: str
    speed: int


def _activities(referee: Referee, setup: kernel.Setup[Weapon, Ordering]) -> Iterator[Activity]:
    if setup.arm:
        wielded = wielded_in(referee, setup)
        main = next(each for each in wielded if each.arm is setup.main)
        yield Activity(setup.main.id, speed_of(referee, wielded, main))
    for text in setup.situation.activity:
        who, _, what = (part.strip() for part in text.rpartition(":"))
        if what.lstrip("+-").isdecimal():
            try:
                yield Activity(who or "An activity", speed_factor(what))
            except BadInput as error:
                raise bad_option("activity", f"{error.message}.") from None
        elif what:
            used = wielding_of(referee, setup.other_arm(what), setup.catalog)
            name = used.arm.weapon.name
            yield Activity(f"{who} with {name}" if who else name, speed_of(referee, [used], used))
        else:
            raise bad_option("activity", f"put a weapon or a Speed Factor after '{who}:'.")


@procedure(
    "Put activities in the order in which they resolve.",
    "--activity 'orc: maul, rogue: dagger, spell: 4'",
    weapon="optional",
    off_turn=True,
    any_weapon=True,
)
def phases(setup: kernel.Setup[Weapon, Ordering], scene: Scene, play: Play) -> Scene:
    profile = profile_in(setup.catalog, play)
    activities = sorted(_activities(play, setup), key=lambda activity: activity.speed)
    if not activities:
        raise BadInput(Message("Give what is to be ordered, as in {activity:orc: maul, spell: 4}."), field="activity")
    play.begin("First to last")
    for phase, within in groupby(activities, lambda activity: profile.phase(activity.speed)):
        _resolve(play, phase, list(within))
    play.verdict("ordered")
    return scene


def _resolve(play: Play, phase: Phase, activities: Sequence[Activity]) -> None:
    by_speed = [list(tied) for _, tied in groupby(activities, lambda activity: activity.speed)]
    for moment in play.decide("same-phase", speed=by_speed, together=[list(activities)]):
        names = " and ".join(f"{each.name} (Speed {each.speed})" for each in moment)
        play.effect("phases", f"In {phase}: {names}{', at the same time' * (len(moment) > 1)}.")
