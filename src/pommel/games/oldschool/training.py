"""Whether the wielder is proficient with a weapon, and what it costs if not."""

from msgspec import Struct

from pommel.games.oldschool.classes import WARRIORS, classes_of, untrained_penalty
from pommel.games.oldschool.hands import is_claw
from pommel.games.oldschool.scale import as_listed, words
from pommel.games.oldschool.situation import Situation
from pommel.games.oldschool.weapon import WEAPONS, Weapon
from pommel.kernel import Catalog, Referee, Step

EXACTING_SCORE = 12
WARRIORS_ONLY = ("pummeling", "shield")
_ALSO_CALLED = {"warhammer": "hammer", "pike": "spear"}


class Training(Struct, frozen=True):
    """`through` is the listed proficiency that covers the weapon, if one does. `fixed` says that no
    training could change it."""

    penalty: Step | None = None
    through: str = ""
    fixed: bool = False

    @property
    def proficient(self) -> bool:
        return self.penalty is None


def family(weapon: Weapon) -> frozenset[str]:
    """The proficiency that covers a weapon."""
    return words(weapon.proficiency or weapon.name)


def family_named(catalog: Catalog, name: str) -> frozenset[str]:
    weapon = catalog.get(WEAPONS, name) or catalog.get(WEAPONS, as_listed(name))
    return family(weapon) if weapon else words(_ALSO_CALLED.get(as_listed(name), name))


def _covers(referee: Referee, catalog: Catalog, name: str, weapon: Weapon, on_foot: bool) -> bool:
    known = family_named(catalog, name)
    if on_foot and "lances" in weapon.traits:
        lance, spear = known == family(weapon), known == {"spear"}
        return referee.decide("lance-on-foot", either=lance or spear, lance=lance, spear=spear)
    if words(name) == words(weapon.name):
        return True
    if known == family(weapon) == {"crossbow"} != words(name):
        return referee.decide("crossbow-proficiency", shared=True, separate=False)
    return known == family(weapon)


def untrained(
    referee: Referee, catalog: Catalog, situation: Situation, why: str, rule: str = "", *, fixed: bool = False
) -> Training:
    penalty, source = untrained_penalty(referee, catalog, situation)
    return Training(Step(rule or source, why, penalty), fixed=fixed)


def training(referee: Referee, catalog: Catalog, weapon: Weapon, situation: Situation) -> Training:
    if weapon.garrote or is_claw(weapon, situation):
        return Training(fixed=True)
    if "exacting" in weapon.traits and (short := _exacting(referee, catalog, situation)):
        return short
    if situation.proficient is False:
        return untrained(referee, catalog, situation, "not proficient")
    if situation.proficient or ("exacting" in weapon.traits and situation.late_slots):
        return Training()
    if weapon.proficiency in WARRIORS_ONLY and WARRIORS.isdisjoint(classes_of(catalog, situation)):
        if situation.lethal_fists and weapon.fist:
            return Training()
        why = f"only a fighter, paladin or ranger learns {weapon.proficiency}"
        return untrained(referee, catalog, situation, why, "extra-proficiencies")
    for name in situation.proficiencies:
        if _covers(referee, catalog, name, weapon, not situation.mounted):
            return Training(through=name)
    return untrained(referee, catalog, situation, "not proficient") if situation.proficiencies else Training()


def _exacting(referee: Referee, catalog: Catalog, situation: Situation) -> Training | None:
    if situation.strength.points < EXACTING_SCORE or situation.dex < EXACTING_SCORE:
        why = f"not proficient without Strength and Dexterity {EXACTING_SCORE}"
        return untrained(referee, catalog, situation, why, "exacting", fixed=True)
    if situation.late_slots == 1 and situation.proficient is None:
        penalty, _ = untrained_penalty(referee, catalog, situation)
        return Training(Step("exacting", "half trained, with one of its two slots", -(-penalty // 2)))
    return None
