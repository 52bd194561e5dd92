"""Putting a round's activities in order."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated

from msgspec import Struct

from pommel.errors import BadInput
from pommel.games.phased.pair import main_of, wielded_in
from pommel.games.phased.profile import Phase, profile_in
from pommel.games.phased.situation import Situation
from pommel.games.phased.state import Scene
from pommel.games.phased.use import ready, speed_of
from pommel.games.phased.weapon import Weapon, speed_factor
from pommel.kernel import Play, Referee, Setup
from pommel.kernel.options import scene as option


class Ordering(Situation, frozen=True, kw_only=True):
    activity: Annotated[
        tuple[str, ...],
        option("Who acts, with a weapon or a Speed Factor: 'orc: maul', 'spell: 4'.", common=True),
    ] = ()


class Activity(Struct, frozen=True):
    name: str
    speed: int


def _activities(referee: Referee, setup: Setup[Weapon, Ordering]) -> Iterator[Activity]:
    if setup.arm:
        wielded = wielded_in(setup, referee)
        yield Activity(setup.main.id, speed_of(referee, wielded, main_of(wielded, setup)))
    for text in setup.situation.activity:
        who, _, what = (part.strip() for part in text.rpartition(":"))
        if what.lstrip("+-").isdecimal():
            try:
                yield Activity(who or "An activity", speed_factor(what))
            except BadInput as error:
                raise BadInput(f"--activity: {error}.", field="activity") from None
        elif what:
            use = ready(referee, setup.other_arm(what), setup.catalog)
            yield Activity(f"{who} with {use.weapon.name}" if who else use.weapon.name, speed_of(referee, [use], use))
        else:
            raise BadInput(f"--activity: put a weapon or a Speed Factor after '{who}:'.", field="activity")


def phases(setup: Setup[Weapon, Ordering], scene: Scene, play: Play) -> Scene:
    profile = profile_in(setup.catalog, play)
    activities = sorted(_activities(play, setup), key=lambda activity: activity.speed)
    if not activities:
        raise BadInput("Give what is to be ordered, as in --activity 'orc: maul, spell: 4'.", field="activity")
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
