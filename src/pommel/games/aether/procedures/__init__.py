"""Every action other than an attack."""

from pommel.games.aether.procedures import buying, equipment, harm, mechanisms, movement, skills

PROCEDURES = (
    *(equipment.reload, mechanisms.chamber, mechanisms.prime, mechanisms.transform, mechanisms.pull),
    *(equipment.wield, buying.buy, equipment.recover, movement.move, movement.stand, movement.disengage),
    *(skills.appraisal, skills.mechanics, skills.skill_check, skills.stabilize, harm.extinguish, harm.damage),
)
