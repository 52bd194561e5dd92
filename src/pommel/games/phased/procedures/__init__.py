"""Every action other than an attack."""

from pommel.games.phased.procedures import buying, equipment, harm, phases

PROCEDURES = (
    phases.phases,
    equipment.switch,
    equipment.wield,
    equipment.carry,
    buying.buy,
    buying.recover,
    harm.damage,
)
