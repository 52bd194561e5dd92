"""Whether the wielder is proficient with a weapon, and what it costs if not."""

from pommel.games.oldschool.combat.classes import WARRIORS, Training, classes_of, untrained
from pommel.games.oldschool.combat.wielding import is_claw
from pommel.games.oldschool.equipment.reading import WEAPONS
from pommel.games.oldschool.equipment.weapon import Weapon, as_listed, words
from pommel.games.oldschool.options import Situation
from pommel.kernel import Catalog, Referee

WARRIORS_ONLY = ("pummeling", "shield")
_ALSO_CALLED = {"warhammer": "hammer", "pike": "spear"}


def family(weapon: Weapon) -> frozenset[str]:
    """The proficiency that covers a weapon."""
    return words(weapon.proficiency or weapon.name)


def family_named(catalog: Catalog, name: str) -> frozenset[str]:
    weapon = catalog.get(WEAPONS, name) or catalog.get(WEAPONS, as_listed(name))
    return family(weapon) if weapon else words(_ALSO_CALLED.get(as_listed(name), name))


def _covers(referee: Referee, catalog: Catalog, name: str, weapon: Weapon, situation: Situation) -> bool:
    known = family_named(catalog, name)
    for trait, _ in weapon.traits:
        if trait.covered_by:
            return trait.covered_by(referee, situation, known, family(weapon))
    if words(name) == words(weapon.name):
        return True
    if known == family(weapon) == {"crossbow"} != words(name):
        return referee.decide("crossbow-proficiency", shared=True, separate=False)
    return known == family(weapon)


def training(referee: Referee, catalog: Catalog, weapon: Weapon, situation: Situation) -> Training:
    if is_claw(weapon, situation):
        return Training(fixed=True)
    for trait, _ in weapon.traits:
        if trait.training and (settled := trait.training(referee, catalog, situation)):
            return settled
    if situation.proficient is False:
        return untrained(referee, catalog, situation, "not proficient")
    if situation.proficient:
        return Training()
    if weapon.proficiency in WARRIORS_ONLY and WARRIORS.isdisjoint(classes_of(catalog, situation)):
        if situation.lethal_fists and weapon.fist:
            return Training()
        why = f"only a fighter, paladin or ranger learns {weapon.proficiency}"
        return untrained(referee, catalog, situation, why, "extra-proficiencies")
    for name in situation.proficiencies:
        if _covers(referee, catalog, name, weapon, situation):
            return Training(through=name)
    return untrained(referee, catalog, situation, "not proficient") if situation.proficiencies else Training()
