"""Spending Resolve: on stamina, on stabilizing, and on staying in the fight."""

from typing import Annotated

from msgspec.structs import replace

from pommel import kernel
from pommel.games.starfinder.combat.targets import foe_of
from pommel.games.starfinder.conditions import DEAD, DYING, FALLEN, UNCONSCIOUS
from pommel.games.starfinder.equipment.weapon import Setup, Weapon
from pommel.games.starfinder.options import Situation
from pommel.games.starfinder.state import Fighter, Scene
from pommel.kernel import Play
from pommel.kernel.options import scene as option
from pommel.messages import Message
from pommel.toolkit.procedures import procedure, report


class Resting(Situation, frozen=True, kw_only=True):
    night: Annotated[bool, option("Rest for the night, which restores Resolve too.", common=True)] = False


def _spent(play: Play, creature: Fighter, situation: Situation, rule: str, cost: int) -> tuple[Fighter, str]:
    """The creature with so much less Resolve, and that in words."""
    name, left = foe_of(situation).name, creature.resolve_left(situation)
    if situation.full_resolve is None:
        play.forbid("resolve", Message("{} has no Resolve. Give it {resolve}, or {key_ability}.", name))
    elif left < cost:
        play.forbid(rule, f"That takes {cost} Resolve, and {name} has {left}.")
    cost = min(cost, left)
    return creature.spending_resolve(cost), f"{cost} Resolve, which leaves {left - cost}"


@procedure(
    "Regain all stamina, for 1 Resolve if the sheet has any.",
    "--stamina 14 --state fight.json",
    weapon="none",
    by_target=True,
    lead_in="resolve starfinder damage --amount 9 --hp 20 --stamina 14 --state fight.json",
)
def rest(setup: kernel.Setup[Weapon, Resting], scene: Scene, play: Play) -> Scene:
    situation, creature, name = setup.situation, scene.target, foe_of(setup.situation).name
    creature.check_at_leisure(play, "resolve", "A rest takes 10 minutes")
    if creature.down or FALLEN.on(creature):
        play.forbid("resolve", f"{name} is down, and cannot rest. Heal it first.")
    stamina = max(situation.stamina - creature.drained, creature.stamina)
    text, rule = f"Stamina goes from {creature.stamina} to {stamina}", "hit-points"
    if situation.full_resolve is not None and situation.night:
        creature = replace(creature, resolve_spent=0)
        text, rule = f"{text}, and Resolve is back at {situation.full_resolve}", "resolve"
    elif situation.full_resolve is not None and stamina > creature.stamina:
        creature, cost = _spent(play, creature, situation, "resolve", 1)
        text, rule = f"{text}, for {cost}", "resolve"
    report(play, "Rest", rule, f"{text}.", "rested")
    return scene.with_target(replace(creature, stamina=stamina))


@procedure(
    "Spend Resolve to stop dying.",
    "--resolve 8 --state fight.json",
    weapon="none",
    by_target=True,
    lead_in="resolve starfinder damage --amount 9 --hp 5 --state fight.json",
)
def stabilize(setup: Setup, scene: Scene, play: Play) -> Scene:
    situation, name = setup.situation, foe_of(setup.situation).name
    if not DYING.on(scene.target):
        play.forbid("stabilizing", f"{name} is not dying.")
    creature, cost = _spent(play, scene.target, situation, "stabilizing", situation.resolve_to_stabilize)
    report(play, "Stabilize", "stabilizing", f"{name} is stable, for {cost}.", "stable")
    return scene.with_target(replace(creature.fallen(UNCONSCIOUS), turn=creature.turn.spent()))


@procedure(
    "Once stable, spend 1 Resolve to get up with 1 hit point.",
    "--resolve 8 --state fight.json",
    weapon="none",
    by_target=True,
    lead_in="resolve starfinder damage --amount 9 --hp 5 --nonlethal --state fight.json",
)
def stay_in_the_fight(setup: Setup, scene: Scene, play: Play) -> Scene:
    creature, name = scene.target, foe_of(setup.situation).name
    if not creature.down or DYING.on(creature) or DEAD.on(creature):
        play.forbid("stabilizing", f"{name} is not stable at 0 hit points.")
    if creature.turn.standard or creature.turn.move:
        play.forbid("stabilizing", "Staying in the fight is done as a later turn starts. End the turn first.")
    creature, cost = _spent(play, creature, setup.situation, "stabilizing", 1)
    report(play, "Stay in the fight", "stabilizing", f"{name} has 1 hit point and this turn, for {cost}.", "fighting")
    return scene.with_target(creature.revived())
