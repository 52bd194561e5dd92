"""A wielder's attacks and turns with one weapon."""

from collections.abc import Hashable, Iterable
from functools import partial

from msgspec.structs import replace

from pommel.games.aether import chores
from pommel.games.aether.assumptions import note_assumptions
from pommel.games.aether.attack import Attack, is_prone, strike
from pommel.games.aether.handling import asked_use, handle, kit_of, opened
from pommel.games.aether.idle import idle_options
from pommel.games.aether.pairing import pair_of, paired
from pommel.games.aether.portions import combined
from pommel.games.aether.roll import Roll, roll_of
from pommel.games.aether.situation import Situation, Use
from pommel.games.aether.state import Fighter, Scene
from pommel.games.aether.supply import LOADING
from pommel.games.aether.victims import Victim, victims_of
from pommel.games.aether.weapon import Setup
from pommel.kernel import TARGET, Action, Damage, Idle, Macro, Play, Referee, game, notation, total
from pommel.kernel.actions import Transition


class Matchup(game.Matchup[Fighter]):
    """`main` is the attack asked for. If that is a shot that follows a stab, a turn leads with `stab`."""

    def __init__(self, setup: Setup, referee: Referee) -> None:
        self.setup = setup
        self.house = referee.house
        kit = kit_of(referee, setup.main, setup.catalog)
        self.handling = handling = handle(referee, kit, asked_use(kit.arm))
        self.kit = handling.kit
        self.pair = pair_of(referee, setup, handling)
        spares_free = referee.house.choice("thrown-spares") == "free"
        self.main = Attack(handling, tuple(victims_of(referee, setup, handling)), spares_free)
        self.stab = None
        if handling.form.after_stab and (handling.use is Use.WOUND or setup.others):
            stab = handle(referee, self.kit, Use.MELEE)
            self.stab = Attack(stab, (Victim(TARGET, setup.situation, stab),), spares_free, sequel=True)
        note_assumptions(referee, setup, handling)

    def open(self, scene: Scene) -> Scene:
        actor = scene.actor if self.stab else self._as_if_stabbed(scene.actor)
        return scene.with_actor(opened(actor, self.kit))

    def _as_if_stabbed(self, actor: Fighter) -> Fighter:
        """Whoever asks for the shot alone, with no state to go by, means that the stab was made."""
        id = self.kit.arm.id
        if not self.handling.form.after_stab or actor.item(id):
            return actor
        return replace(actor, lodged=(id, self.setup.situation.target_name))

    def attack(self, scene: Scene, play: Play) -> Scene:
        actor = self._as_if_stabbed(scene.actor)
        if actor is not scene.actor:
            play.assume("stab", "the blade has just stabbed; --turn rolls the stab too")
        scene, made = self._strike(self.main, scene.with_actor(actor), play)
        if not made:
            play.verdict("begun")
        return scene

    def _strike(self, attack: Attack, scene: Scene, play: Play) -> tuple[Scene, bool]:
        if self.pair or scene.actor.paired:
            scene = scene.with_actor(paired(play, scene.actor, attack.handling, self.pair))
        scene, made = strike(attack, scene, play)
        if self.pair and play.narrating and scene.actor.paired:
            play.effect("dual-wielding", f"Dual-wielding adds {self.pair.guard} to the wielder's Armor.")
        return scene, made

    def next_action(self, scene: Scene) -> Action[Fighter] | None:
        run = self._next(scene)
        return Action("attack", run) if run else None

    def _next(self, scene: Scene) -> Transition[Fighter] | None:
        actor, attack = scene.actor, self.main
        if not actor.time_left:
            return None
        if self.handling.form.after_stab and not (attack.follows_stab(actor) and not _chores(attack, actor)):
            if self.stab is None:
                return None
            attack = self.stab
        elif self._still_loading(actor):
            return partial(self._work, "Load", partial(chores.load, self.kit))
        waiting = _chores(attack, actor)
        if not waiting:
            return lambda scene, play: self._strike(attack, scene, play)[0]
        first = waiting[0]
        if first.work is None or not all(chore.work for chore in waiting):
            return None
        return partial(self._work, first.title, first.work)

    def _still_loading(self, actor: Fighter) -> bool:
        """A reload that has begun goes on until the weapon is full."""
        supply = self.kit.supply
        if not (supply and self.handling.use is Use.SHOT and actor.busy_with(LOADING, self.kit.arm.id)):
            return False
        return supply.affords(actor, supply.capacity - (self.kit.item(actor).loaded or 0)) > 0

    def _work(self, title: str, work: chores.Work, scene: Scene, play: Play) -> Scene:
        play.begin(f"{title} {self.kit.arm.id}")
        return scene.with_actor(work(play, scene.actor))

    def idle(self, scene: Scene, whole_turns: bool) -> Iterable[Idle]:
        attacks = [self.main, self.stab] if self.stab and whole_turns else [self.main]
        return idle_options(Referee(self.house), attacks, self.pair, scene, whole_turns)

    def macro(self, scene: Scene, referee: Referee) -> Macro:
        handling, form = self.handling, self.handling.form
        roll = roll_of(referee, self.main.victims[0].handling, False, is_prone(handling, scene.actor))
        dice, *others = [notation(combined([each])) for each in roll.portions]
        if roll.untrained:
            rest = notation(combined(roll.added[:1]))
            half = f"({notation(Damage(roll.dice, roll.fixed))})/2"
            dice = half if rest == "0" else f"{half}+{rest}".replace("+-", "-")
        lost = ["defense", "time-cost", form.lodges or form.after_stab]
        lost += ["halving"] * (roll.untrained and referee.house.choice("halving") == "whole")
        lost += [self.kit.supply.feed.rule] if self.kit.supply and form.use is Use.SHOT else []
        return Macro(
            attack_bonus=None,
            damage=tuple(zip((dice, *others), [each.type for each in roll.added], strict=True)),
            remark="No roll to hit. " + ("Defense does not apply" if form.ignores_defense else "Subtract defense"),
            lost=tuple(filter(None, lost)),
        )


def _figures(roll: Roll, situation: Situation) -> Hashable:
    """What the odds can tell of a roll against this target."""
    if roll.untrained or situation.resistance or situation.vulnerability:
        return roll
    damage = combined(roll.portions)
    return damage.pools, total(damage.bonuses)


def _chores(attack: Attack, actor: Fighter) -> list[chores.Chore]:
    return [chore for chore in chores.chores(attack.handling, actor, attack.spares_free) if not chore.free]
