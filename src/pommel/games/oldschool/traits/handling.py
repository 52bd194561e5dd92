"""Traits that say how a weapon is held, and in what further ways it can be used."""

from msgspec.structs import replace

from pommel.errors import BadInput, quoted
from pommel.games.oldschool.conditions import SHIELD_LOWERED
from pommel.games.oldschool.equipment.damage_types import TYPES
from pommel.games.oldschool.equipment.sizes import Size
from pommel.games.oldschool.options import Grip
from pommel.games.oldschool.state import Fighter
from pommel.games.oldschool.traits.hooks import Borrowing, Form, Trait, Way, having
from pommel.kernel import Play, Referee, Step


def read_weapon_name(text: str) -> str:
    """Other games' Versatile has dice or a damage type here."""
    if not text[:1].isalpha() or text in (*TYPES, *TYPES.values()):
        raise BadInput(f"{quoted(text)} is not a weapon")
    return text


def _versatile(referee: Referee, form: Form, smaller: str) -> Form:
    situation = form.situation
    grip = form.grip or (Grip.ONE if situation.wielder_shield or form.pummels else Grip.TWO)
    if grip is Grip.TWO:
        return replace(form, grip=grip)
    if situation.size < Size.MEDIUM or not (form.proficient or situation.pummel):
        referee.forbid("versatile", f"Only a proficient wielder of man size or more can use {form.name} in one hand.")
    return replace(form, grip=grip, borrows=Borrowing("versatile", "In one hand", smaller, keeps_traits=True))


def _shield(_: Referee, form: Form, __: None) -> Form:
    penalty = Step("shield", "a shield as the secondary weapon", -2)
    return replace(form, attack=(*form.attack, penalty)) if form.grip is Grip.OFF else form


def _lower_shield(play: Play, actor: Fighter) -> Fighter:
    play.effect("shield", "The shield gives no more protection this round.")
    return SHIELD_LOWERED.for_the_round(actor)


FAMILY = (
    Trait(
        "cestus",
        "Pummeling proficiency covers it, but it can neither pummel nor deal nonlethal damage.",
        bars=(Way.PUMMELING,),
        refusal="A cestus cannot pummel or deal nonlethal damage. Use a fist or a gauntlet.",
    ),
    Trait("damage-by-size", spellings=("by size",)),
    Trait(
        "disarm",
        "A fighter, paladin or ranger who is trained in it may try to disarm. The GM says how it goes.",
        permits=(Way.DISARMING,),
    ),
    Trait("improvised", features=having(improvised=True)),
    Trait("off-hand", "A Small creature can use it in either hand.", permits=(Way.IN_SMALL_OFF_HAND,)),
    Trait(
        "polearm",
        "A monk may learn it, for a slot of its own. Over 20 lb. it is too much for a wielder under 100 lb.",
        features=having(least_ft=8, heaviest_lb=20),
        finding=lambda classes: "A monk may learn this polearm, for a slot of its own." * ("monk" in classes),
        tag="polearm",
    ),
    Trait("primitive", "A natural 1 on the attack destroys it.", features=having(brittle=True), trial={}),
    Trait("pummel", spellings=("pummeling",), permits=(Way.PUMMELING,)),
    Trait("routine", features=having(routine=True)),
    Trait(
        "shield",
        "Once it has struck, it protects no more that round. As the secondary weapon it takes a further -2.",
        permits=(Way.IN_SHIELD_HAND,),
        shape=_shield,
        on_attack=_lower_shield,
    ),
    Trait(
        "versatile",
        "A proficient wielder of man size or more can use it in one hand, with the figures of the weapon in "
        "brackets. It disarms in neither grip.",
        read=read_weapon_name,
        bars=(Way.DISARMING,),
        shape=_versatile,
        options=("grip",),
    ),
)
