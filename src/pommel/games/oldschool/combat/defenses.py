"""What a target's armor class, armor and damage resistance do against an attack."""

from collections.abc import Iterator, Set

from pommel.games.oldschool.combat.prepare import ReadiedWeapon
from pommel.games.oldschool.conditions import EXPOSING, Exposure
from pommel.games.oldschool.equipment.gear import UNARMORED, Armor, armor_named
from pommel.games.oldschool.equipment.sizes import Size
from pommel.games.oldschool.equipment.tables import DEXTERITY, ability
from pommel.games.oldschool.equipment.weapon import Kind
from pommel.games.oldschool.options import AttackMode, Situation
from pommel.games.oldschool.state import Fighter
from pommel.games.oldschool.traits.charges import meets_charge
from pommel.games.oldschool.traits.hooks import Approach
from pommel.kernel import Bypassed, Catalog, DamageStage, Reduce, Referee, Step, counted, whole_total
from pommel.messages import Message
from pommel.parsing.reduction import Reduction

_NO_ARMOR = Message("none of the AC is armor (see {armor} and {contact_ac})")


def armor_class(referee: Referee, readied: ReadiedWeapon, now: Approach, exposed: Exposure) -> Iterator[Step]:
    """Each step is what it adds to the number required."""
    facing, armor, contact = now.situation, now.armor, readied.form.contact
    ac = _usual_ac(referee, now.catalog, facing, armor)
    if contact:
        if facing.contact_ac is None and armor is None:
            referee.assume("contact-ac", _NO_ARMOR)
        bare = ac + UNARMORED - (armor.type if armor else UNARMORED) + facing.shield
        yield _descending("envelop", "contact AC", bare if facing.contact_ac is None else facing.contact_ac)
    else:
        yield _descending("attack-roll", "AC", ac)
    charged = meets_charge(referee, now)
    if exposed or charged:
        yield from _openings(
            referee, now.catalog, facing, exposed, shield=facing.shield and not contact, charged=charged
        )
    if not contact:
        shielded = facing.shield and not any(each.no_shield for each in exposed)
        yield from counted(_armor_defense(referee, readied, armor, shielded, ac))


def present_ac(referee: Referee, catalog: Catalog, facing: Situation, target: Fighter) -> int:
    """What any weapon meets, before its own armor defense."""
    ac = _usual_ac(referee, catalog, facing, armor_named(referee, catalog, facing.armor))
    return ac - whole_total(_openings(referee, catalog, facing, EXPOSING.on(target), shield=facing.shield))


def _usual_ac(referee: Referee, catalog: Catalog, facing: Situation, armor: Armor | None) -> int:
    if facing.defense is not None:
        return facing.defense
    ac = (armor.type if armor else UNARMORED) - facing.shield + _dexterity_adjustment(referee, catalog, facing)
    referee.assume("ac", Message("AC {}{} (see {defense})", ac, f", for {armor.name}" if armor else ""))
    return ac


def _dexterity_adjustment(referee: Referee, catalog: Catalog, facing: Situation) -> int:
    return ability(referee, catalog, DEXTERITY, facing.target_dex).numbers["ac_adjustment"]


def _openings(
    referee: Referee, catalog: Catalog, facing: Situation, exposed: Exposure, *, shield: bool, charged: bool = False
) -> Iterator[Step]:
    yield from [Step(each.cited, each.id, each.defense) for each in exposed if each.defense]
    if shield and (bare := next((each for each in exposed if each.no_shield), None)):
        yield Step(bare.cited, f"no shield: {bare.id}", -1)
    stiff = next((each for each in exposed if each.no_dexterity), None)
    bonus = min(_dexterity_adjustment(referee, catalog, facing), 0) if stiff or charged else 0
    if stiff and bonus:
        yield Step(stiff.cited, f"no Dexterity bonus: {stiff.id}", bonus)
    elif charged:
        yield Step("movement", "charging onto a longer weapon", bonus or -1)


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
