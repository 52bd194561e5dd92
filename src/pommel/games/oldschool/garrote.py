"""The garrote: on the helpless, in a grapple, by surprise and with a backstab."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool
from pommel.games.oldschool import bonds, entangle, supply
from pommel.games.oldschool.attack import engaging, footing_of, unusable
from pommel.games.oldschool.blow import blow_of
from pommel.games.oldschool.bout import holding
from pommel.games.oldschool.classes import classes_of
from pommel.games.oldschool.figures import Make, armor_named
from pommel.games.oldschool.harm import MINIMUM, damages_of
from pommel.games.oldschool.idle import idle_for_garrote
from pommel.games.oldschool.scale import MELEE_RANGE_FT
from pommel.games.oldschool.situation import Hold
from pommel.games.oldschool.state import Bond, Fighter, Scene, Tie
from pommel.games.oldschool.use import Setup, ready
from pommel.games.oldschool.weapon import WEAPONS
from pommel.kernel import (
    Action,
    Condition,
    Idle,
    Macro,
    Outcome,
    Play,
    Referee,
    game,
    notation,
    plain_damage,
    total,
    weapon_of,
)
from pommel.kernel import setup as kernel
from pommel.kernel.actions import Transition

ON_THE_HELPLESS = Formula(flat=4)
STRANGLE_HOLD = Formula((Pool(1, 4),))
_FAILURES = (Outcome.MISS, "no hold")


class Strangling(game.Matchup[Fighter]):
    """A garrote's attack sets it, or tightens it once it is set. `thorough` verdicts say which."""

    def __init__(self, setup: Setup, referee: Referee, *, thorough: bool = False) -> None:
        self.situation = setup.situation
        self.thorough = thorough
        self.use = ready(referee, setup.main, setup.catalog, setup.situation.grip)
        self._check_neck(referee)
        if setup.others:
            referee.not_applied("also", "the further targets: a garrote takes one neck")

    def _check_neck(self, referee: Referee) -> None:
        situation = self.situation
        armor = armor_named(referee, self.use.catalog, situation.armor)
        for guarded, how in (
            (not situation.humanoid or situation.headless, "that is not shaped like a humanoid"),
            (situation.scales, "with heavy scales"),
            (situation.coif, "in a chain coif"),
            (armor is not None and armor.make is Make.PLATE, "in plate armor"),
        ):
            if guarded:
                referee.forbid("garrote-immunity", f"A creature {how} cannot be garroted.")

    def open(self, scene: Scene) -> Scene:
        return scene.with_actor(supply.opened(self.use, replace(scene.actor, engaged=False)))

    def next_action(self, scene: Scene) -> Action[Fighter] | None:
        run = self._next(scene)
        return Action("attack", run) if run else None

    def _next(self, scene: Scene) -> Transition[Fighter] | None:
        over = scene.actor.turn.spent_on or scene.target.has("dead") or self._elsewhere(scene)
        return None if over or any(unusable(self.use, scene.actor)) else self.attack

    def _elsewhere(self, scene: Scene) -> str:
        return "" if bonds.own_bond(scene, Tie.GARROTE) else supply.item_of(self.use, scene.actor).on

    def attack(self, scene: Scene, play: Play) -> Scene:
        for refusal in unusable(self.use, scene.actor):
            play.forbid(*refusal)
        if other := self._elsewhere(scene):
            play.forbid("garrote-grapple", f"{self.use.id} is round the neck of {other}. Release it first.")
        if scene.target.has("dead"):
            play.forbid("garrote-helpless", "The target is dead already.")
        opening = not scene.actor.engaged
        sudden = self.situation.surprised or self.situation.backstab > 1
        actor = engaging(play, scene.actor, sudden=sudden and not self._is_helpless(scene)).busy(
            play, "round", "wielder", "garroting"
        )
        scene = scene.with_actor(holding(actor, self.use))
        bond = bonds.own_bond(scene, Tie.GARROTE)
        play.begin(self.use.id)
        if self._is_helpless(scene):
            scene, outcome = self._helpless(scene, play, bond)
        elif bond:
            scene, outcome = self._tighten(scene, play, bond), "strangling"
        else:
            scene, outcome = self._set(scene, play, opening)
        play.verdict(outcome if self.thorough else Outcome.MISS if outcome in _FAILURES else Outcome.HIT)
        return scene

    def _is_helpless(self, scene: Scene) -> bool:
        return self.situation.helpless or scene.target.senseless or scene.target.has("helpless")

    def idle(self, scene: Scene, whole_turns: bool) -> Iterator[Idle]:
        held = bonds.own_bond(scene, Tie.GARROTE) is not None
        return idle_for_garrote(self.use, scene, helpless=self._is_helpless(scene), held=held)

    def _choke(self, play: Play, rule: str, dice: Formula, backstab: int = 1) -> None:
        doublings = [("garrote-backstab", "backstab", backstab)] * (backstab > 1)
        for damage in damages_of(play, self.use, self.situation, rule, "garrote", dice, doublings):
            play.deal(damage)

    def _in_reach(self, play: Play, rule: str) -> None:
        if (distance := self.situation.distance or 0) > MELEE_RANGE_FT:
            play.forbid(rule, f"A garrote is used in melee range, not at {distance} ft.")

    def _helpless(self, scene: Scene, play: Play, bond: Bond | None) -> tuple[Scene, str]:
        if bond is None:
            self._in_reach(play, "garrote-helpless")
        if not self.situation.in_combat:
            play.effect("garrote-helpless", "Out of combat, a round's work slays a helpless creature.")
            # Odds carry hit points outside the state, so there the option has to say how many go.
            if (hp := self.situation.hp if scene.target.hp is None else scene.target.hp) and hp > 0:
                play.deal(plain_damage("garrote-helpless", "slaying", Formula(flat=ceil(hp))))
            scene = scene.with_target(scene.target.with_condition(Condition("dead")))
            return bonds.ended(play, scene, bond) if bond else scene, "slain"
        self._choke(play, "garrote-helpless", ON_THE_HELPLESS)
        breath = (
            "cannot hold its breath, and is suffocating"
            if scene.target.senseless
            else "must hold its breath or suffocate"
        )
        play.effect("garrote-helpless", f"The target {breath}. The wielder is immobile.")
        scene = scene.with_actor(scene.actor.rooted())
        return scene if bond else entangle.caught(scene, bonds.garrote_bond(self.use, behind=False)), "strangling"

    def _tighten(self, scene: Scene, play: Play, bond: Bond) -> Scene:
        self._choke(play, "garrote-grapple", STRANGLE_HOLD)
        if not bond.backstab:
            return scene
        play.effect(
            "garrote-backstab", "As this round ends the target passes out, until 1d4+1 rounds after its release."
        )
        return scene.with_target(scene.target.with_condition(Condition("unconscious")))

    def _set(self, scene: Scene, play: Play, opening: bool) -> tuple[Scene, str]:
        """After the opening attempt the wielder has closed, and the target knows it."""
        situation = self.situation
        sudden = opening and (situation.surprised or scene.target.has("surprised"))
        backstab = situation.backstab if opening else 1
        rule = "garrote-surprise" if sudden else "garrote-grapple"
        if sudden:
            self._check_surprise(play)
            footing = footing_of(self.use, scene.actor, scene.target)
            if not play.check(play.recall(blow_of, self.use, situation, footing).check).succeeds():
                return scene, Outcome.MISS
        elif opening:
            self._in_reach(play, rule)
            if backstab > 1:
                play.forbid("garrote-backstab", "A backstab with a garrote needs a surprised target. Add --surprised.")
        if situation.hold is None:
            play.ask("hold", "Roll the grapple. What hold does it give?", tuple(each.value for each in Hold))
        if situation.hold not in (Hold.HEAD, Hold.NECK) and not (sudden and situation.hold is Hold.BETTER):
            play.effect(rule, "That is no strangle-hold, so the garrote does nothing and holds nothing.")
            return scene, "no hold"
        self._choke(play, rule, STRANGLE_HOLD, backstab)
        play.effect(rule, "The garrote has a strangle-hold, and deals 1d4 plus Strength each round that it is kept.")
        if backstab > 1:
            play.effect("garrote-backstab", "The target will pass out at the end of the next round.")
        if sudden and "assassin" in classes_of(self.use.catalog, situation):
            play.effect("garrote-backstab", "An assassin may make a paralyzing or death attack as well.")
        bond = bonds.garrote_bond(self.use, behind=sudden, backstab=backstab > 1)
        return entangle.caught(scene, bond), "strangle-hold"

    def _check_surprise(self, play: Play) -> None:
        situation, rule = self.situation, "garrote-surprise"
        if situation.charging:
            play.forbid(rule, "A garrote cannot be used at the end of a charge.")
        if situation.wary or not situation.behind:
            play.forbid(rule, "A garrote must come from behind, on a target that suspects no threat.")
        if (situation.distance or 0) <= MELEE_RANGE_FT:
            return
        if not situation.silent:
            play.forbid(rule, f"Closing from {situation.distance} ft. must be totally silent. Add --silent if it is.")
        if situation.move_segments is None:
            play.ask("move_segments", f"How many segments does it take to close {situation.distance} ft.?")
        if (needed := situation.move_segments + 1) > situation.surprise_segments:
            play.forbid(rule, f"Closing and attacking take {needed} segments: more than --surprise-segments.")

    def macro(self, scene: Scene, referee: Referee) -> Macro:
        check = blow_of(referee, self.use, self.situation, footing_of(self.use, scene.actor, scene.target)).check
        damages = damages_of(referee, self.use, self.situation, "garrote-grapple", "garrote", STRANGLE_HOLD, [])
        return Macro(
            attack_bonus=int(20 - check.against_steps[0].value + total(check.modifiers)),
            damage=tuple((notation(each), each.type) for each in damages),
            minimum=int(MINIMUM.least),
            remark="Damage each round, once a grapple gives a strangle-hold",
            lost=("garrote-grapple", "garrote-surprise", "garrote-helpless", "garrote-backstab"),
        )


def with_weapon(setup: Setup, name: str) -> Setup:
    arm = setup.other_arm(name)
    return replace(setup, arm=arm, situation=arm.situation)


def garrote(setup: Setup, scene: Scene, play: Play) -> Scene:
    """Any supple cord will do, so no weapon need be named."""
    if setup.arm is None:
        setup = with_weapon(setup, "garrote")
    elif not setup.arm.weapon.garrote:
        play.forbid("garrote-grapple", f"{setup.arm.id} is not a garrote. Leave the weapon out.")
    bout = Strangling(setup, play, thorough=True)
    return bout.attack(bout.open(scene), play)


def strangle(setup: Setup, scene: Scene, play: Play) -> Scene:
    scene, bond = bonds.find(play, setup, scene, "garrote-grapple", Tie.GARROTE)
    if setup.arm is None or setup.arm.id != bond.item:
        known = setup.catalog.get(WEAPONS, weapon_of(bond.item))
        weapon = known or setup.catalog.find(WEAPONS, "garrote")
        setup = replace(setup, arm=kernel.Arm(bond.item, weapon, setup.situation))
    bout = Strangling(setup, play, thorough=True)
    return bout.attack(bout.open(scene), play)
