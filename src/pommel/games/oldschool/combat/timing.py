"""When in the round an attack may come, where a table keeps the order."""

from contextlib import suppress

from msgspec.structs import replace

from pommel.errors import PommelError
from pommel.games.oldschool.combat.action_costs import Slot, iteratives_due, open_slot, tie_blows
from pommel.games.oldschool.combat.prepare import ReadiedWeapon, ready
from pommel.games.oldschool.combat.two_weapons import as_targets, with_options
from pommel.games.oldschool.conditions import DISMOUNTED, INERT, OUTPACED, PRONE
from pommel.games.oldschool.equipment.weapon import Setup
from pommel.games.oldschool.options import Situation
from pommel.games.oldschool.state import Fighter, Gait, Phase, Scene, Timing
from pommel.games.oldschool.traits.hooks import Way
from pommel.kernel import ACTOR, TARGET, Referee
from pommel.messages import Message

_WAIT = "End the turn, and the wielder acts again in its place."


def goes_first(readied: ReadiedWeapon, actor: Fighter) -> bool:
    at_ready = readied.situation.at_ready
    if at_ready is None:
        at_ready = readied.id in (actor.held or ())
    return at_ready and readied.skilled_in(Way.AT_READY) and not readied.supply.unloaded(actor)


def strikes_early(readied: ReadiedWeapon, actor: Fighter) -> bool:
    return bool(iteratives_due(readied, actor) if readied.melee else readied.iteratives.count and readied.rate > 1)


def outpacing(scene: Scene, who: int, blows: int, target_name: str) -> Scene:
    """With the other bound to wait for these blows, or for the end of their maker's turn. Only a table plays both."""
    if not scene.actor.at_table:
        return scene
    other = TARGET if who == ACTOR else ACTOR
    waiting = replace(OUTPACED.of(1, to_turn_end=True), source=target_name * (who == TARGET))
    scene = scene.with_target(replace(scene.who(who), first_blows=blows), who)
    return scene.with_target(OUTPACED.inflict(scene.who(other), waiting), other)


def check_not_outpaced(referee: Referee, actor: Fighter) -> None:
    if outpaced := OUTPACED.on(actor):
        why = f"{outpaced.source} strikes first. Make those blows, or give them up by clearing {OUTPACED.id}."
        referee.forbid("initiative", why)


def check_timing(referee: Referee, readied: ReadiedWeapon, facing: Situation, actor: Fighter, target: Fighter) -> None:
    check_not_outpaced(referee, actor)
    if actor.timing is None or (slot := open_slot(readied, actor)) is None:
        return
    phase = actor.timing.phase
    if phase is Phase.GO_FIRST and not goes_first(readied, actor):
        referee.forbid("initiative", f"Only a crossbow at the ready Goes First. {_WAIT}")
    if phase is Phase.EARLY and slot is Slot.ROUTINE and not strikes_early(readied, actor):
        referee.forbid("extra-attacks", f"{readied.id} makes no early attack in this round. {_WAIT}")
    if slot is Slot.ITERATIVE and phase not in (Phase.LATE, Phase.SEGMENT, Phase.FREE):
        referee.forbid("extra-attacks", f"The extra attack comes late in the round. {_WAIT}")
    if phase in (Phase.HIGH, Phase.TIED, Phase.EARLY):
        if readied.supply.unloaded(actor):
            referee.forbid("loading", f"{readied.id} is loaded by the attack itself, in LOW initiative. {_WAIT}")
        if actor.turn.delayed:
            referee.forbid("remove-net", f"Lifting the net delays the attack to LOW initiative. {_WAIT}")
    if slot is Slot.TIE or phase is Phase.TIED:
        _check_tie(referee, readied, facing.target_name, actor, target, slot)


def _check_tie(
    referee: Referee, readied: ReadiedWeapon, name: str, actor: Fighter, target: Fighter, slot: Slot
) -> None:
    own, other = actor.timing or Timing(), target.timing or Timing()
    rival, speed = other.speed if other.die == own.die else 0, max(readied.speed or 0, own.speed)
    if slot is not Slot.TIE:
        if speed > max(rival, own.speed) and rival >= own.speed and rival and not target.turn.spent_on:
            why = f"{readied.id} is slower than the weapon that took this place, and than {name}'s."
            referee.forbid("speed-tie", why)
    elif not rival or tie_blows(speed, rival) <= actor.turn.tied:
        referee.forbid("speed-tie", f"{readied.id} wins no more blows against {name}.")
    elif actor.turn.tied and own.phase is not Phase.THIRD_BLOW:
        referee.forbid("speed-tie", f"The third blow lands together with {name}'s. {_WAIT}")


def aimed(referee: Referee, readied: ReadiedWeapon, facing: Situation, actor: Fighter) -> Fighter:
    """Only a multi-attack shares a fire rate among foes."""
    if readied.melee or readied.rate == 1 or readied.iteratives.count or readied.arm.printed:
        return actor
    if actor.turn.aimed_at not in ("", facing.target_name):
        why = f"Without a multi-attack, a round's missiles are all for one foe: {actor.turn.aimed_at}."
        referee.forbid("multi-attack", why)
    return actor.noting(aimed_at=facing.target_name)


def check_declared(referee: Referee, setup: Setup, readied: ReadiedWeapon, scene: Scene) -> None:
    """A fight's order knows who ties and who charges, so no option can say otherwise."""
    situation, actor, target = readied.situation, scene.actor, scene.target
    name, charging = situation.target_name, target.turn.is_on_the_move(Gait.CHARGING)
    if setup.situation.tied_speed is not None:
        referee.forbid("speed-tie", Message("The order settles ties in a fight, so leave out {tied_speed}."))
    if situation.target_charging and not charging:
        referee.forbid("movement", f"{name} is not charging.")
    if situation.braced and charging and (target.turn.has_attacked or actor.turn.gait):
        referee.forbid("brace", "A weapon is set by one who stands still, before the charge lands.")
    sets_out = situation.charging and readied.melee and not actor.turn.spent_on
    if sets_out and (longer := longer_weapon(referee, setup, target, readied)):
        why = f"{name}'s {longer} is longer, and strikes first. Begin with the procedure charge."
        referee.forbid("movement", why)


def longer_weapon(referee: Referee, setup: Setup, target: Fighter, charger: ReadiedWeapon) -> str:
    """One in the target's hands with which it can meet this charge, if it has any."""
    if INERT.on(target) or PRONE.on(target) or (target.turn.spent_on and not target.turn.past):
        return ""
    for id in target.held or ():
        with suppress(PommelError):
            readied = targets_weapon(Referee(referee.house), setup, target, id)
            if readied.melee and readied.length_ft > charger.length_ft:
                return id
    return ""


def targets_weapon(referee: Referee, setup: Setup, target: Fighter, name: str) -> ReadiedWeapon:
    arm = as_targets(setup, setup.target_arm(name))
    arm = with_options(arm, mounted=arm.situation.mounted and not DISMOUNTED.on(target))
    grip = arm.own.get("grip") or target.state_of(arm.id).grip
    return ready(referee, arm, setup.catalog, grip)
