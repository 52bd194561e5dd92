"""The options that have no bearing on an attack, and why."""

from collections.abc import Iterator, Sequence

from pommel.games.phased.hands import stated_guard
from pommel.games.phased.profile import When
from pommel.games.phased.situation import Setup
from pommel.games.phased.state import Scene
from pommel.games.phased.strike import Strike
from pommel.games.phased.traits import CRITICAL_RANGE, SPEED
from pommel.kernel import Idle, Referee


def idle_options(
    referee: Referee, setup: Setup, strikes: Sequence[Strike], chosen: Sequence[Strike], scene: Scene
) -> Iterator[Idle]:
    """`strikes` are those of all that is wielded, and `chosen` the ones that roll to hit."""
    yield "ep_limit", "it counts only in `check` and the carry procedure"
    if all(strike.use.standing.level for strike in chosen):
        yield "cross_trained", "the wielder is proficient"
    yield from _wielder(setup, strikes, scene)
    yield from _target(referee, setup, strikes, scene)


def _wielder(setup: Setup, strikes: Sequence[Strike], scene: Scene) -> Iterator[Idle]:
    situation, uses = setup.situation, [strike.use for strike in strikes]
    traits = [trait.definition for use in uses for trait in use.traits]
    if all(use.arm.printed and use.arm.printed.attack is not None for use in uses):
        yield "combat_bonus", "the stat line's attack bonus counts it already"
        if not any(each.level and each.effects.keys() & {SPEED, CRITICAL_RANGE} for each in traits):
            yield "training proficiency cross_trained", "the stat line's totals count it already"
    if situation.proficiency:
        yield "training", "--proficiency gives the level outright"
    if len(uses) == 1:
        yield "size", "it matters only to a pair of weapons"
        if situation.alone:
            yield "primary secondary", "the weapon is wielded --alone"
    if not (situation.primary or situation.secondary):
        yield "alone", "there is no pair of weapons"
    if scene.actor.guard is not None:
        yield "wielding", "the saved state says what is in hand"
    elif not situation.wielding and not any(each.when is When.TWO_HANDED for each in traits):
        yield "grip", "nothing about this weapon depends on its grip"


def _target(referee: Referee, setup: Setup, strikes: Sequence[Strike], scene: Scene) -> Iterator[Idle]:
    weapons = "target_primary target_secondary target_training"
    if scene.target.guard is not None:
        yield weapons, "the saved state says what the target wields"
    elif not stated_guard(referee, setup):
        yield weapons, "the target wields nothing that changes its defense"
    if not any(strike.wound.protected for strike in strikes):
        yield "critical_protection", "it does not cover the damage dealt"
