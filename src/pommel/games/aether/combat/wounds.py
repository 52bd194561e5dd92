"""What the loss of Health does. Each penalty starts under a share of the full figure."""

from fractions import Fraction

from pommel.games.aether.options import Situation
from pommel.games.aether.state import Fighter
from pommel.games.aether.traits.hooks import Edge

HINDERS_CHECKS = 30
HALVES_SPEED = 20
HINDERS_ATTACKS = HINDERS_SAVES = 10


def is_under(percent: int, health: Fraction | None, full: Fraction | None) -> bool:
    return health is not None and full is not None and health * 100 < percent * full


def wielder_is_under(percent: int, situation: Situation, actor: Fighter) -> bool:
    return is_under(percent, situation.health if actor.hp is None else actor.hp, situation.full_health)


def hindrance(percent: int) -> Edge:
    return Edge("wounds", f"under {percent}% of full Health", -1)
