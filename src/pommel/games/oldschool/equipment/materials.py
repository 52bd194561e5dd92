"""Silver and cold iron: what can be made of them, and at what price."""

from fractions import Fraction

from pommel.games.oldschool.equipment.gear import AMMUNITION
from pommel.games.oldschool.equipment.sizes import Size
from pommel.games.oldschool.equipment.weapon import Kind, Weapon, size_of
from pommel.games.oldschool.options import Material, Situation
from pommel.kernel import Catalog, Referee
from pommel.messages import Message

SILVER_SHOT_GP = 1
SILVER_SMALL_GP = 25


def check_material(referee: Referee, weapon: Weapon, situation: Situation) -> None:
    if situation.material is Material.ORDINARY:
        return
    if weapon.kind is Kind.NATURAL:
        why = Message("{} is not made of anything. Leave out {material}.", weapon.name)
        referee.forbid(situation.material.value, why)
    elif situation.material is Material.SILVER and not (situation.improvised or _takes_silver(weapon)):
        unfit = f"Only a bludgeoning or piercing weapon can be silvered, and {weapon.name} is neither."
        referee.forbid("silver", Message("{} Add {improvised:True} to use it as an object covered in silver.", unfit))


def _takes_silver(weapon: Weapon) -> bool:
    return "bludgeoning" in weapon.types or "piercing" in weapon.types


def clumsy(weapon: Weapon, situation: Situation) -> str:
    """The rule that makes it an improvised weapon, if one does."""
    if situation.material is Material.COLD_IRON and not situation.masterwork:
        return "cold-iron"
    if situation.material is Material.SILVER and not _takes_silver(weapon):
        return "silver"
    return "improvised" if situation.improvised or weapon.features.improvised else ""


def brittle(referee: Referee, weapon: Weapon, situation: Situation) -> bool:
    """Whether a natural 1 destroys it. A launcher's material is that of its shot, which is spent anyway."""
    if weapon.features.brittle:
        return True
    if situation.material is not Material.COLD_IRON or weapon.kind is Kind.LAUNCHED:
        return False
    return referee.decide("masterwork-iron", primitive=True, sound=not situation.masterwork)


def tarnishes(weapon: Weapon, situation: Situation) -> bool:
    """Whether its hits wear its silver away."""
    return situation.material is Material.SILVER and weapon.kind is not Kind.LAUNCHED


def price_gp(referee: Referee, weapon: Weapon, situation: Situation) -> Fraction | None:
    usual, size = weapon.price_gp, size_of(weapon, situation)
    if usual is None or situation.material is Material.ORDINARY or weapon.kind is Kind.LAUNCHED:
        return usual
    if situation.material is Material.COLD_IRON:
        return usual + (500 if situation.masterwork else 250)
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


def of_material(name: str, material: Material) -> str:
    return name if material is Material.ORDINARY else f"{material.adjective.capitalize()} {name.lower()}"
