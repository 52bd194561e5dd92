"""Rolls that a weapon takes part in besides attacks: maneuvers, skills and the coup de grace."""

from enum import StrEnum
from typing import Annotated

from pommel.games.celesia.attack import circumstances, hindrance
from pommel.games.celesia.blow import damages
from pommel.games.celesia.bout import Matchup
from pommel.games.celesia.columns import WEAPONS
from pommel.games.celesia.groups import PULL_FREE_DC
from pommel.games.celesia.hands import take_up
from pommel.games.celesia.harm import in_words
from pommel.games.celesia.hold import Arm, Mode
from pommel.games.celesia.saves import saves
from pommel.games.celesia.situation import Situation
from pommel.games.celesia.splash import FIRE_DC
from pommel.games.celesia.state import Scene, in_acts
from pommel.games.celesia.strike import strike_of
from pommel.games.celesia.supply import expend, let_fly
from pommel.games.celesia.traits import TRAITS
from pommel.games.celesia.weapon import Weapon
from pommel.kernel.options import scene as option
from pommel.kernel.play import Check, Play
from pommel.kernel.setup import Setup
from pommel.kernel.state import Condition, weapon_of
from pommel.kernel.steps import Step, counted, total

TURNED_BY = 10


class Maneuver(StrEnum):
    BULL_RUSH = "bull-rush"
    DISARM = "disarm"
    SUNDER = "sunder"
    TRIP = "trip"
    DRAG = "drag"
    GRAPPLE = "grapple"
    REPOSITION = "reposition"


class Skill(StrEnum):
    CONCEAL = "conceal"
    FEINT = "feint"
    PERFORMANCE = "performance"
    CONCENTRATION = "concentration"


class Maneuvering(Situation, frozen=True, kw_only=True):
    maneuver: Annotated[Maneuver | None, option("Which maneuver.", common=True)] = None
    target_weapon: Annotated[str, option("The weapon to be disarmed.")] = ""
    keep_weapon: Annotated[bool, option("Fall, and keep the weapon, if a trip is turned.")] = False


class Trying(Situation, frozen=True, kw_only=True):
    skill: Annotated[Skill | None, option("Which check.", common=True)] = None
    modifier: Annotated[int, option("The skill's own modifier.", -20, 100, True)] = 0
    dc: Annotated[int | None, option("The DC, or the opposing roll.", -20, 200, True)] = None
    spell_level: Annotated[int, option("The spell's level, for concentration.", 0, 10)] = 0


def _advantage(situation: Situation) -> int:
    return situation.advantage - situation.disadvantage


def trait_bonuses(arm: Arm | None, check: str) -> tuple[Step, ...]:
    return counted(*(Step(id, id, TRAITS[id].checks.get(check, 0)) for id in (arm.weapon.traits if arm else ())))


def maneuver(setup: Setup[Weapon, Maneuvering], scene: Scene, play: Play) -> Scene:
    situation, arm, actor = setup.situation, setup.arm, scene.actor
    kind = situation.maneuver or actor.turn.free_maneuver or play.ask("maneuver", "Which maneuver?", tuple(Maneuver))
    if kind == Maneuver.TRIP and arm and "trip" not in arm.weapon.traits:
        play.forbid("trip", f"{arm.id} lacks the Trip trait. Name no weapon to trip without one.")
    prize = setup.catalog.find(WEAPONS, situation.target_weapon) if situation.target_weapon else None
    if kind == Maneuver.DISARM and prize and "free-hand" in prize.traits:
        play.forbid("free-hand", f"{prize.name} is a Free-Hand weapon, and cannot be disarmed.")
    acts = 2 if kind in (Maneuver.DRAG, Maneuver.GRAPPLE, Maneuver.REPOSITION) else 1
    free = actor.turn.free_maneuver == kind
    actor = actor.acting(play, 0 if free else acts, situation.haste, f"A {kind}").noting(free_maneuver="")
    play.begin(f"{kind.capitalize().replace('-', ' ')} ({'a free action' if free else in_acts(acts)})")
    modifiers = counted(
        Step("maneuver", "base attack bonus", situation.bab),
        Step("maneuver", "Strength", situation.strength),
        Step("maneuver", "Dexterity", situation.dex),
        Step("maneuver", f"{situation.size} wielder", -situation.size.attack),
        Step("maneuver", "GM's bonus", situation.attack_bonus),
        *trait_bonuses(arm, kind),
    )
    against = situation.defense if situation.maneuver_defense is None else situation.maneuver_defense
    advantage = _advantage(situation)
    roll = play.check(Check("maneuver", kind, modifiers, against, "maneuver defense", (), advantage, 20, 1, 20))
    target = scene.target
    if roll.succeeds():
        play.verdict("success")
        play.effect("maneuver", f"The {kind.replace('-', ' ')} works.")
        if kind == Maneuver.TRIP:
            target = target.with_condition(Condition("prone"))
        elif kind == Maneuver.GRAPPLE:
            actor, target = actor.with_condition(Condition("grappled")), target.with_condition(Condition("grappled"))
        elif kind == Maneuver.DISARM and prize:
            target = target.dropping(next((id for id in target.held or () if weapon_of(id) == prize.name), ""))
    elif kind in (Maneuver.TRIP, Maneuver.DISARM) and not roll.beats_by(1 - TURNED_BY):
        play.verdict("turned")
        if kind == Maneuver.DISARM:
            play.effect("maneuver", "It fails by 10: the wielder is disarmed instead.")
            actor = actor.dropping(arm.id) if arm and "free-hand" not in arm.weapon.traits else actor
        elif arm and not situation.keep_weapon:
            play.effect("trip", f"It fails by 10: the wielder drops {arm.id} to stay standing.")
            actor = actor.dropping(arm.id)
        else:
            play.effect("maneuver", "It fails by 10: the wielder is knocked prone.")
            actor = actor.with_condition(Condition("prone"))
    else:
        play.verdict("failure")
    return scene.with_actor(actor).with_target(target)


def skill(setup: Setup[Weapon, Trying], scene: Scene, play: Play) -> Scene:
    situation, arm = setup.situation, setup.main
    kind = situation.skill or play.ask("skill", "Which check?", tuple(Skill))
    if kind is Skill.CONCENTRATION:
        if "free-hand" not in arm.weapon.traits:
            play.forbid("free-hand", f"{arm.id} is not a Free-Hand weapon, so that hand cannot cast.")
        rule, dc = "free-hand", 10 + situation.spell_level
    else:
        rule = next(id for id, trait in TRAITS.items() if kind in trait.checks)
        dc = situation.dc if situation.dc is not None else play.ask("dc", "What is the DC, or the opposing roll?")
    play.begin(f"{kind.capitalize()} with {arm.id}")
    modifiers = counted(Step(rule, "modifier", situation.modifier), *trait_bonuses(arm, kind))
    roll = play.check(Check(rule, kind, modifiers, dc, advantage=_advantage(situation)))
    play.verdict("success" if roll.succeeds() else "failure")
    return scene


def coup_de_grace(setup: Setup[Weapon, Situation], scene: Scene, play: Play) -> Scene:
    situation, bout = setup.situation, Matchup(setup, play)
    scene, hand = bout.open(scene), bout.main
    if refusal := hindrance(hand, scene.actor):
        play.forbid(*refusal)
    actor = scene.actor if scene.actor.held is None else take_up(play, scene.actor, [hand.use])
    actor = actor.acting(play, 3, situation.haste, "A coup de grace")
    play.assume("helpless", "the target is helpless")
    if situation.fortitude is None:
        play.assume("fortitude", "--fortitude 0")
    play.begin(f"Coup de grace with {hand.use.arm.id}")
    blow = strike_of(play, hand.use.numbers, circumstances(play, hand, scene, False))
    wounds = damages(play, blow.critical, in_words(hand.use.types), 0)
    dealt = sum(play.deal(each).amount() for each in wounds)
    if (supply := hand.use.supply) and hand.use.hold.mode is not Mode.MELEE:
        actor, item = expend(play, actor, hand.item(actor), supply)
        actor = actor.with_item(let_fly(actor, item, supply) if supply.thrown else item)
    if hand.use.numbers.harmless and not dealt:
        play.verdict("survived")
        return scene.with_actor(actor)
    deadly = trait_bonuses(hand.use.arm, "coup-de-grace")
    dc, scene = int(10 + dealt + total(deadly)), scene.with_actor(actor)
    for step in deadly:
        play.effect(step.rule, f"The save's DC is {step.value} higher.", dc)
    if saves(play, "coup-de-grace", "Fortitude", situation.fortitude or 0, dc):
        play.effect("coup-de-grace", f"The target makes Fortitude DC {dc}.", dc)
        play.verdict("survived")
        return scene
    # A critical leaves no dice to roll, so its bonuses say whether it fell to the nonlethal minimum.
    lethal = any(each.lethal and total(each.bonuses) > 0 for each in wounds)
    fate, outcome, condition = (
        ("dies", "killed", "dead") if lethal else ("is knocked out", "knocked out", "unconscious")
    )
    play.effect("coup-de-grace", f"The target fails Fortitude DC {dc} and {fate}.", dc)
    play.verdict(outcome)
    return scene.with_target(scene.target.with_condition(Condition(condition)))


def pull_free(setup: Setup[Weapon, Trying], scene: Scene, play: Play) -> Scene:
    if not scene.target.condition("immobile"):
        play.forbid("group-bow", "The target is not pinned.")
    play.begin("Pull the missile free")
    target = scene.target.acting(play, 1, False, "Pulling free")
    situation = setup.situation
    athletics = counted(Step("group-bow", "Athletics", situation.modifier))
    dc = PULL_FREE_DC if situation.dc is None else situation.dc
    freed = play.check(Check("group-bow", "Athletics", athletics, dc, advantage=_advantage(situation))).succeeds()
    play.verdict("freed" if freed else "pinned")
    return scene.with_target(target.without_condition("immobile") if freed else target)


def extinguish(setup: Setup[Weapon, Situation], scene: Scene, play: Play) -> Scene:
    burning = scene.target.condition("burning")
    if burning is None:
        play.forbid("splash-dc", "The target is not burning.")
        return scene
    play.begin("Put out the flames")
    out = saves(
        play, "splash-dc", "Reflex", setup.situation.reflex, burning.count or FIRE_DC, _advantage(setup.situation)
    )
    play.verdict("extinguished" if out else "burning")
    return scene.with_target(scene.target.without_condition("burning")) if out else scene
