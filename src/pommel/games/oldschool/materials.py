"""Silver and cold iron: what can be made of them, and at what price."""

from fractions import Fraction

from pommel.games.oldschool.figures import AMMUNITION
from pommel.games.oldschool.scale import Size
from pommel.games.oldschool.situation import Material, Situation
from pommel.games.oldschool.weapon import Kind, Weapon
from pommel.kernel import Catalog, Referee

SILVER_SHOT_GP = 1
SILVER_SMALL_GP = 25


def check_material(referee: Referee, weapon: Weapon, situation: Situation) -> None:
    if situation.material is Material.ORDINARY:
        return
    if weapon.kind is Kind.NATURAL:
        referee.forbid(situation.material.value, f"{weapon.name} is not made of anything. Leave out --material.")
    elif situation.material is Material.SILVER and not (situation.improvised or takes_silver(weapon)):
        referee.forbid(
            "silver",
            f"Only a bludgeoning or piercing weapon can be silvered, and {weapon.name} is neither. "
            "Add --improvised to use it as an object covered in silver.",
        )


def takes_silver(weapon: Weapon) -> bool:
    return "bludgeoning" in weapon.types or "piercing" in weapon.types


def clumsy(weapon: Weapon, situation: Situation) -> str:
    """The rule that makes it an improvised weapon, if one does."""
    if situation.material is Material.COLD_IRON and not situation.masterwork:
        return "cold-iron"
    if situation.material is Material.SILVER and not takes_silver(weapon):
        return "silver"
    return "improvised" if situation.improvised or "improvised" in weapon.traits else ""


def brittle(referee: Referee, weapon: Weapon, situation: Situation) -> bool:
    """Whether a natural 1 destroys it. A launcher's material is that of its shot, which is spent anyway."""
    if "primitive" in weapon.traits:
        return True
    if situation.material is not Material.COLD_IRON or weapon.kind is Kind.LAUNCHED:
        return False
    return referee.decide("masterwork-iron", primitive=True, sound=not situation.masterwork)


def _cold_iron_gp(situation: Situation) -> int:
    return 500 if situation.masterwork else 250


def price_gp(referee: Referee, weapon: Weapon, situation: Situation) -> Fraction | None:
    usual, size = weapon.price_gp, weapon.size if situation.weapon_size is None else situation.weapon_size
    if usual is None or situation.material is Material.ORDINARY or weapon.kind is Kind.LAUNCHED:
        return usual
    if situation.material is Material.COLD_IRON:
        return usual + _cold_iron_gp(situation)
    if size is Size.SMALL:
        return referee.decide("silver-price", whole=Fraction(SILVER_SMALL_GP), added=usual + SILVER_SMALL_GP)
    return usual + (150 if size is Size.MEDIUM else 300)


def shot_price_gp(referee: Referee, catalog: Catalog, weapon: Weapon, situation: Situation) -> Fraction | None:
    listed = catalog.get(AMMUNITION, weapon.ammunition)
    usual = listed.price_gp if listed else None
    if situation.material is Material.SILVER:
        whole = Fraction(SILVER_SHOT_GP)
        return referee.decide("silver-price", whole=whole, added=whole + (usual or 0))
    return usual if situation.material is Material.ORDINARY else None
