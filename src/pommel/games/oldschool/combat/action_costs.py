"""The attacks that a round allows: a routine, the secondary hand, blows won on a tie, and iteratives."""

from enum import Enum, auto

from msgspec.structs import replace

from pommel.games.oldschool.combat.prepare import ReadiedWeapon
from pommel.games.oldschool.options import AttackMode
from pommel.games.oldschool.state import Fighter
from pommel.games.oldschool.traits.hooks import Remark
from pommel.kernel import Referee
from pommel.messages import plural

TIE_STAND_IN = "the rule for tied initiative"


class Slot(Enum):
    ROUTINE = auto()
    OFF_HAND = auto()
    TIE = auto()
    ITERATIVE = auto()


def open_slot(readied: ReadiedWeapon, actor: Fighter) -> Slot | None:
    """The part of the round that an attack with this weapon would take, if any is left."""
    turn, melee = actor.turn, readied.melee
    if turn.activity:
        return None
    if readied.wielding.secondary:
        return None if turn.off_hand or turn.missile else Slot.OFF_HAND
    if not turn.made:
        return Slot.ROUTINE if melee or not turn.off_hand else None
    same = turn.weapon == readied.routine
    if same and turn.missile != melee and turn.made < readied.rate:
        return Slot.ROUTINE
    unused = not same and readied.routine not in turn.earlier
    if readied.part:
        return Slot.ROUTINE if unused and turn.missile != melee else None
    if turn.missile or readied.wielding.mode is AttackMode.PROJECTILE:
        return None
    if readied.claw and unused:
        return Slot.ROUTINE
    if melee and actor.tie_blows:
        return Slot.TIE
    extra = readied.iteratives.count
    allowed = int(extra) + (extra.denominator == 2 and not actor.winded)
    has_hand = melee or same or not turn.hands_full
    return Slot.ITERATIVE if has_hand and turn.iterative < allowed else None


def _no_slot(readied: ReadiedWeapon, actor: Fighter) -> Remark:
    turn = actor.turn
    if turn.activity:
        return "round", f"The wielder has spent this round {turn.activity}. End the turn first."
    if turn.missile:
        rule = "missile-hands" if readied.rate < readied.weapon.fire_rate else "fire-rate"
        return rule, f"{turn.weapon} has made its {plural(turn.made, 'attack')} for the round. End the turn first."
    if readied.wielding.mode is AttackMode.THROWN and turn.hands_full and readied.iteratives.count:
        return "multi-attack", "An iterative throw needs a free hand, and both are full."
    rule = "multi-attack" if readied.iteratives.count else "round"
    return rule, "The wielder has no attack left this round. End the turn first."


def take_slot(referee: Referee, readied: ReadiedWeapon, actor: Fighter) -> Fighter:
    """The wielder once an attack with this weapon has taken its part of the round."""
    turn, slot = actor.turn, open_slot(readied, actor)
    if slot is Slot.ROUTINE:
        name, missile = readied.routine, not readied.melee
        if turn.made and turn.weapon != name:
            return actor.noting(weapon=name, made=1, earlier=(*turn.earlier, turn.weapon))
        return actor.noting(weapon=name, missile=missile, hands_full=readied.wielding.hands_full, made=turn.made + 1)
    if slot is Slot.OFF_HAND:
        return actor.noting(off_hand=True)
    if slot is Slot.TIE:
        return replace(actor, tie_blows=actor.tie_blows - 1)
    if slot is Slot.ITERATIVE:
        half = turn.iterative >= int(readied.iteratives.count)
        return replace(actor, winded=2 if half else actor.winded).noting(iterative=turn.iterative + 1)
    referee.forbid(*_no_slot(readied, actor))
    return actor


def tie_blows(own: int, other: int) -> int:
    """The blows beyond its first that a tied initiative gives a weapon of speed `own`."""
    lead = other - own
    return 2 if lead >= 10 else int(lead >= min(5, 2 * own))
