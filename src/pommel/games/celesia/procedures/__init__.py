"""Every action other than an attack."""

from pommel.games.celesia.procedures import buying, equipment, harm, maneuvers, stances

PROCEDURES = (
    *(equipment.reload, equipment.wield, buying.ammunition, buying.buy, equipment.repair, equipment.recover),
    *stances.STANCES,
    *(maneuvers.maneuver, maneuvers.skill, maneuvers.coup_de_grace, maneuvers.pull_free, maneuvers.extinguish),
    *(harm.powder_detonation, harm.damage),
)
