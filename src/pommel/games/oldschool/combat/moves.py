"""What moving costs and allows: a move, a charge, a flight and the blow that it draws, and standing up."""

from fractions import Fraction

from msgspec.structs import replace

from pommel.games.oldschool.combat.ammunition import is_prone
from pommel.games.oldschool.conditions import CONDITIONS, DISMOUNTED, PRONE
from pommel.games.oldschool.equipment.sizes import MELEE_RANGE_FT
from pommel.games.oldschool.options import Race, Situation
from pommel.games.oldschool.state import Fighter, Gait, Phase
from pommel.kernel import Play, Referee

USUAL_FT = 120
SHORT_LEGS_FT = 90
SEGMENTS = 10
CHARGE_EVERY_ROUNDS = 10
_SHORT_LEGGED = (Race.DWARF, Race.GNOME, Race.HALFLING)


def range_ft(situation: Situation, actor: Fighter, gait: Gait) -> int:
    """How far it can go now."""
    feet = situation.movement
    if feet is None:
        feet = SHORT_LEGS_FT if situation.race in _SHORT_LEGGED else USUAL_FT
    if gait is Gait.CHARGING:
        feet *= 2
    if any(each.slowed for each in CONDITIONS.on(actor)):
        feet //= 2
    return feet // SEGMENTS if actor.timing and actor.timing.phase is Phase.SEGMENT else feet


def moved(referee: Referee, situation: Situation, actor: Fighter, gait: Gait) -> Fighter:
    """One who closes or charges need only come within melee range of what is `distance` away."""
    turn, toward = actor.turn, gait in (Gait.CLOSING, Gait.CHARGING)
    only_threw = turn.thrown and not (turn.activity or turn.gait or turn.iterative)
    if gait is Gait.MOVING and only_threw:
        actor.check_able(referee, "movement", "wielder")
    else:
        actor.check_unspent(referee, "movement", "wielder")
    actor.check_place(referee, "wielder")
    for kind in CONDITIONS.on(PRONE.inflict(actor) if is_prone(situation, actor) else actor):
        if kind.rooted or (kind.leashed and not toward):
            referee.forbid(kind.cited, f"The wielder is {kind.id}, and cannot move{' away' * kind.leashed}.")
    if (situation.distance or 0) > (feet := range_ft(situation, actor, gait)) + MELEE_RANGE_FT * toward:
        referee.forbid("movement", f"The wielder can go {feet} ft. now, and {situation.distance} ft. is too far.")
    return actor.noting(gait=gait)


def charged(referee: Referee, situation: Situation, actor: Fighter, reach_ft: Fraction) -> Fighter:
    """Only a table counts the rounds to the next. Elsewhere each request may tell of a new fight."""
    if actor.blown:
        why = f"A charge comes once in {CHARGE_EVERY_ROUNDS} rounds, and the next is {actor.blown} away."
        referee.forbid("movement", why)
    actor = moved(referee, situation, actor, Gait.CHARGING).noting(reach_ft=reach_ft)
    return replace(actor, blown=CHARGE_EVERY_ROUNDS) if actor.at_table else actor


def as_moving(facing: Situation, actor: Fighter, target: Fighter) -> Situation:
    """The options, with what the state knows of charges and mounts."""
    if actor.turn.gait is Gait.CHARGING:
        facing = replace(facing, charging=True)
    if target.turn.is_on_the_move(Gait.CHARGING):
        facing = replace(facing, target_charging=True, charger_length=target.turn.reach_ft)
    return replace(facing, target_mounted=False) if facing.target_mounted and DISMOUNTED.on(target) else facing


def parting_blow(referee: Referee, facing: Situation, actor: Fighter, target: Fighter) -> Fighter:
    """It costs nothing. Only a fight's order knows who has fled; elsewhere the GM's word will do."""
    name = facing.target_name
    if actor.timing and not target.turn.is_on_the_move(Gait.FLEEING):
        referee.forbid("reactions", f"{name} has not fled in this round.")
    if name in actor.parting_blows:
        referee.forbid("reactions", f"The wielder has had its one attack as {name} fled.")
    return replace(actor, parting_blows=(*actor.parting_blows, name))


def stood_up(play: Play, actor: Fighter) -> Fighter:
    if not PRONE.on(actor):
        play.forbid("prone", "The wielder is not prone.")
    actor = actor.busy(play, "prone", "wielder", "standing up")
    play.begin("Stand up")
    play.effect("prone", "It takes the round's action.")
    return PRONE.end(actor)
