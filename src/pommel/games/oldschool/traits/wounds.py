"""Traits by which a wound does more than damage."""

from msgspec.structs import replace

from pommel.games.oldschool.combat.saves import saves
from pommel.games.oldschool.conditions import DISMOUNTED, PRONE, UNCONSCIOUS, Span
from pommel.games.oldschool.equipment.tables import Save
from pommel.games.oldschool.state import Scene
from pommel.games.oldschool.traits.hooks import Aftermath, Hit, Trait
from pommel.kernel import Check, Condition, Play

KNOCK_OUT_PCT = 2
TRIP_FROM = 18
_DEXTERITY_SAVE = ("target_dex", "save")


def _dodges(play: Play, hit: Hit, scene: Scene, against: Save) -> bool:
    return saves(play, hit.now.catalog, hit.now.situation, scene.who(hit.at), against, "Dexterity")


def _dismount(play: Play, hit: Hit, scene: Scene) -> Aftermath | None:
    if not hit.wounds() or _dodges(play, hit, scene, Save.BREATH):
        return None
    play.effect("dismount", "The target is thrown from its mount, and lands prone.")
    return scene.with_target(PRONE.inflict(DISMOUNTED.inflict(scene.who(hit.at))), hit.at), "dismounted"


def _knock_out(play: Play, hit: Hit, scene: Scene) -> Aftermath | None:
    target = scene.who(hit.at)
    if ((out := UNCONSCIOUS.on(target)) and not out.rounds) or not hit.wounds():
        return None
    blows = target.stunning_blows + 1
    chance = KNOCK_OUT_PCT * play.decide("knock-out-chance", rising=blows, flat=1)
    awake = Check(
        "knock-out", f"staying conscious ({chance}% chance of a knock-out)", (), chance + 1, "a needed", sides=100
    )
    if play.check(awake).succeeds():
        return scene.with_target(replace(target, stunning_blows=blows), hit.at), ""
    play.effect("knock-out", "The target is knocked unconscious for the rest of the fight.")
    target = UNCONSCIOUS.inflict(replace(target, stunning_blows=0), UNCONSCIOUS.lasting(Span.FIGHT))
    return scene.with_target(target, hit.at), "knocked out"


def _trip(play: Play, hit: Hit, scene: Scene) -> Aftermath | None:
    def topple() -> Condition | None:
        swept = hit.natural_at_least(TRIP_FROM) and hit.wounds()
        if not swept or _dodges(play, hit, scene, Save.PETRIFY):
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
        leaves=(PRONE,),
        options=("target_mounted", *_DEXTERITY_SAVE),
    ),
    Trait(
        "knock-out",
        "Each wounding blow on one victim in a round, whoever strikes it, adds 2% to the chance that the blow "
        "leaves it unconscious.",
        on_hit=_knock_out,
        leaves=(UNCONSCIOUS,),
    ),
    Trait(
        "trip",
        "When a natural 18 or more wounds, the target falls prone unless it makes a Dexterity save against Petrify.",
        on_hit=_trip,
        leaves=(PRONE,),
        options=_DEXTERITY_SAVE,
    ),
)
