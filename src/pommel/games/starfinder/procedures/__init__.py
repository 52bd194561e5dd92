"""Every action other than an attack."""

from pommel.games.starfinder.procedures import buying, equipment, harm, maneuvers

PROCEDURES = (
    *(equipment.reload, equipment.recharge, buying.shop, buying.buy, equipment.recover, equipment.wield),
    *(equipment.toggle_stun, equipment.jam, maneuvers.maneuver, maneuvers.escape, maneuvers.first_aid),
    *(harm.rest, harm.damage),
)
