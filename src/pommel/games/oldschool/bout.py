"""A wielder's attacks and rounds: one weapon, two, or a blow and then a throw."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from msgspec.structs import replace

from pommel.errors import BadInput
from pommel.games.oldschool import bonds, supply
from pommel.games.oldschool.attack import Foes, footing_of, refusals, strike, unusable
from pommel.games.oldschool.blow import Footing, blow_of
from pommel.games.oldschool.entangle import is_big_net
from pommel.games.oldschool.hands import is_claw
from pommel.games.oldschool.harm import MINIMUM
from pommel.games.oldschool.idle import idle_options, note_idle_build
from pommel.games.oldschool.rounds import TIE_STAND_IN, Slot, open_slot, tie_blows
from pommel.games.oldschool.situation import Grip, Material
from pommel.games.oldschool.state import Fighter, Scene, Tie
from pommel.games.oldschool.statlines import further_attacks
from pommel.games.oldschool.traits import TRAITS
from pommel.games.oldschool.use import Arm, Mode, Setup, Use, ready, second_arm
from pommel.games.oldschool.weapon import Kind
from pommel.kernel import Action, Idle, Macro, Play, Referee, game, notation, total
from pommel.kernel.actions import Transition


def in_hands(referee: Referee, setup: Setup) -> tuple[Use, Use | None]:
    """The main weapon, and the secondary hand's if there is one. A claw or a bite takes no hand, and no penalty."""
    situation, catalog = setup.situation, setup.catalog
    if not situation.off_hand:
        return ready(referee, setup.main, catalog, situation.grip), None
    second = second_arm(setup, situation.off_hand)
    if is_claw(second.weapon, second.situation):
        return ready(referee, setup.main, catalog, situation.grip), ready(referee, second, catalog, None)
    if situation.grip in (Grip.TWO, Grip.OFF):
        referee.forbid("two-weapons", f"--grip {situation.grip} leaves no hand for {second.id}.")
    if situation.wielder_shield and "shield" not in second.weapon.traits:
        referee.forbid("two-weapons", f"A shield is in the hand that {second.id} needs. Add --no-wielder-shield.")
    main = ready(referee, setup.main, catalog, Grip.ONE, paired=True)
    if main.mode is not Mode.MELEE:
        referee.forbid("off-hand-throw", f"With two weapons the primary must strike in melee, and {main.id} does not.")
    return main, ready(referee, second, catalog, Grip.OFF, paired=True)


def _changed(arm: Arm, **options: object) -> Arm:
    return replace(arm, situation=replace(arm.situation, **options))


def holding(actor: Fighter, *uses: Use | None) -> Fighter:
    """At a table, with just these in hand. The chapter puts no cost on changing weapons."""
    ids = tuple(use.id for use in uses if use and use.arm.weapon.kind is not Kind.NATURAL)
    if actor.held is None or (set(ids) <= set(actor.held) and not any(use and use.hands > 1 for use in uses)):
        return actor
    return replace(actor, held=ids)


class Matchup(game.Matchup[Fighter]):
    """`further` is the rest of a stat line's routine, and `thrown` what the iterative attacks throw, if they do.
    `thorough` is as for `strike`."""

    def __init__(self, setup: Setup, referee: Referee, *, thorough: bool = False) -> None:
        self.setup = setup
        self.thorough = thorough
        self.main, self.off = in_hands(referee, setup)
        self.house = referee.house
        self.further = tuple(further_attacks(referee, setup, self.main))
        self.thrown = self._thrown(referee) if setup.situation.then_throw else None
        self.uses = tuple(use for use in (self.main, *self.further, self.off, self.thrown) if use)
        several_foes = setup.others and not is_big_net(self.main)
        self.whole_turn = bool(self.off or self.thrown or several_foes or setup.situation.tied_speed)
        self._check_options(referee)
        for use in self.uses:
            referee.recall(blow_of, use, use.situation, Footing())
        for other in setup.others:
            referee.recall(blow_of, self.main, other, Footing())
        for second in self.off, self.thrown:
            if second and second.arm.own:
                note_idle_build(referee, second)

    def _thrown(self, referee: Referee) -> Use:
        situation = self.setup.situation
        arm = _changed(second_arm(self.setup, situation.then_throw), thrown=True)
        if arm.own.get("thrown") is False:
            raise BadInput(f"--then-throw throws {arm.id}, so leave out --no-thrown.", field="then_throw")
        if not self.main.iteratives.count:
            referee.forbid("multi-attack", f"Throwing {arm.id} as well takes an iterative attack. Give --multi-attack.")
        if self.main.mode is not Mode.MELEE or arm.weapon.kind is Kind.LAUNCHED:
            referee.forbid("multi-attack", "An iterative attack can be a throw, and only after a melee attack.")
        if self.main.hands_full:
            referee.forbid("multi-attack", f"Throwing {arm.id} needs a free hand, and both are full.")
        return replace(ready(referee, arm, self.setup.catalog, Grip.ONE), iteratives=self.main.iteratives)

    def _check_options(self, referee: Referee) -> None:
        situation, main = self.setup.situation, self.main
        if self.setup.others and not is_big_net(main):
            self._check_foes(referee)
        if situation.tied_speed is not None and (main.speed is None or main.mode is not Mode.MELEE):
            referee.forbid("speed-factor", f"{main.id} is a missile here, and has no speed factor to break a tie.")
        if situation.tied_speed is not None:
            referee.stand_in("speed-tie", TIE_STAND_IN)
        if situation.braced and situation.charging:
            referee.forbid("brace", "The wielder cannot both charge and be set for a charge.")

    def _check_foes(self, referee: Referee) -> None:
        main, melee = self.main, self.main.mode is Mode.MELEE
        routine = sum(use.rate for use in (main, *self.further, self.off) if use and not use.secondary)
        if not ((main.iteratives.count and (melee or routine > 1)) or (main.arm.printed and routine > 1)):
            needs = "--multi-attack, and a melee weapon or a fire rate over 1"
            referee.forbid("multi-attack", f"Attacking separate foes in one round takes {needs}.")
        attacks = routine + ceil(main.iteratives.count) * melee
        for spared in self.setup.others[attacks - 1 :]:
            referee.not_applied("also", f"{spared.target_name}: the round has attacks for only {attacks} foes")

    def open(self, scene: Scene) -> Scene:
        actor, tied = replace(scene.actor, engaged=False), self.setup.situation.tied_speed
        for use in self.uses:
            actor = supply.opened(use, actor)
        if tied is not None and self.main.speed and not actor.turn.made:
            actor = replace(actor, tie_blows=tie_blows(self.main.speed, tied))
        return scene.with_actor(actor)

    def attack(self, scene: Scene, play: Play) -> Scene:
        return self._strike(self._next_use(scene.actor) or self.main, scene, play)

    def next_action(self, scene: Scene) -> Action[Fighter] | None:
        run = self._next(scene)
        return Action("attack", run) if run else None

    def _next(self, scene: Scene) -> Transition[Fighter] | None:
        actor, main = scene.actor, self.main
        if use := self._next_use(actor):
            return partial(self._strike, use)
        if actor.turn.spent_on or any(unusable(main, actor)):
            return None
        if supply.loads(main) and not supply.item_of(main, actor).loaded:
            return None if any(supply.bars_to_loading(main, actor)) else self._load
        bond = bonds.own_bond(scene, Tie.LINE)
        if (
            bond
            and bond.item == main.id
            and main.weapon.dice
            and not any(refusals(main, actor.altering(main.id, on="")))
        ):
            return self._strike_again
        return None

    def _next_use(self, actor: Fighter) -> Use | None:
        """The routine comes first, then the secondary hand, then whatever the iteratives use."""
        iterative = open_slot(self.main, actor) in (Slot.ITERATIVE, None)
        rest = *self.further, self.off
        order = (*rest, self.thrown, self.main) if iterative else (self.main, *rest)
        return next((use for use in order if use and not any(refusals(use, actor))), None)

    def _foes(self, use: Use, actor: Fighter) -> Foes:
        foes = tuple(enumerate((use.situation, *self.setup.others)))
        if len(foes) == 1 or is_big_net(use):
            return foes
        turn = actor.turn
        made = turn.made + turn.iterative + sum(each.rate for each in self.uses if each.routine in turn.earlier)
        return (foes[0 if use.secondary else made % len(foes)],)

    def _strike(self, use: Use, scene: Scene, play: Play) -> Scene:
        actor = scene.actor
        if actor.held is not None and use is not self.thrown and not actor.bond(Tie.NET):
            scene = scene.with_actor(holding(actor, self.main, self.off))
        return strike(play, use, self._foes(use, actor), scene, thorough=self.thorough)

    def _strike_again(self, scene: Scene, play: Play) -> Scene:
        """A whole turn is one of attacking, so a line that still holds is shaken loose first."""
        return self._strike(self.main, bonds.released(play, scene, bonds.own_bond(scene, Tie.LINE)), play)

    def _load(self, scene: Scene, play: Play) -> Scene:
        return scene.with_actor(supply.load(play, self.main, scene.actor))

    def idle(self, scene: Scene, whole_turns: bool) -> Iterator[Idle]:
        whole_turns = whole_turns or self.whole_turn
        uses = self.uses if whole_turns else (self._next_use(scene.actor) or self.main,)
        return idle_options(Referee(self.house), uses, self.setup.others, scene, whole_turns, self._uses_without)

    def _uses_without(self, attribute: str, default: object) -> tuple[Use, ...]:
        """What is wielded once an option is taken back."""

        def other_arm(text: str) -> Arm:
            arm = self.setup.other_arm(text)
            return arm if attribute in arm.own else _changed(arm, **{attribute: default})

        setup = self.setup.under(replace(self.setup.situation, **{attribute: default}))
        return Matchup(replace(setup, other_arm=other_arm), Referee(self.house)).uses

    def macro(self, scene: Scene, referee: Referee) -> Macro:
        use = self.main
        blow = blow_of(referee, use, use.situation, footing_of(use, scene.actor, scene.target))
        aac0, _, *armor = blow.check.against_steps
        lost = [id for id in use.weapon.traits if TRAITS[id].wounds or TRAITS[id].doubles]
        lost += [id for id in ("snag", "envelop", "loading", "primitive", "routine") if id in use.weapon.traits]
        lost += [stage.rule for damage in blow.damages for stage in damage.stages if stage.rule != "attack-roll"]
        lost += ["armor-defense"] * bool(use.weapon.armor_defense and not armor)
        lost += ["damage-by-size"] * (use.weapon.dice != use.weapon.dice_large)
        lost += ["pummel"] * use.pummels + ["fire-rate"] * (use.mode is not Mode.MELEE and use.weapon.fire_rate != 1)
        lost += [use.situation.material.value] * (use.situation.material is not Material.ORDINARY)
        return Macro(
            attack_bonus=int(20 - aac0.value + total(blow.check.modifiers) - total(armor)),
            damage=tuple((notation(each), each.type) for each in blow.damages),
            minimum=int(MINIMUM.least),
            remark="Hits if the total plus the target's descending AC is 20 or more",
            lost=tuple(dict.fromkeys(lost)),
        )
