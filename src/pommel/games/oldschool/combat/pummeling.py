"""What a pummel strikes with: a fist, a gauntlet, a claw or a pommel."""

from msgspec.structs import replace

from pommel.games.oldschool.combat.classes import Training, untrained
from pommel.games.oldschool.combat.training import training
from pommel.games.oldschool.combat.wielding import is_claw
from pommel.games.oldschool.equipment.gear import armor_named
from pommel.games.oldschool.equipment.reading import WEAPONS
from pommel.games.oldschool.equipment.sizes import Size
from pommel.games.oldschool.equipment.weapon import Arm, Weapon
from pommel.games.oldschool.options import Situation
from pommel.games.oldschool.traits.hooks import Remark, Way
from pommel.kernel import Catalog, Referee
from pommel.messages import Message


def _in_metal(referee: Referee, catalog: Catalog, situation: Situation) -> bool:
    armor = armor_named(referee, catalog, situation.wielder_armor)
    return armor is not None and armor.metal


def _with_pommel(referee: Referee, catalog: Catalog, weapon: Weapon, situation: Situation) -> bool:
    if weapon.traits.permit(Way.PUMMELING) or is_claw(weapon, situation):
        return False
    return referee.decide("pommel-in-armor", allowed=True, gauntlet=not _in_metal(referee, catalog, situation))


def pummel_training(referee: Referee, catalog: Catalog, weapon: Weapon, situation: Situation) -> Training:
    """For pummeling with a weapon that is not made for it."""
    if _with_pommel(referee, catalog, weapon, situation):
        return untrained(referee, catalog, situation, "a pommel is improvised", "pummel", fixed=True)
    return training(referee, catalog, catalog.find(WEAPONS, "fist"), situation)


def as_pummel(referee: Referee, catalog: Catalog, arm: Arm, *, one_handed: bool) -> tuple[Weapon, Remark | None]:
    """The figures that the blow has, and the rule and reason if they need one."""
    weapon, situation, why = arm.weapon, arm.situation, ""
    if barring := weapon.barred_by(Way.PUMMELING):
        referee.forbid(barring.id, barring.refusal)
    elif _with_pommel(referee, catalog, weapon, situation):
        if not one_handed:
            referee.forbid("pummel", f"Only a melee weapon in one hand can pummel, and {weapon.name} is not used so.")
        club = catalog.find(WEAPONS, "club", referee)
        return replace(club, name=weapon.name), ("pummel", "The pommel strikes as a club.")
    elif not is_claw(weapon, situation) and (weapon.fist or not weapon.traits.permit(Way.PUMMELING)):
        if _in_metal(referee, catalog, situation):
            weapon, why = catalog.find(WEAPONS, "gauntlet", referee), "In metal armor the blow is a gauntlet's."
        elif not situation.pummel:
            why = Message("Without a special ability ({lethal_fists}), a fist can only pummel.")
    if situation.size >= Size.LARGE and situation.pummel_die is None and not arm.printed:
        referee.ask("pummel_die", f"Which die does a {situation.size} creature pummel with: 1d4, 1d8, 1d10?")
    if situation.pummel_die:
        weapon = replace(weapon, dice=situation.pummel_die, dice_large=situation.pummel_die)
    return weapon, ("pummel", why) if why else None
