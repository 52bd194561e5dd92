"""Shots, and weapons to throw. Nothing is loaded: each comes straight from the stock."""

from collections.abc import Iterable
from fractions import Fraction

from pommel.games.phased.equipment.weapon import Arm, Weapon
from pommel.games.phased.state import Fighter
from pommel.kernel import weapon_of


def with_spares(actor: Fighter, arms: Iterable[Arm]) -> Fighter:
    for arm in arms:
        if arm.situation.spares is not None and arm.weapon.stock:
            actor = actor.with_stock(arm.weapon.stock, arm.situation.spares)
    return actor


def has_run_out(actor: Fighter, weapon: Weapon) -> bool:
    """A weapon that is thrown is its own stock, so with none left it cannot strike in melee either."""
    return actor.spares(weapon.stock) == 0


def is_gone(actor: Fighter, id: str) -> bool:
    """Whether this is a weapon to throw, and the last of them has been."""
    return actor.spares(weapon_of(id)) == 0


def shot_price(weapon: Weapon) -> Fraction | None:
    """An entry prices a weapon to throw, and no ammunition."""
    return weapon.cost_gp if weapon.melee else None
