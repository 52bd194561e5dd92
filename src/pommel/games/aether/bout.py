"""A wielder's attacks and turns with one weapon."""

from functools import partial

from msgspec.structs import replace

from pommel.games.aether import chores
from pommel.games.aether.attack import Attack, is_prone, strike
from pommel.games.aether.handling import Handling, asked_use, handle, kit_of, opened
from pommel.games.aether.harm import BLUNT, SHARP, covers, damage_type
from pommel.games.aether.pairing import pair_of, paired
from pommel.games.aether.roll import riders, roll_of
from pommel.games.aether.rows import WEAPONS
from pommel.games.aether.situation import Situation, Use
from pommel.games.aether.state import Fighter, Scene
from pommel.games.aether.supply import LOADING
from pommel.games.aether.weapon import Score, Setup
from pommel.kernel import game
from pommel.kernel.damage import Damage, notation
from pommel.kernel.play import Play
from pommel.kernel.referee import Referee
from pommel.kernel.sheets import Macro
from pommel.kernel.steps import TARGET


class Bout(game.Bout[Fighter]):
    """`main` is the attack asked for. If that is a shot that follows a stab, a turn leads with `stab`."""

    def __init__(self, setup: Setup, referee: Referee) -> None:
        self.setup = setup
        self.handling = handling = handle(referee, kit_of(referee, setup.main, setup.figures), asked_use(setup.main))
        self.kit = handling.kit
        self.pair = pair_of(referee, setup, handling)
        spares_free = referee.house.choice("thrown-spares") == "free"
        self.main = Attack(handling, _victims(setup, handling), spares_free)
        self.stab = None
        if handling.form.after_stab and (handling.use is Use.WOUND or setup.others):
            stab = handle(referee, self.kit, Use.MELEE)
            self.stab = Attack(stab, ((TARGET, setup.situation),), spares_free, sequel=True)
        _note_assumptions(referee, setup, handling)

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

    def next_action(self, scene: Scene) -> game.Action[Fighter] | None:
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

    def macro(self, scene: Scene, referee: Referee) -> Macro:
        handling, form = self.handling, self.handling.form
        roll = roll_of(referee, handling, False, is_prone(handling, scene.actor))
        dice = notation(Damage(roll.dice + roll.extra, roll.fixed + roll.bonuses))
        if roll.untrained:
            rest = notation(Damage(roll.extra, roll.bonuses))
            half = f"({notation(Damage(roll.dice, roll.fixed))})/2"
            dice = half if rest == "0" else f"{half}+{rest}".replace("+-", "-")
        lost = ["defense", "time-cost", form.lodges or form.after_stab]
        lost += [self.kit.supply.feed.rule] if self.kit.supply and form.use is Use.SHOT else []
        return Macro(
            attack_bonus=None,
            damage=((dice, form.type),),
            remark="No roll to hit. " + ("Defense does not apply" if form.ignores_defense else "Subtract defense"),
            lost=tuple(filter(None, lost)),
        )


def _chores(attack: Attack, actor: Fighter) -> list[chores.Chore]:
    return [chore for chore in chores.chores(attack.handling, actor, attack.spares_free) if not chore.free]


def _victims(setup: Setup, handling: Handling) -> tuple[tuple[int, Situation], ...]:
    everyone, span = tuple(enumerate((setup.situation, *setup.others))), handling.form.range
    if handling.use is Use.BEHIND and setup.others:
        return everyone[1:2]
    if span is None or not span.area:
        return everyone[:1]
    bursts = handling.form.use is Use.THROWN
    return tuple((at, each) for at, each in everyone if not at or bursts or (each.distance or 0) <= span.long_m)


def _note_assumptions(referee: Referee, setup: Setup, handling: Handling) -> None:
    arm, situation, form = setup.main, setup.situation, handling.form
    described = situation.armor or situation.natural_armor or situation.agi or situation.target_dex
    defaults = {
        "--proficiency 1": form.scales and situation.proficiency is None and not situation.proficiencies,
        "--str 0": situation.strength is None and form.score in (Score.STR, Score.EITHER) and not arm.printed,
        "--armor 0 --agi 0": situation.defense is None and situation.ranged_defense is None and not described,
    }
    if assumed := [flags for flags, holds in defaults.items() if holds]:
        referee.assume("scores", " ".join(assumed))
    if form.use in (Use.SHOT, Use.THROWN) and situation.spares is None:
        referee.assume("spares", "spares do not run out unless they are counted")
    if arm.printed and arm.printed.attack is not None:
        referee.not_applied("stat-line", f"{arm.printed.attack:+} to hit, since this game has no roll to hit")
    listed = situation.resistance + situation.vulnerability
    for rider in riders(handling) if listed else ():
        if rider.words[:1].isalpha() and covers(listed, damage_type(rider.words)) != covers(listed, form.type):
            referee.not_applied("defense", f"the type of {rider}: the attack is one total, of {form.type} damage")
    if situation.blunt or BLUNT in listed or SHARP in listed:
        _note_blunt(referee, setup)


def _note_blunt(referee: Referee, setup: Setup) -> None:
    source = Referee(referee.house)
    setup.figures.get(WEAPONS, setup.main.weapon.name, source)
    if any(note.kind == "stand-in" for note in source.notes):
        referee.stand_in("blunt", "The older weapons table has no Blunt property, so pommel assigned it.")
