"""Traits that change a weapon's dice, damage type, reach or abilities as it is readied."""

from msgspec.structs import replace

from pommel.games.celesia.equipment.sizes import stepped
from pommel.games.celesia.options import Ability, AttackMode
from pommel.games.celesia.traits.hooks import ExtraAbility, Form, Trait, Way
from pommel.kernel import Amount, Referee, Step
from pommel.parsing import cells
from pommel.toolkit.damage_types import read_type


def _propulsion(name: str, strength: int) -> Step:
    return Step("propulsive", name, strength) if strength < 0 else Step("propulsive", f"half {name}", strength // 2)


def _propelled_damage(referee: Referee, name: str, strength: int, factor: Amount) -> Step:
    push = _propulsion(name, strength)
    more = push.value * factor // 1 if push.value > 0 else push.value
    return replace(push, value=referee.decide("propulsive-strength", plain=push.value, multiplied=more))


def _propulsive(_: Referee, form: Form, __: None) -> Form:
    strength = ExtraAbility(Ability.STRENGTH, _propulsion, _propelled_damage)
    return replace(form, extra_ability=strength) if form.mode is AttackMode.PROJECTILE else form


def _scatter(referee: Referee, form: Form, _: None) -> Form:
    if not form.pellets:
        return form
    if form.increments == 1:
        return replace(form, attack=(*form.attack, Step("scatter", "pellets at close range", 2)))
    smaller = replace(form, dice=stepped(referee, form.dice, -1), dice_rule="scatter")
    return referee.decide("scatter-die", smaller=smaller, same=form)


def _two_hand(referee: Referee, form: Form, _: None) -> Form:
    return replace(form, dice=stepped(referee, form.dice, 1), dice_rule="two-hand") if form.two_handed else form


def _versatile(_: Referee, form: Form, type: str) -> Form:
    return replace(form, types=(*form.types, (type,)), type_rules=(*form.type_rules, (type, "versatile")))


FAMILY = (
    Trait(
        "fatal",
        "On a critical its die becomes the listed one, and one more such die is added at its maximum.",
        read=lambda text: max((pool.sides for pool in cells.damage(text).dice.pools), default=0),
        shape=lambda _, form, sides: replace(form, fatal_sides=sides),
        trial={},
    ),
    Trait(
        "nonlethal",
        "All its damage is nonlethal.",
        shape=lambda _, form, __: replace(form, nonlethal_rule="nonlethal"),
    ),
    Trait(
        "propulsive",
        "Half a Strength bonus, or all of a Strength penalty, adds to its attack and damage.",
        shape=_propulsive,
        trial={},
    ),
    Trait(
        "reach",
        "Its melee reach is 5 ft. longer.",
        shape=lambda _, form, __: replace(form, reach_ft=form.reach_ft + 5),
    ),
    Trait(
        "scatter",
        "It also fires pellets: +2 to attack in the first range increment, and a smaller die beyond.",
        permits=(Way.PELLETS,),
        refusal="Only a Scatter weapon fires pellets, and {} is not one.",
        shape=_scatter,
        trial={"ammo": "pellets"},
    ),
    Trait("two-hand", "In two hands its dice go one step up the scale.", shape=_two_hand, trial={"grip": "two"}),
    Trait(
        "versatile",
        "Each attack may deal the listed damage type instead.",
        read=read_type,
        shape=_versatile,
        trial=lambda type: {"dr": f"5/{type}"},
    ),
)
