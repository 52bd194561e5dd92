"""Every action other than an attack."""

from pommel.games.aether.procedures import buying, equipment, harm, mechanisms, movement, skills

PROCEDURES = (
    *(equipment.reload, mechanisms.chamber, mechanisms.prime, mechanisms.transform, mechanisms.pull),
    *(equipment.wield, movement.move, buying.buy, equipment.recover),
    *(skills.appraisal, skills.mechanics, skills.skill_check, harm.damage),
)
