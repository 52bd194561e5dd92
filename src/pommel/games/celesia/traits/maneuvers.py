"""Traits that help with a maneuver or a skill."""

from pommel.games.celesia.conditions import PRONE
from pommel.games.celesia.state import Scene
from pommel.games.celesia.traits.hooks import Moment, Trait, Way
from pommel.kernel import Play


def _free_maneuver(maneuver: str, more: str = "", *permits: Way) -> Trait:
    def allow(play: Play, now: Moment, scene: Scene) -> Scene:
        play.effect(maneuver, f"The wielder may try a {maneuver} maneuver as a free action.")
        return scene.with_actor(scene.actor.noting(free_maneuver=maneuver, free_against=now.situation.target_name))

    text = f"A critical allows a free {maneuver} maneuver, which provokes only a target that threatens the wielder."
    return Trait(maneuver, text + more, permits=permits, on_critical=allow)


def _knock_down(play: Play, _: Moment, scene: Scene) -> Scene:
    play.effect("knockdown", "The target is knocked prone.")
    return scene.with_target(PRONE.inflict(scene.target))


_HOLD = " The hold lasts within the weapon's reach, and allows only moving or damaging the target."

FAMILY = (
    Trait("concealable", "+2 to Sleight of Hand for hiding it on the body.", checks={"conceal": 2}),
    Trait("deadly", "Its coup de grace has a save DC 4 higher, and no more damage.", checks={"coup-de-grace": 4}),
    Trait("disarm", "+2 to a disarm maneuver.", checks={"disarm": 2}),
    Trait("distracting", "+2 to Bluff for a feint.", checks={"feint": 2}),
    _free_maneuver("drag"),
    _free_maneuver("grapple", _HOLD, Way.GRAPPLED),
    Trait("knockdown", "A critical knocks the target prone.", on_critical=_knock_down, trial={}),
    Trait("performance", "+2 to a combat performance check that it prompts.", checks={"performance": 2}),
    _free_maneuver("reposition"),
    Trait("shove", "+2 to a bull rush.", checks={"bull-rush": 2}),
    Trait("sunder", "+2 to a sunder maneuver.", checks={"sunder": 2}),
    Trait(
        "trip",
        "It can make trip maneuvers, and can be dropped to avoid being tripped in return.",
        permits=(Way.TRIPPING,),
        refusal="{} lacks the Trip trait. Name no weapon to trip without one.",
    ),
)
