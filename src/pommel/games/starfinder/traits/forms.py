"""Properties that change a weapon's attack or damage as it is readied."""

from msgspec.structs import replace

from pommel.games.starfinder.options import AttackMode
from pommel.games.starfinder.traits.hooks import Form, Trait, sets
from pommel.kernel import Referee, Step


def _operative(referee: Referee, form: Form, _: None) -> Form:
    situation = form.situation
    form = replace(form, half_specialization=form.half_specialization or form.melee_weapon)
    if form.mode is not AttackMode.MELEE:
        return form
    nimble = situation.dex >= situation.strength or referee.ruling("operative-ability") == "dexterity"
    ability = Step("operative", "Dexterity", situation.dex) if nimble else form.ability
    return replace(form, ability=ability, abilities=form.abilities | {"dex"})


def _maneuver(name: str) -> Trait:
    return Trait(name, f"+2 to the {name} maneuver, a melee attack against KAC + 8.", checks={name: 2})


FAMILY = (
    Trait(
        "archaic", "-5 damage against modern armor.", shape=lambda _, form, __: replace(form, archaic=True), trial={}
    ),
    _maneuver("disarm"),
    Trait("nonlethal", "Its damage knocks out, and does not kill.", features=sets(lethal=False)),
    Trait(
        "operative",
        "It can attack with Dexterity. Its damage still adds Strength, and half of specialization.",
        shape=_operative,
        trial={"str": 0},
        in_macro=True,
    ),
    Trait(
        "penetrating",
        "It ignores hardness up to its item level, but not DR.",
        shape=lambda _, form, __: replace(form, penetration=form.level),
        trial={"hardness": 20},
    ),
    Trait("reach", "It strikes 5 ft. further: 10 ft. for most.", features=sets(extra_reach_ft=5), in_macro=True),
    _maneuver("trip"),
)
