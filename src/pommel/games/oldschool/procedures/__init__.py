"""Every action other than an attack."""

from pommel.games.oldschool.procedures import buying, equipment, first_strike, garrote, harm, maneuvers, movement
from pommel.games.oldschool.procedures.entangling import escape, pulling, struggle

PROCEDURES = (
    *(first_strike.initiative, first_strike.speed_tie),
    *(movement.move, movement.close, movement.charge, movement.meet_charge, movement.flee, movement.stand),
    *(maneuvers.strike, maneuvers.pummel, maneuvers.disarm, maneuvers.snag, maneuvers.envelop),
    *(escape.cut_line, escape.cut_net, escape.remove_net),
    *(pulling.fight_pull, pulling.pull_wielder, pulling.pull, pulling.hold_fast, pulling.let_go),
    *(garrote.garrote, garrote.strangle, struggle.break_free, struggle.break_garrote, struggle.strike_back),
    *(pulling.release, equipment.reload, equipment.wield, equipment.recover, equipment.repair),
    *(buying.buy, buying.commission, harm.damage, harm.rest),
)
