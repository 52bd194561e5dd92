"""Every action other than an attack."""

from pommel.games.phased.procedures import buying, equipment, harm, movement, phases

PROCEDURES = (
    phases.phases,
    equipment.switch,
    equipment.wield,
    equipment.carry,
    movement.move,
    movement.stand,
    buying.buy,
    buying.recover,
    harm.damage,
)
