"""Whom an attack reaches, of the target and the further ones named."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.aether.combat.prepare import ReadiedWeapon, ready
from pommel.games.aether.equipment.units import Range, metres
from pommel.games.aether.equipment.weapon import Setup
from pommel.games.aether.options import AttackMode, Situation
from pommel.games.aether.state import Scene
from pommel.games.aether.traits.hooks import Moment
from pommel.kernel import TARGET, Referee, Step, counted


class Target(Struct, frozen=True, eq=False):
    """`at` is its place in the scene, and `readied` the attack as it meets it, at its distance and in its cover."""

    at: int
    situation: Situation
    readied: ReadiedWeapon


def trait_bonuses(target: Target, scene: Scene) -> tuple[Step, ...]:
    facing, form = Scene(scene.actor, scene.who(target.at)), target.readied.form
    steps = [
        Step(trait.id, trait.title, hook(Moment(target.situation, facing, form, argument)))
        for trait, argument in target.readied.bonuses
        for hook in (trait.attack, trait.damage)
        if hook
    ]
    return counted(*steps)


def targets_of(referee: Referee, setup: Setup, readied: ReadiedWeapon) -> Iterator[Target]:
    """The one aimed at comes first."""
    others, span = setup.others, readied.form.range
    if readied.mode is AttackMode.BEHIND and others:
        yield _further(referee, readied, 1, others[0])
        if others[1:]:
            referee.not_applied("also", "the further targets after the first: the shot hits only one")
        return
    yield Target(TARGET, setup.situation, readied)
    if span and span.area:
        yield from _caught(referee, setup, readied, span)


def _caught(referee: Referee, setup: Setup, readied: ReadiedWeapon, span: Range) -> Iterator[Target]:
    aimed_m, radius_m = setup.situation.distance, span.radius_m
    for at, each in enumerate(setup.others, 1):
        distance_m = each.distance or 0
        apart = radius_m and aimed_m is not None and abs(distance_m - aimed_m) > radius_m
        if apart or distance_m > span.long_m + radius_m:
            referee.not_applied("also", f"{each.target_name}, at {metres(distance_m)}: it is outside the {span.area}")
        else:
            yield _further(referee, readied, at, replace(each, distance=aimed_m) if radius_m else each)


def _further(referee: Referee, readied: ReadiedWeapon, at: int, other: Situation) -> Target:
    arm, edges = readied.arm, {"advantage": other.advantage, "disadvantage": other.disadvantage}
    met = replace(arm.situation, distance=other.distance, cover=other.cover, **edges)
    if met != arm.situation:
        readied = ready(referee, replace(readied, arm=replace(arm, situation=met)), readied.mode)
    return Target(at, other, readied)
