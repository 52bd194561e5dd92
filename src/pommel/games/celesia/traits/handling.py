"""Traits that say who can use a weapon, and in what further ways."""

from msgspec.structs import replace

from pommel.games.celesia.state import Scene
from pommel.games.celesia.traits.hooks import Dice, Moment, Trait, Way
from pommel.kernel import Play
from pommel.parsing import cells
from pommel.toolkit.damage_types import type_choices


def _dice(text: str) -> Dice:
    damage = cells.damage(text)
    return damage.dice, type_choices(damage.words)


def _knock_out_load(play: Play, now: Moment, scene: Scene) -> Scene:
    if now.melee:
        play.effect("melee", "The blow knocks out whatever was loaded.")
    return scene


FAMILY = (
    Trait(
        "double",
        "Its two ends fight as a one-handed and a light weapon, the second with the listed dice. "
        "Or one end is used in both hands, and then only that end for the round.",
        read=_dice,
        permits=(Way.BOTH_ENDS,),
        refusal="{} has no second end to strike with here.",
        features=lambda features, dice: replace(features, second_end=dice),
        trial={"double": True},
    ),
    Trait(
        "free-hand",
        "It takes up no hand and cannot be disarmed, but attacks only from an empty hand, and a hand wears "
        "only one. Casting with that hand takes a concentration check, DC 10 + the spell's level.",
        permits=(Way.CASTING,),
        refusal="{} is not a Free-Hand weapon, so that hand cannot cast.",
        features=lambda features, _: replace(features, worn=True),
    ),
    Trait(
        "melee",
        "This ranged weapon also strikes in melee with the listed dice, which knocks out what was loaded.",
        read=_dice,
        features=lambda features, dice: replace(features, melee_blow=dice),
        on_attack=_knock_out_load,
    ),
    Trait(
        "monk",
        "A monk may use it for abilities that call for an unarmed attack.",
        permits=(Way.MONK_ABILITY,),
        refusal="{} lacks the Monk trait, so a monk's unarmed abilities cannot use it.",
        finding="A monk can use it with unarmed abilities.",
        special_group=True,
    ),
    Trait(
        "racial",
        "Weapon familiarity for the listed race gives proficiency with it.",
        read=str,
        features=lambda features, race: replace(features, familiar_to=(*features.familiar_to, race)),
    ),
    Trait("routine", "A turn makes each attack of the stat line in order, for 1 act each, before it repeats any."),
    Trait(
        "thrown",
        "It is made for throwing, at the listed increment, and adds Strength to Dexterity and Wisdom.",
        read=lambda text: cells.distance_ft(text) if text else 0,
        spellings=("thrown", "throwing"),
        features=lambda features, feet: replace(features, thrown_ft=features.thrown_ft or feet),
        special_group=True,
    ),
)
