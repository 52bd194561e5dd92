"""Rolls that a weapon takes part in besides attacks: maneuvers, skills and the coup de grace."""

from enum import StrEnum
from typing import Annotated

from pommel import kernel
from pommel.games.celesia.combat.ammunition import expend, let_fly
from pommel.games.celesia.combat.attack import hindrance, moment, strike_at
from pommel.games.celesia.combat.criticals import PULL_FREE_DC
from pommel.games.celesia.combat.damage import damages
from pommel.games.celesia.combat.splash import FIRE_DC
from pommel.games.celesia.combat.turn import Matchup
from pommel.games.celesia.combat.two_weapons import take_up
from pommel.games.celesia.conditions import BURNING, DEAD, GRAPPLED, IMMOBILE, PRONE, UNCONSCIOUS
from pommel.games.celesia.equipment.reading import WEAPONS
from pommel.games.celesia.equipment.sizes import size_bonus
from pommel.games.celesia.equipment.weapon import Arm, Setup, Weapon
from pommel.games.celesia.options import AttackMode, Situation
from pommel.games.celesia.state import Scene
from pommel.games.celesia.traits import TRAITS
from pommel.games.celesia.traits.hooks import Way
from pommel.kernel import Check, Play, Step, counted, total, weapon_of
from pommel.kernel.options import scene as option
from pommel.messages import Message, plural
from pommel.toolkit.d20 import d20_check, saves
from pommel.toolkit.damage_types import in_words
from pommel.toolkit.procedures import procedure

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
    traits = arm.weapon.traits.definitions if arm else ()
    return counted(*(Step(trait.id, trait.id, trait.checks.get(check, 0)) for trait in traits))


@procedure(
    "Trip, disarm, grapple and the rest.",
    "flail --maneuver disarm --bab 4 --maneuver-defense 16",
    weapon="optional",
    targeted=True,
)
def maneuver(setup: kernel.Setup[Weapon, Maneuvering], scene: Scene, play: Play) -> Scene:
    situation, arm, actor = setup.situation, setup.arm, scene.actor
    kind = situation.maneuver or actor.turn.free_maneuver or play.ask("maneuver", "Which maneuver?", tuple(Maneuver))
    if kind == Maneuver.TRIP and arm:
        TRAITS.require(play, Way.TRIPPING, arm.weapon.traits, arm.id)
    prize = setup.catalog.find(WEAPONS, situation.target_weapon) if situation.target_weapon else None
    if kind == Maneuver.DISARM and prize and prize.features.worn:
        play.forbid("free-hand", f"{prize.name} is a Free-Hand weapon, and cannot be disarmed.")
    acts = 2 if kind in (Maneuver.DRAG, Maneuver.GRAPPLE, Maneuver.REPOSITION) else 1
    free = actor.turn.free_maneuver == kind
    actor = actor.acting(play, 0 if free else acts, situation.haste, f"A {kind}").noting(free_maneuver="")
    play.begin(f"{kind.capitalize().replace('-', ' ')} ({'a free action' if free else plural(acts, 'act')})")
    modifiers = counted(
        Step("maneuver", "base attack bonus", situation.bab),
        Step("maneuver", "Strength", situation.strength),
        Step("maneuver", "Dexterity", situation.dex),
        Step("maneuver", f"{situation.size} wielder", -size_bonus(situation.size)),
        Step("maneuver", "GM's bonus", situation.attack_bonus),
        *trait_bonuses(arm, kind),
    )
    against = situation.defense if situation.maneuver_defense is None else situation.maneuver_defense
    roll = play.check(d20_check("maneuver", kind, modifiers, against, "maneuver defense", _advantage(situation)))
    target = scene.target
    if roll.succeeds():
        play.verdict("success")
        play.effect("maneuver", f"The {kind.replace('-', ' ')} works.")
        if kind == Maneuver.TRIP:
            target = PRONE.inflict(target)
        elif kind == Maneuver.GRAPPLE:
            actor, target = GRAPPLED.inflict(actor), GRAPPLED.inflict(target)
        elif kind == Maneuver.DISARM and prize:
            target = target.dropping(next((id for id in target.held or () if weapon_of(id) == prize.name), ""))
    elif kind in (Maneuver.TRIP, Maneuver.DISARM) and not roll.beats_by(1 - TURNED_BY):
        play.verdict("turned")
        if kind == Maneuver.DISARM:
            play.effect("maneuver", "It fails by 10: the wielder is disarmed instead.")
            actor = actor.dropping(arm.id) if arm and not arm.weapon.features.worn else actor
        elif arm and not situation.keep_weapon:
            play.effect("trip", f"It fails by 10: the wielder drops {arm.id} to stay standing.")
            actor = actor.dropping(arm.id)
        else:
            play.effect("maneuver", "It fails by 10: the wielder is knocked prone.")
            actor = PRONE.inflict(actor)
    else:
        play.verdict("failure")
    return scene.with_actor(actor).with_target(target)


@procedure("Conceal a weapon, feint, perform or cast with it.", "kerambit --skill conceal --modifier 5 --dc 15")
def skill(setup: kernel.Setup[Weapon, Trying], scene: Scene, play: Play) -> Scene:
    situation, arm = setup.situation, setup.main
    kind = situation.skill or play.ask("skill", "Which check?", tuple(Skill))
    if kind is Skill.CONCENTRATION:
        TRAITS.require(play, Way.CASTING, arm.weapon.traits, arm.id)
        rule, dc = "free-hand", 10 + situation.spell_level
    else:
        rule = next(trait.id for trait in TRAITS if kind in trait.checks)
        dc = situation.dc if situation.dc is not None else play.ask("dc", "What is the DC, or the opposing roll?")
    play.begin(f"{kind.capitalize()} with {arm.id}")
    modifiers = counted(Step(rule, "modifier", situation.modifier), *trait_bonuses(arm, kind))
    roll = play.check(Check(rule, kind, modifiers, dc, advantage=_advantage(situation)))
    play.verdict("success" if roll.succeeds() else "failure")
    return scene


@procedure("Finish a helpless target.", "katana --str 3 --fortitude 8", targeted=True)
def coup_de_grace(setup: Setup, scene: Scene, play: Play) -> Scene:
    situation, matchup = setup.situation, Matchup(setup, play)
    scene, hand = matchup.open(scene), matchup.main
    if refusal := hindrance(hand, scene.actor):
        play.forbid(*refusal)
    actor = scene.actor if scene.actor.held is None else take_up(play, scene.actor, [hand.readied])
    actor = actor.acting(play, 3, situation.haste, "A coup de grace")
    play.assume("helpless", "the target is helpless")
    if situation.fortitude is None:
        play.assume("fortitude", Message("{fortitude:0}"))
    play.begin(f"Coup de grace with {hand.readied.arm.id}")
    blow = strike_at(play, hand, moment(hand, scene, False))
    wounds = damages(play, blow.critical, in_words(hand.readied.types), 0)
    dealt = sum(play.deal(each).amount() for each in wounds)
    if (supply := hand.readied.supply) and hand.readied.wielding.mode is not AttackMode.MELEE:
        actor, item = expend(play, actor, hand.item(actor), supply)
        actor = actor.with_item(let_fly(actor, item, supply) if supply.thrown else item)
    if hand.readied.numbers.harmless and not dealt:
        play.verdict("survived")
        return scene.with_actor(actor)
    deadly = trait_bonuses(hand.readied.arm, "coup-de-grace")
    dc, scene = int(10 + dealt + total(deadly)), scene.with_actor(actor)
    for step in deadly:
        play.effect(step.rule, f"The save's DC is {step.value} higher.", dc)
    if saves(play, "coup-de-grace", "Fortitude", dc, situation.fortitude or 0):
        play.effect("coup-de-grace", f"The target makes Fortitude DC {dc}.", dc)
        play.verdict("survived")
        return scene
    # A critical leaves no dice to roll, so its bonuses say whether it fell to the nonlethal minimum.
    lethal = any(each.lethal and total(each.bonuses) > 0 for each in wounds)
    fate, outcome, condition = ("dies", "killed", DEAD) if lethal else ("is knocked out", "knocked out", UNCONSCIOUS)
    play.effect("coup-de-grace", f"The target fails Fortitude DC {dc} and {fate}.", dc)
    play.verdict(outcome)
    return scene.with_target(condition.inflict(scene.target))


@procedure(
    "Pull out a missile that pins.",
    "--modifier 3 --state fight.json",
    lead_in="attack celesia bow --by-surface --dice 20,15 --state fight.json",
    weapon="none",
    by_target=True,
    follows=True,
)
def pull_free(setup: kernel.Setup[Weapon, Trying], scene: Scene, play: Play) -> Scene:
    if not IMMOBILE.on(scene.target):
        play.forbid("group-bow", "The target is not pinned.")
    play.begin("Pull the missile free")
    target = scene.target.acting(play, 1, False, "Pulling free")
    situation = setup.situation
    athletics = counted(Step("group-bow", "Athletics", situation.modifier))
    dc = PULL_FREE_DC if situation.dc is None else situation.dc
    freed = play.check(Check("group-bow", "Athletics", athletics, dc, advantage=_advantage(situation))).succeeds()
    play.verdict("freed" if freed else "pinned")
    return scene.with_target(IMMOBILE.end(target) if freed else target)


@procedure(
    "Put out alchemist's fire.",
    "--reflex 3 --state fight.json",
    lead_in="""attack celesia "alchemist's fire" --dice 15,3 --state fight.json""",
    weapon="none",
    by_target=True,
    follows=True,
)
def extinguish(setup: Setup, scene: Scene, play: Play) -> Scene:
    burning = BURNING.on(scene.target)
    if burning is None:
        play.forbid("splash-dc", "The target is not burning.")
        return scene
    play.begin("Put out the flames")
    out = saves(
        play,
        "splash-dc",
        "Reflex",
        burning.count or FIRE_DC,
        setup.situation.reflex,
        advantage=_advantage(setup.situation),
    )
    play.verdict("extinguished" if out else "burning")
    return scene.with_target(BURNING.end(scene.target)) if out else scene
