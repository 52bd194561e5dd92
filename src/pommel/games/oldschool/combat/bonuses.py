"""What abilities, magic and the hands add to an attack and its damage."""

from collections.abc import Iterator

from pommel.games.oldschool.equipment.tables import DEXTERITY, STRENGTH, ability
from pommel.games.oldschool.equipment.weapon import Arm
from pommel.games.oldschool.options import AttackMode, Situation
from pommel.games.oldschool.traits.hooks import Form
from pommel.kernel import Catalog, Referee, Step


def _magic(arm: Arm, pummels: bool) -> Step:
    plus = arm.situation.plus or (arm.printed.enhancement if arm.printed else 0)
    if pummels and plus:
        return Step("pummel", "magic", plus, why_not="it does not pummel as magic")
    return Step("attack-roll", "magic", plus)


def _strength(referee: Referee, catalog: Catalog, situation: Situation, column: str) -> Step:
    row = ability(referee, catalog, STRENGTH, situation.strength)
    return Step("abilities", f"Strength {situation.strength}", row.numbers[column])


def attack_bonuses(referee: Referee, catalog: Catalog, arm: Arm, mode: AttackMode, pummels: bool) -> Iterator[Step]:
    situation = arm.situation
    if arm.printed and arm.printed.attack is not None:
        yield Step("attack-roll", "printed bonus", arm.printed.attack)
    else:
        if mode is not AttackMode.PROJECTILE:
            yield _strength(referee, catalog, situation, "attack")
        if mode is not AttackMode.MELEE:
            aim = ability(referee, catalog, DEXTERITY, situation.dex).numbers["missile"]
            yield Step("abilities", f"Dexterity {situation.dex}", aim)
        yield _magic(arm, pummels)
    yield Step("attack-roll", "the GM's bonus", situation.attack_bonus)


def damage_bonuses(referee: Referee, catalog: Catalog, arm: Arm, mode: AttackMode, form: Form) -> Iterator[Step]:
    if not arm.printed:
        if mode is not AttackMode.PROJECTILE and not form.fitting_dice:
            yield _strength(referee, catalog, arm.situation, "extra_damage")
        yield _magic(arm, form.pummels)
    yield Step("attack-roll", "the GM's bonus", arm.situation.damage_bonus)


def hand_penalty(referee: Referee, catalog: Catalog, situation: Situation, rule: str, *, secondary: bool) -> Step:
    referee.stand_in("two-weapons", "the two-weapon penalties")
    deftness = ability(referee, catalog, DEXTERITY, situation.dex).numbers["missile"]
    label = "secondary hand" if secondary else "primary of two weapons"
    label += f", with Dexterity {situation.dex}" if deftness else ""
    return Step(rule, label, min((-4 if secondary else -2) + deftness, 0))
