"""Moving, charging, fleeing and standing up."""

from msgspec.structs import replace

from pommel.games.oldschool.combat.action_costs import Slot, open_slot
from pommel.games.oldschool.combat.attack import check_usable
from pommel.games.oldschool.combat.moves import charged, moved, range_ft, stood_up
from pommel.games.oldschool.combat.prepare import on_foot_if_dismounted, ready
from pommel.games.oldschool.combat.timing import longer_weapon, outpacing
from pommel.games.oldschool.combat.to_hit import AT_THE_FLEEING, CHARGE_BONUS
from pommel.games.oldschool.combat.turn import Matchup
from pommel.games.oldschool.combat.two_weapons import take_up
from pommel.games.oldschool.conditions import PRONE
from pommel.games.oldschool.equipment.weapon import Setup
from pommel.games.oldschool.state import Gait, Phase, Scene, Turn
from pommel.kernel import TARGET, Play
from pommel.messages import Message
from pommel.toolkit.procedures import procedure, report


def _go(setup: Setup, scene: Scene, play: Play, gait: Gait, title: str, then: str, outcome: str) -> Scene:
    actor = moved(play, setup.situation, scene.actor, gait)
    play.stand_in("movement", "the rules for movement")
    report(play, title, "movement", f"Up to {range_ft(setup.situation, actor, gait)} ft. {then}", outcome)
    return scene.with_actor(replace(actor, first_blows=0))


@procedure("Move, clear of any melee.", "--race dwarf", weapon="none")
def move(setup: Setup, scene: Scene, play: Play) -> Scene:
    return _go(setup, scene, play, Gait.MOVING, "Move", "The round allows a throw as well, and nothing else.", "moved")


@procedure("Move into melee.", "", weapon="none")
def close(setup: Setup, scene: Scene, play: Play) -> Scene:
    """A table may name the foe, as it does for a charge."""
    then = "Neither side strikes in this round."
    if scene.target.at_table:
        then = f"That brings it to {setup.situation.target_name}. {then}"
    return _go(setup, scene, play, Gait.CLOSING, "Close", then, "closed")


@procedure("Run from melee, which gives each foe there an attack.", "", weapon="none")
def flee(setup: Setup, scene: Scene, play: Play) -> Scene:
    scene = _go(setup, scene, play, Gait.FLEEING, "Flee", "The round allows nothing else.", "fled")
    play.effect(
        "reactions", Message("Each foe in melee has one attack at +{}, with {opportunity:True}.", AT_THE_FLEEING)
    )
    return scene


@procedure("Spend the round on standing up.", "", weapon="none")
def stand(setup: Setup, scene: Scene, play: Play) -> Scene:
    """Where there is no state, the wielder is taken to be prone."""
    actor = scene.actor
    actor = stood_up(play, actor if actor.at_table or actor.items else PRONE.inflict(actor))
    play.verdict("standing")
    return scene.with_actor(actor)


@procedure("Start a charge, which a longer weapon meets first.", "long sword", targeted=True)
def charge(setup: Setup, scene: Scene, play: Play) -> Scene:
    situation = replace(setup.situation, charging=True, thrown=False)
    readied = ready(play, setup.under(situation).main, setup.catalog, situation.grip)
    readied = on_foot_if_dismounted(play, readied, scene.actor)
    if not readied.melee or readied.weapon.garrote:
        play.forbid("movement", f"A charge ends in a melee attack, and {readied.id} makes none.")
    check_usable(play, readied, scene.actor)
    actor = charged(play, situation, take_up(scene.actor, readied), readied.length_ft)
    play.stand_in("movement", "the rules for movement")
    text = f"Up to {range_ft(situation, actor, Gait.CHARGING)} ft., to attack at +{CHARGE_BONUS}."
    report(play, f"Charge with {readied.id}", "movement", text, "charging")
    scene = scene.with_actor(actor)
    if longer := longer_weapon(play, setup, scene.target, readied):
        play.effect("movement", f"{situation.target_name}'s {longer} is longer, and strikes first with meet-charge.")
        return outpacing(scene, TARGET, 1, situation.target_name)
    return scene


@procedure("Strike a charger first, with a longer weapon.", "spear --ac 6", targeted=True, off_turn=True)
def meet_charge(setup: Setup, scene: Scene, play: Play) -> Scene:
    """It is the round's own routine, made ahead of its place."""
    matchup = Matchup(setup.under(replace(setup.situation, target_charging=True, thrown=False)), play)
    scene, rival, timing = matchup.open(scene), scene.target.turn, scene.actor.timing
    main = on_foot_if_dismounted(play, matchup.main, scene.actor)
    if scene.target.at_table and (rival.has_attacked or not rival.is_on_the_move(Gait.CHARGING)):
        play.forbid("movement", f"{setup.situation.target_name} has no charge under way.")
    rival_ft = setup.situation.charger_length if rival.reach_ft is None else rival.reach_ft
    if matchup.off_turn or not main.melee or main.length_ft <= (rival_ft or 0):
        play.forbid("movement", f"Only a longer melee weapon strikes before a charge, and {main.id} is none.")
    actor = replace(scene.actor, turn=Turn()) if scene.actor.turn.past else scene.actor
    actor.check_unspent(play, "round", "wielder")
    scene = matchup.attack(scene.with_actor(replace(actor, timing=timing and replace(timing, phase=Phase.FREE))), play)
    while (weapon := matchup.next_weapon(scene)) and open_slot(weapon, scene.actor) in (Slot.ROUTINE, Slot.OFF_HAND):
        scene = matchup.attack(scene, play)
    return scene.with_actor(replace(scene.actor, timing=timing))
