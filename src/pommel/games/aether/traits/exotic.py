"""The exotic weapons that the chapter describes."""

from msgspec.structs import replace

from pommel.games.aether.equipment.units import STANDARD_REACH_M
from pommel.games.aether.state import Item, Location
from pommel.games.aether.traits.hooks import Form, Readying, Throw, Trait, Way
from pommel.kernel import Play

TETHER_M = 6


def _hook_blades(form: Form, now: Readying) -> Form:
    at_stake = now.situation.narrow or (now.situation.distance or 0) > STANDARD_REACH_M
    if now.situation.off_hand or not at_stake or now.referee.ruling("hook-reach") == "always":
        return form
    return replace(form, cramped=None, reach_m=STANDARD_REACH_M, reach_rule="hook-blades")


def _rope_dart(form: Form, now: Readying) -> Form:
    if form.ranged:
        return replace(form, tethered=(now.situation.distance or 0) <= TETHER_M)
    return replace(form, reach_m=now.situation.cord, reach_rule="rope-dart")


def _stay_on_cord(play: Play, throw: Throw) -> Item | None:
    if not throw.form.tethered:
        return None
    play.effect("rope-dart", "It is near enough to be pulled back.")
    return replace(throw.item, place=Location.TETHERED)


EXOTIC = (
    Trait("bladed-fan", "Two can be dual-wielded.", permits=(Way.DUAL_WIELDED,)),
    Trait("chakram", "It serves in melee or thrown, and a throw may use Throwing proficiency."),
    Trait("double-bladed-staff", "Though it has two blades, it is one weapon and gives one attack."),
    Trait(
        "hook-blades",
        "Two can be dual-wielded, and linked to reach. What the hooks can catch hold of is up to the GM.",
        permits=(Way.DUAL_WIELDED,),
        shape=_hook_blades,
    ),
    Trait("krull", "It serves in melee or thrown, and a throw may use Throwing proficiency."),
    Trait(
        "kyoketsu-shoge",
        "It reaches 5 m, and a narrow space does not hinder it against a target within 2 m.",
        shape=lambda form, now: (
            replace(form, cramped=None) if (now.situation.distance or 0) <= STANDARD_REACH_M else form
        ),
        trial={"narrow": True, "distance": 2},
    ),
    Trait(
        "meteor-hammer",
        "One of its dice always counts at its maximum.",
        shape=lambda form, _: replace(form, maximised=1),
        trial={},
    ),
    Trait("nunchaku", "Two can be dual-wielded.", permits=(Way.DUAL_WIELDED,)),
    Trait(
        "rope-dart",
        "It reaches as far as its cord. Thrown within 6 m, it is pulled back in 1.5 s. It pulls in a loose "
        "object of under 5 lb. in the same time. It has no spares unless they are counted.",
        permits=(Way.PULLED,),
        refusal="{} has no cord to pull on.",
        shape=_rope_dart,
        on_throw=_stay_on_cord,
    ),
    Trait("tonfa", "Two can be dual-wielded.", permits=(Way.DUAL_WIELDED,)),
)
