"""Who strikes first, and the extra blows that a quick weapon wins on a tie."""

from enum import StrEnum
from typing import Annotated

from msgspec.structs import replace

from pommel import kernel
from pommel.dice.pool import Pool
from pommel.games.oldschool.combat.action_costs import TIE_STAND_IN, tie_blows
from pommel.games.oldschool.combat.prepare import ReadiedWeapon, ready
from pommel.games.oldschool.equipment.weapon import Weapon
from pommel.games.oldschool.options import Situation
from pommel.games.oldschool.state import Fighter, Scene
from pommel.games.oldschool.traits.hooks import Way
from pommel.kernel import ACTOR, TARGET, Play
from pommel.kernel.options import scene as option
from pommel.toolkit.procedures import procedure

_BLOWS = ("strikes first", "strikes twice first", "strikes twice first, then together")


class Lead(StrEnum):
    WON = "won"
    LOST = "lost"
    TIED = "tied"


class Racing(Situation, frozen=True, kw_only=True):
    against: Annotated[str, option("The target's weapon, or its speed factor.", common=True)] = ""
    initiative: Annotated[Lead | None, option("How initiative went; else each side rolls a d6.")] = None
    at_ready: Annotated[bool, option("A loaded crossbow is held at the ready.")] = False


_Setup = kernel.Setup[Weapon, Racing]


def _opened(play: Play, setup: _Setup, scene: Scene) -> tuple[ReadiedWeapon | None, Scene]:
    held = scene.actor.held
    arm = setup.arm or (setup.other_arm(held[0]) if held else None)
    readied = ready(play, arm, setup.catalog, arm.situation.grip) if arm else None
    if spent := scene.actor.turn.spent_on:
        play.forbid("initiative", f"Initiative opens a round, and this one has been spent {spent}. End the turn first.")
    return readied, scene.with_actor(readied.supply.opened(scene.actor)) if readied else scene


def _foe_speed(play: Play, setup: _Setup, target: Fighter) -> int | None:
    """None for a missile weapon."""
    named = setup.situation.against
    if setup.situation.tied_speed and not named:
        return setup.situation.tied_speed
    if named.isascii() and named.isdecimal():
        return max(int(named), 1)
    named = named or next(iter(target.held or [item.id for item in target.items]), "")
    if not named:
        play.ask("against", "Initiative is tied. What is the target's weapon, or its speed factor?")
    arm = setup.target_arm(named)
    return arm.situation.speed or arm.weapon.speed


def _tied(play: Play, setup: _Setup, scene: Scene, readied: ReadiedWeapon | None) -> Scene:
    own = readied.speed if readied else setup.situation.speed
    if own is None and readied is None:
        play.ask("speed", "Initiative is tied, and no weapon is named. What is the wielder's speed factor?")
    other = None if own is None else _foe_speed(play, setup, scene.target)
    if own is None or other is None or own == other:
        why = f"Both have speed {own}" if other else "A missile weapon has no speed factor"
        play.effect("speed-factor", f"{why}, so the attacks land together.")
        play.verdict("together")
        return scene
    who, name = (ACTOR, "wielder") if own < other else (TARGET, "target")
    play.stand_in("speed-tie", TIE_STAND_IN)
    extra = tie_blows(min(own, other), max(own, other))
    third = " Its third blow lands together with the slower weapon's." * (extra == 2)
    play.effect("speed-tie", f"Speed {own} against speed {other}: the {name} {_BLOWS[min(extra, 1)]}.{third}")
    play.verdict(_BLOWS[extra] if who == ACTOR else f"target {_BLOWS[extra]}")
    return scene.with_target(replace(scene.who(who), tie_blows=extra), who)


@procedure("Break a tied initiative by speed factor.", "dagger --against 7", weapon="optional", targeted=True)
def speed_tie(setup: _Setup, scene: Scene, play: Play) -> Scene:
    readied, scene = _opened(play, setup, scene)
    play.begin("Tied initiative")
    return _tied(play, setup, scene, readied)


def _regardless(play: Play, readied: ReadiedWeapon, situation: Racing, actor: Fighter) -> tuple[str, str, str] | None:
    """The rule, verdict and reason by which this weapon's place does not depend on the dice."""
    if readied.supply.unloaded(actor):
        if readied.supply.slow:
            return "loading", "loads", f"{readied.id} takes the whole round to load."
        return "loading", "low", f"{readied.id} must be loaded first, so it shoots in LOW initiative."
    if situation.at_ready and readied.skilled_in(Way.AT_READY):
        return "precise", "goes first", f"{readied.id} is loaded and at the ready, so it Goes First."
    extra = readied.iteratives.count
    quick = extra >= 1 or (extra and not actor.winded)
    if quick if readied.melee else extra and readied.rate > 1:
        readied.iteratives.cite(play, readied.catalog)
        return "multi-attack", "before initiative", "A multi-attack opens before group initiative, and ends the round."
    return None


@procedure("See who acts first.", "dagger --against halberd --initiative tied", weapon="optional", targeted=True)
def initiative(setup: _Setup, scene: Scene, play: Play) -> Scene:
    readied, scene = _opened(play, setup, scene)
    play.begin("Initiative")
    if readied and (fixed := _regardless(play, readied, setup.situation, scene.actor)):
        rule, verdict, reason = fixed
        play.effect(rule, reason)
        play.verdict(verdict)
        return scene
    lead = setup.situation.initiative
    if lead is None:
        play.stand_in("initiative", "the roll for initiative")
        own, other = (play.roll("initiative", f"the {side}'s side", Pool(1, 6)) for side in ("wielder", "target"))
        lead = Lead.TIED if own == other else Lead.WON if own > other else Lead.LOST
    if lead is Lead.TIED:
        return _tied(play, setup, scene, readied)
    phase = "high" if lead is Lead.WON else "low"
    play.effect("initiative", f"The wielder's side {lead}, and acts in {phase.upper()} initiative.")
    play.verdict(phase)
    return scene
