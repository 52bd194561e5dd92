"""What a target's armor class, armor and damage resistance do against an attack."""

from collections.abc import Iterator, Set

from pommel.games.oldschool.combat.prepare import ReadiedWeapon
from pommel.games.oldschool.conditions import SHIELD_LOWERED
from pommel.games.oldschool.equipment.gear import UNARMORED, Armor
from pommel.games.oldschool.equipment.sizes import Size
from pommel.games.oldschool.equipment.tables import DEXTERITY, ability
from pommel.games.oldschool.equipment.weapon import Kind
from pommel.games.oldschool.options import AttackMode
from pommel.games.oldschool.traits.hooks import Moment
from pommel.kernel import Bypassed, DamageStage, Reduce, Referee, Step, counted
from pommel.messages import Message
from pommel.parsing.reduction import Reduction

_NO_ARMOR = Message("none of the AC is armor (see {armor} and {contact_ac})")


def armor_class(referee: Referee, readied: ReadiedWeapon, now: Moment, shield_lowered: bool) -> Iterator[Step]:
    """Each step is what it adds to the number required."""
    facing, armor = now.situation, now.armor
    worn, ac = armor.type if armor else UNARMORED, facing.defense
    if ac is None:
        ac = worn - facing.shield + ability(referee, now.catalog, DEXTERITY, facing.target_dex).numbers["ac_adjustment"]
        referee.assume("ac", Message("AC {}{} (see {defense})", ac, f", for {armor.name}" if armor else ""))
    if readied.form.contact:
        if facing.contact_ac is None and armor is None:
            referee.assume("contact-ac", _NO_ARMOR)
        contact = ac + UNARMORED - worn + facing.shield if facing.contact_ac is None else facing.contact_ac
        yield _descending("envelop", "contact AC", contact)
        return
    yield _descending("attack-roll", "AC", ac)
    if shield_lowered:
        yield Step("shield", "its shield has been used as a weapon", SHIELD_LOWERED.defense)
    yield from counted(_armor_defense(referee, readied, armor, facing.shield and not shield_lowered, ac))


def _is_swept(ac: object) -> bool:
    """A swept armor class stands for many at once. It can be added, but not printed or looked up."""
    return not isinstance(ac, int)


def _descending(rule: str, name: str, ac: int) -> Step:
    return Step(rule, name if _is_swept(ac) else f"{name} {ac}", -ac)


def _armor_defense(referee: Referee, readied: ReadiedWeapon, armor: Armor | None, shield: bool, ac: int) -> Step | None:
    weapon, situation = readied.weapon, readied.situation
    row = (readied.wielding.mode is AttackMode.THROWN and weapon.armor_defense_thrown) or weapon.armor_defense
    if not any(row):
        return None
    if armor:
        type, label = max(armor.type - shield, 0), armor.name + " and shield" * shield
    elif (_is_swept(ac) or row[_as_type(ac)]) and referee.ruling("unknown-armor") == "by-ac":
        type, label = _as_type(ac), f"armor type {_as_type(ac)}"
    else:
        return None
    man_sized_fist = weapon.fist and situation.size is Size.MEDIUM
    if row[type] and (situation.natural or (weapon.kind is Kind.NATURAL and not man_sized_fist)):
        return Step("natural-weapons", f"armor defense of {label}", row[type], why_not="a natural weapon ignores it")
    return Step("armor-defense", f"armor defense of {label}", row[type])


def _as_type(ac: int) -> int:
    return min(max(ac, 0), UNARMORED)


def resistance(reductions: tuple[Reduction, ...], counts_as: Set[str]) -> Iterator[DamageStage]:
    standing = [each for each in reductions if not each.bypassed_by(counts_as)]
    best = max(standing, key=lambda each: each.amount, default=None)
    for each in reductions:
        if each is best:
            yield Reduce("damage-resistance", f"resistance {each}", each.amount)
        else:
            why = "only the best counts" if each in standing else "this attack bypasses it"
            yield Bypassed("damage-resistance", f"resistance {each}", each.amount, why)
