"""A wielder's actions, and the usual turn: attack while there is time, and ready the weapon when it needs that."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from pommel import kernel
from pommel.games.aether.combat.action_costs import Preparation
from pommel.games.aether.combat.ammunition import LOADING
from pommel.games.aether.combat.assumptions import note_assumptions
from pommel.games.aether.combat.attack import Attack, strike
from pommel.games.aether.combat.macro import macro
from pommel.games.aether.combat.preparations import obstacles, perform
from pommel.games.aether.combat.prepare import OwnedWeapon, own, ready, undefended
from pommel.games.aether.combat.targets import Target, targets_of
from pommel.games.aether.combat.two_weapons import pair_of
from pommel.games.aether.combat.unused_options import idle_options
from pommel.games.aether.combat.wielding import check_ability
from pommel.games.aether.equipment.weapon import Setup
from pommel.games.aether.options import AttackMode
from pommel.games.aether.state import Fighter, Scene
from pommel.kernel import TARGET, Action, Idle, Macro, Play, Referee, reused
from pommel.messages import Message


class Matchup(kernel.Matchup[Fighter]):
    """`main` is the attack asked for. If that is a shot that follows a stab, a turn leads with `stab`."""

    def __init__(self, setup: Setup, referee: Referee) -> None:
        self.readied = readied = ready(referee, own(referee, undefended(referee, setup.main), setup.catalog), None)
        pair = pair_of(referee, setup, readied)
        self.main = Attack(readied, pair, tuple(targets_of(referee, setup, readied)))
        self.stab = None
        attacks = {"attack": self.main}
        if readied.form.after_stab and (readied.mode is AttackMode.WOUND or setup.others):
            blade = ready(referee, readied, AttackMode.MELEE)
            self.stab = attacks["stab"] = Attack(blade, pair, (Target(TARGET, setup.situation, blade),))
        for each in attacks.values():
            check_ability(referee, readied.arm, each.readied.form.score)
        note_assumptions(referee, setup, readied)
        self._attacks = [Action(name, partial(strike, each)) for name, each in attacks.items()]
        self._preparations = _preparations(referee, readied)
        self.actions = (*self._attacks, *self._preparations.values())
        self.umpire = referee.house.strict()
        self.off_turn = setup.situation.opportunity
        self.reaches_others = readied.mode is AttackMode.BEHIND or bool(readied.form.range and readied.form.range.area)

    def open(self, scene: Scene) -> Scene:
        return scene.with_actor(self.readied.opened(scene.actor if self.stab else self._as_if_stabbed(scene.actor)))

    def attack(self, scene: Scene, play: Play) -> Scene:
        actor = self._as_if_stabbed(scene.actor)
        if actor is not scene.actor:
            play.assume("stab", Message("the blade has just stabbed; {turn:True} rolls the stab too"))
        scene = strike(self.main, scene.with_actor(actor), play)
        if scene.actor.task:
            play.verdict("begun")
        return scene

    def _as_if_stabbed(self, actor: Fighter) -> Fighter:
        """Whoever asks for the shot alone, with no state to go by, means that the stab was made."""
        arm = self.readied.arm
        if not self.readied.form.after_stab or actor.seated or actor.item(arm.id):
            return actor
        return replace(actor, lodged=(arm.id, arm.situation.target_name))

    def usual_plan(self, scene: Scene) -> Iterator[Action[Fighter]]:
        """A reload that has begun goes on until the weapon is full. Work is done only where it leads to an attack,
        and never for a reaction or a shot that follows a stab."""
        readied = self.stab.readied if self.stab else self.readied
        remedies = [each.remedy for each in obstacles(Referee(self.umpire), readied, scene.actor) if not each.free]
        worthwhile = all(remedies) and not (readied.form.after_stab or self.off_turn)
        if worthwhile and readied.mode is AttackMode.SHOT and scene.actor.busy_with(LOADING, readied.arm.id):
            yield self._preparations[Preparation.LOAD]
        yield from self._attacks
        if worthwhile:
            yield from [self._preparations[each] for each in remedies if each]

    def idle(self, scene: Scene, whole_turns: bool) -> Iterable[Idle]:
        attacks = [self.main, self.stab] if self.stab and whole_turns else [self.main]
        return idle_options(Referee(self.umpire.lenient()), attacks, scene, whole_turns)

    def macro(self, scene: Scene, referee: Referee) -> Macro:
        return macro(referee, self.main.targets[0], scene)


@reused
def _preparations(_: Referee, owned: OwnedWeapon) -> dict[Preparation, Action[Fighter]]:
    return {each: Action(each.value, partial(_prepare, each, owned)) for each in Preparation}


def _prepare(preparation: Preparation, owned: OwnedWeapon, scene: Scene, play: Play) -> Scene:
    play.begin(f"{preparation.capitalize()} {owned.arm.id}")
    return scene.with_actor(perform(play, preparation, owned, scene.actor).played(play))
