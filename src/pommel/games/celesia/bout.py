"""A wielder's attacks and turns: one weapon, two, or a plan."""

from collections.abc import Hashable
from functools import partial

from msgspec.structs import replace

from pommel.errors import BadInput
from pommel.games.celesia.attack import Hand, circumstances, hindrance, strike
from pommel.games.celesia.groups import critical_effects, lasting_effects
from pommel.games.celesia.hands import multiweapon_penalties, take_up
from pommel.games.celesia.hold import Arm, Mode, Setup
from pommel.games.celesia.situation import Grip, Move
from pommel.games.celesia.state import ACTS, Fighter, Item, Scene, Wear
from pommel.games.celesia.strike import damages, strike_of
from pommel.games.celesia.supply import load
from pommel.games.celesia.use import Use, ready
from pommel.games.celesia.weapon import Kind
from pommel.kernel import game
from pommel.kernel.damage import notation
from pommel.kernel.play import Play
from pommel.kernel.referee import Referee
from pommel.kernel.sheets import Macro
from pommel.kernel.state import Condition
from pommel.kernel.steps import Step, total

CHARGE_ACTS = 2


def fresh_item(use: Use) -> Item:
    if use.supply is None or use.hold.improvised:
        return Item(use.arm.id)
    return use.supply.fresh(use.arm.id)


def opened(actor: Fighter, use: Use) -> Fighter:
    """The actor with a weapon's `--broken`, `--loaded` and `--spares` applied."""
    situation, supply = use.arm.situation, use.supply
    item = before = actor.item(use.arm.id) or fresh_item(use)
    if situation.broken and item.wear is Wear.SOUND:
        item = replace(item, wear=Wear.BROKEN)
    if supply and situation.loaded is not None:
        if situation.loaded > max(supply.capacity, 1):
            message = (
                f"--loaded: {use.arm.id} holds {max(supply.capacity, 1)} at most, not {situation.loaded}."
            )
            raise BadInput(message, field="loaded")
        item = replace(item, loaded=situation.loaded if supply.capacity else None)
    if supply and situation.spares is not None:
        actor = actor.stocked(supply.stock, situation.spares)
    return actor if item is before else actor.holding(item)


class Bout(game.Bout[Fighter]):
    """`main` and `off` attack alone; `pair` is the two of them in a multiweapon action."""

    _overrun = 0
    """The acts by which the GM has let the plan run over."""

    def __init__(self, setup: Setup, referee: Referee) -> None:
        self.setup = setup
        self.situation = situation = setup.situation
        self.whole_turn = bool(situation.plan)
        main, off, paired = self._uses(referee)
        self._footing_matters = situation.flat_footed_defense is not None or any(
            "backstabber" in use.arm.weapon.traits for use in (main, off) if use
        )
        self.main = self._hand(main)
        self.off = self._hand(off) if off else None
        self.uses = (main, off) if off else (main,)
        self.pair: tuple[Hand, Hand] | None = None
        if paired:
            first, second = multiweapon_penalties(paired[1].hold.light, situation.two_weapon_feat)
            self.pair = self._hand(paired[0], first), self._hand(paired[1], second)
        if situation.plan or situation.charging or situation.braced or situation.square:
            self._check_options(referee)
        if main.supply and situation.spares is None and main.hold.mode is not Mode.MELEE:
            referee.assume("spares", "spare shots do not run out unless they are counted")

    def _uses(self, referee: Referee) -> tuple[Use, Use | None, tuple[Use, Use] | None]:
        setup, situation = self.setup, self.situation
        arm, figures = setup.main, setup.figures
        is_double = "double" in arm.weapon.traits and not situation.thrown
        wants_two = Move.MULTIWEAPON in situation.plan or Move.OFF_HAND in situation.plan
        if (situation.double or situation.other_end) and not is_double:
            referee.forbid("double", f"{arm.weapon.name} is not being used as a double weapon.")
        if situation.off_hand:
            return self._two_weapons(referee, arm if situation.off_hand == "same" else None)
        if is_double and (situation.double or wants_two):
            ends = (
                ready(referee, arm, figures, Grip.ONE, "both"),
                ready(referee, arm, figures, Grip.OFF, "both"),
            )
            return *ends, ends
        if wants_two:
            raise BadInput(
                "The plan uses the off hand, so name its weapon with --off-hand.", field="off_hand"
            )
        end = ("second" if situation.other_end else "first") if is_double else ""
        return ready(referee, arm, figures, situation.grip, end), None, None

    def _two_weapons(self, referee: Referee, same: Arm | None) -> tuple[Use, Use, tuple[Use, Use]]:
        situation, figures, arm = self.situation, self.setup.figures, self.setup.main
        other = replace(same, id=f"{same.id}#2") if same else self.setup.other_arm(situation.off_hand)
        natural = [each.weapon.kind is Kind.NATURAL for each in (arm, other)]
        grip = situation.grip if natural[1] and not natural[0] else Grip.ONE
        pair = ready(referee, arm, figures, grip), ready(referee, other, figures, Grip.OFF)
        needed = sum(use.hold.hands for use in pair)
        if needed > situation.hands or (
            situation.grip is Grip.TWO and not any(natural) and situation.hands < 3
        ):
            referee.forbid(
                "wielding", f"{arm.id} and {other.id} need more than the wielder's {situation.hands} hands."
            )
        if needed >= situation.hands:
            pair = _hands_full(pair[0]), _hands_full(pair[1])
        main, off = (
            ready(referee, use.arm, figures, None) if bodily else use
            for use, bodily in zip(pair, natural, strict=True)
        )
        return main, off, pair

    def _hand(self, use: Use, *penalty: Step) -> Hand:
        lasting = lasting_effects(
            use, footing_matters=self._footing_matters, bystanders=bool(self.setup.others)
        )
        return Hand(use, self.setup, fresh_item(use), lasting, penalty)

    def _check_options(self, referee: Referee) -> None:
        situation, use = self.situation, self.main.use
        name = use.arm.weapon.name
        if (situation.charging or Move.CHARGE in situation.plan) and use.hold.mode is not Mode.MELEE:
            referee.forbid("turn", f"A charge ends in a melee attack, and {name} is used at range here.")
        if situation.braced and "brace" not in use.arm.weapon.traits:
            referee.forbid("brace", f"{name} lacks the Brace trait.")
        if situation.square and not use.numbers.splash:
            referee.forbid(
                "splash-square", f"Only a splash weapon is aimed at a square, and {name} is not one."
            )
        if Move.LOAD in situation.plan and not (use.supply and use.supply.capacity):
            raise BadInput(f"The plan loads, and {name} needs no loading.", field="plan")
        if situation.plan.count(Move.MULTIWEAPON) > 1:
            referee.forbid("multiweapon", "The plan has multiweapon twice, and it is allowed once a turn.")
        acts, actor = 0, Fighter()
        for move in situation.plan:
            acts += self._cost(move, actor)
            actor = actor.noting(free_loads=actor.turn.free_loads + (move is Move.LOAD), swings=("",))
        if acts > ACTS + situation.haste:
            referee.forbid("turn", f"The plan takes {acts} acts, and a turn has {ACTS + situation.haste}.")
            self._overrun = acts - ACTS - situation.haste
        if situation.plan and (use.supply or use.arm.weapon.kind is Kind.NATURAL):
            referee.assume("plan", "a step of the plan that cannot be taken is skipped")

    def open(self, scene: Scene) -> Scene:
        situation, actor, target = self.situation, scene.actor, scene.target
        for use in self.uses:
            actor = opened(actor, use)
        if situation.braced:
            actor = actor.suffering(Condition("braced", 2, to_turn_end=True))
        if situation.prone:
            target = target.suffering(Condition("prone"))
        return replace(scene, actor=actor, target=target)

    def attack(self, scene: Scene, play: Play) -> Scene:
        paired = self.pair and not (self.situation.opportunity or self._charges(scene.actor))
        return self._do(Move.MULTIWEAPON if paired else Move.ATTACK, scene, play)

    def next_action(self, scene: Scene) -> game.Action[Fighter] | None:
        actor, plan = scene.actor, self.situation.plan
        if self.situation.opportunity:
            return None if actor.turn.reacted or hindrance(self.main, actor) else self.attack
        if not plan:
            return next((partial(self._do, move) for move in _USUAL if self._can(move, actor)), None)
        for at in range(actor.turn.planned, len(plan)):
            if self._can(plan[at], actor, planned=True):
                return partial(self._do_planned, at)
        return None

    def _charges(self, actor: Fighter) -> bool:
        return self.situation.charging and not actor.turn.swings

    def _cost(self, move: Move, actor: Fighter) -> int:
        if move is Move.ATTACK:
            return CHARGE_ACTS if self._charges(actor) else self.main.use.acts
        if move is Move.LOAD:
            return self.main.use.supply.load_acts(actor) if self.main.use.supply else 0
        if move is Move.OFF_HAND and self.off:
            return self.off.use.acts
        return CHARGE_ACTS if move is Move.CHARGE else 1

    def _hands(self, move: Move) -> tuple[Hand, ...] | None:
        if move is Move.MULTIWEAPON:
            return self.pair
        if move is Move.OFF_HAND:
            return (self.off,) if self.off else None
        return (self.main,) if move in (Move.ATTACK, Move.CHARGE) else ()

    def _can(self, move: Move, actor: Fighter, *, planned: bool = False) -> bool:
        hands = self._hands(move)
        if hands is None:
            return False
        acts = self._cost(move, actor)
        if actor.held is not None:
            held = actor.held
            acts += len({use.arm.id for use in self.uses if _drawn(use) and use.arm.id not in held})
        if acts > max(actor.acts_left(self.situation.haste) + self._overrun, 0):
            return False
        if move is Move.LOAD:
            supply, item = self.main.use.supply, self.main.item(actor)
            if supply is None or self.main.use.hold.mode is Mode.MELEE or supply.hindrance(actor, item):
                return False
            return planned or not (item.loaded or item.ramming)
        if move is Move.MULTIWEAPON and (actor.turn.multiweapon or (not planned and self._charges(actor))):
            return False
        return not any(hindrance(hand, actor) for hand in hands)

    def _do_planned(self, at: int, scene: Scene, play: Play) -> Scene:
        scene = self._do(self.situation.plan[at], scene, play)
        return scene.with_actor(scene.actor.noting(planned=at + 1))

    def _do(self, move: Move, scene: Scene, play: Play) -> Scene:
        if scene.actor.held is not None:
            scene = scene.with_actor(take_up(play, scene.actor, self.uses))
        actor, haste = scene.actor, self.situation.haste
        if move is Move.ATTACK or move is Move.CHARGE:
            return strike(
                play, self.main, scene, self._cost(move, actor), move is Move.CHARGE or self._charges(actor)
            )
        if move is Move.OFF_HAND and self.off:
            return strike(play, self.off, scene, self.off.use.acts)
        if move is Move.LOAD and (supply := self.main.use.supply):
            return scene.with_actor(load(play, actor, self.main.item(actor), supply, haste))
        if move is Move.MULTIWEAPON and self.pair:
            if actor.turn.multiweapon:
                play.forbid(
                    "multiweapon", "A multiweapon attack is allowed once a turn. Leave out --off-hand."
                )
            if refusal := hindrance(self.pair[1], actor):
                play.forbid(*refusal)
            scene = strike(play, self.pair[0], scene.with_actor(actor.noting(multiweapon=True)), 1)
            return scene if self.pair[1].item(scene.actor).ruined else strike(play, self.pair[1], scene, 0)
        play.begin("Move")
        play.effect("turn", "The wielder moves, for 1 act.")
        return scene.with_actor(actor.acting(play, 1, haste, "Moving").noting(moved=True))

    def slides(self, option: str) -> int:
        return int(option == "defense" and self.situation.flat_footed_defense is None)

    def likeness(self) -> Hashable:
        use = self.main.use
        if self.off or use.supply or self.setup.others or use.arm.weapon.kind is Kind.NATURAL:
            return self
        effects = tuple([effect for _, effect in self.main.lasting])
        return use.numbers, use.hooks, use.dice_count, effects, use.arm.printed

    def macro(self, scene: Scene, referee: Referee) -> Macro:
        use = self.main.use
        now = circumstances(referee, self.main, scene, self.situation.charging)
        blow = strike_of(referee, use.numbers, now)
        hits = damages(referee, blow, " and ".join(use.types), 0, False)
        lost = [blow.margin_rule, "critical", "minimum-damage", "damage-reduction"]
        lost += [rule for rule, _ in critical_effects(use)] + [trait.id for trait in use.hooks]
        lost += ["fatal"] * bool(blow.fatal_sides) + ["misfire", "firearm-penetration"] * bool(
            blow.misfire_value
        )
        lost += ["ammunition"] * bool(use.ammo) + ["multiweapon"] * bool(self.pair)
        return Macro(
            attack_bonus=int(total(blow.check.modifiers)),
            damage=tuple((notation(each), each.type) for each in hits),
            advantage=blow.check.advantage,
            threat=blow.threat,
            misfire=blow.misfire_value,
            remark=f"Critical x{blow.multiplier} on the dice's maximum, if confirmed",
            lost=tuple(lost),
        )


_USUAL = (Move.MULTIWEAPON, Move.ATTACK, Move.OFF_HAND, Move.LOAD)


def _drawn(use: Use) -> bool:
    return use.hold.hands > 0 and "free-hand" not in use.arm.weapon.traits


def _hands_full(use: Use) -> Use:
    if use.supply is None or use.arm.weapon.kind is not Kind.FIREARM:
        return use
    barred = "Loading a firearm takes a free hand, and both hold weapons."
    return replace(use, supply=replace(use.supply, barred=barred))
