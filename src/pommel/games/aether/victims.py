"""Whom an attack reaches, of the target and the further ones named."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.aether.handling import Handling, handle
from pommel.games.aether.measures import metres
from pommel.games.aether.situation import Situation, Use
from pommel.games.aether.weapon import Range, Setup
from pommel.kernel import TARGET, Referee


class Victim(Struct, frozen=True, eq=False):
    """`at` is its place in the scene, and `handling` the attack as it meets it, at its distance and in its cover."""

    at: int
    situation: Situation
    handling: Handling


def victims_of(referee: Referee, setup: Setup, handling: Handling) -> Iterator[Victim]:
    """The one aimed at comes first."""
    others, span = setup.others, handling.form.range
    if handling.use is Use.BEHIND and others:
        yield _victim(referee, handling, 1, others[0])
        if others[1:]:
            referee.not_applied("also", "the further targets after the first: the shot hits only one")
        return
    yield Victim(TARGET, setup.situation, handling)
    if span and span.area:
        yield from _caught(referee, setup, handling, span)
    elif others:
        referee.not_applied("also", "the further targets: this attack hits only one")


def _caught(referee: Referee, setup: Setup, handling: Handling, span: Range) -> Iterator[Victim]:
    aimed_m, radius_m = setup.situation.distance, span.radius_m
    for at, each in enumerate(setup.others, 1):
        distance_m = each.distance or 0
        apart = radius_m and aimed_m is not None and abs(distance_m - aimed_m) > radius_m
        if apart or distance_m > span.long_m + radius_m:
            referee.not_applied("also", f"{each.target_name}, at {metres(distance_m)}: it is outside the {span.area}")
        else:
            yield _victim(referee, handling, at, replace(each, distance=aimed_m) if radius_m else each)


def _victim(referee: Referee, handling: Handling, at: int, situation: Situation) -> Victim:
    kit = handling.kit
    met = replace(
        kit.arm.situation,
        distance=situation.distance,
        cover=situation.cover,
        advantage=situation.advantage,
        disadvantage=situation.disadvantage,
    )
    if met != kit.arm.situation:
        handling = handle(referee, replace(kit, arm=replace(kit.arm, situation=met)), handling.use)
    return Victim(at, situation, handling)
