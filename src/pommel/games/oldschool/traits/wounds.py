"""Traits by which a wound does more than damage."""

from pommel.dice.pool import Pool
from pommel.games.oldschool.combat.classes import target_saves
from pommel.games.oldschool.conditions import DISMOUNTED, PRONE, UNCONSCIOUS
from pommel.games.oldschool.state import Scene
from pommel.games.oldschool.traits.hooks import Aftermath, Hit, Trait
from pommel.kernel import Condition, Play, reused

KNOCK_OUT_PCT = 2
TRIP_FROM = 18
_DEXTERITY_SAVE = ("target_dex", "save")


@reused
def percent_chance(play: Play, rule: str, title: str, chance: int) -> bool:
    return play.roll(rule, f"{title} ({chance}% chance): rolled", Pool(1, 100)) <= chance


def _dismount(play: Play, hit: Hit, scene: Scene) -> Aftermath | None:
    def unseat() -> Condition | None:
        if not hit.wounds() or target_saves(play, hit.now.catalog, hit.now.situation, "breath", "Dexterity"):
            return None
        play.effect("dismount", "The target is thrown from its mount.")
        return DISMOUNTED.of()

    return hit.inflict_by(scene, DISMOUNTED, unseat, "dismounted")


def _knock_out(play: Play, hit: Hit, scene: Scene) -> Aftermath | None:
    target, name = scene.who(hit.at), hit.now.situation.target_name
    if not (target.follows(UNCONSCIOUS.id) and hit.wounds()):
        return None
    blows = (*scene.actor.turn.blows, name)
    scene = scene.with_actor(scene.actor.noting(blows=blows))
    chance = KNOCK_OUT_PCT * play.decide("knock-out-chance", rising=blows.count(name), flat=1)
    if not percent_chance(play, "knock-out", "knock-out", chance):
        return scene, ""
    play.effect("knock-out", "The target is knocked unconscious.")
    return scene.with_target(UNCONSCIOUS.inflict(target), hit.at), "knocked out"


def _trip(play: Play, hit: Hit, scene: Scene) -> Aftermath | None:
    def topple() -> Condition | None:
        swept = hit.natural_at_least(TRIP_FROM) and hit.wounds()
        if not swept or target_saves(play, hit.now.catalog, hit.now.situation, "petrify", "Dexterity"):
            return None
        play.effect("trip", "The target falls prone.")
        return PRONE.of()

    return hit.inflict_by(scene, PRONE, topple, "tripped")


FAMILY = (
    Trait(
        "dismount",
        "A charging rider whom it wounds is unseated, unless it makes a Dexterity save against Breath.",
        when=lambda now: now.opening and now.situation.target_mounted and now.situation.target_charging,
        on_hit=_dismount,
        options=("target_mounted", *_DEXTERITY_SAVE),
    ),
    Trait(
        "knock-out",
        "Each wounding blow on one victim in a round adds 2% to the chance that the blow leaves it unconscious.",
        on_hit=_knock_out,
    ),
    Trait(
        "trip",
        "When a natural 18 or more wounds, the target falls prone unless it makes a Dexterity save against Petrify.",
        on_hit=_trip,
        options=_DEXTERITY_SAVE,
    ),
)
