"""A wielder's attacks and turns: one weapon, two, or a plan."""

from collections.abc import Hashable, Iterable
from functools import partial

from msgspec.structs import replace

from pommel.errors import BadInput
from pommel.games.celesia.attack import Hand, circumstances, hindrance, strike
from pommel.games.celesia.blow import damages
from pommel.games.celesia.defenses import armor_of, shield_of
from pommel.games.celesia.groups import CARRYING_ON, critical_effects, lasting_effects
from pommel.games.celesia.hands import armed, is_drawn, multiweapon_penalties, take_up
from pommel.games.celesia.harm import in_words
from pommel.games.celesia.hold import Mode, Setup
from pommel.games.celesia.idle import idle_options, note_idle_build
from pommel.games.celesia.routine import further_attacks, next_in_routine
from pommel.games.celesia.situation import Move
from pommel.games.celesia.state import ACTS, Fighter, Item, Scene, Wear
from pommel.games.celesia.strike import strike_of
from pommel.games.celesia.supply import load
from pommel.games.celesia.use import Use
from pommel.games.celesia.weapon import Kind
from pommel.kernel import game
from pommel.kernel.damage import notation
from pommel.kernel.play import Play
from pommel.kernel.referee import Referee
from pommel.kernel.sheets import Macro
from pommel.kernel.state import Condition
from pommel.kernel.steps import Step, total
from pommel.kernel.unused import Idle

CHARGE_ACTS = 2


def fresh_item(use: Use) -> Item:
    if use.supply is None or use.hold.improvised:
        return Item(use.arm.id)
    return use.supply.fresh(use.arm.id)


def opened(actor: Fighter, use: Use) -> Fighter:
    """The actor with a weapon's `--broken`, `--loaded` and `--spares` applied."""
    situation, supply = use.arm.situation, use.supply
    item = before = actor.item(use.arm.id) or fresh_item(use)
    if situation.broken is not None and not item.ruined and situation.broken != (item.wear is Wear.BROKEN):
        item = replace(item, wear=Wear.BROKEN if situation.broken else Wear.SOUND)
    if supply and situation.loaded is not None:
        if situation.loaded > max(supply.capacity, 1):
            message = f"--loaded: {use.arm.id} holds {max(supply.capacity, 1)} at most, not {situation.loaded}."
            raise BadInput(message, field="loaded")
        item = replace(item, loaded=situation.loaded if supply.capacity else None)
    if supply and situation.spares is not None:
        actor = actor.stocked(supply.stock, situation.spares)
    return actor if item is before else actor.with_item(item)


class Matchup(game.Matchup[Fighter]):
    """`main` and `off` attack alone; `pair` is the two of them in a multiweapon action.
    `loader` is the first of them that needs loading, and `further` the rest of a stat line's attacks."""

    _overrun = 0
    """The acts by which the GM has let the plan run over."""
    _plan_acts = 0

    def __init__(self, setup: Setup, referee: Referee) -> None:
        self.setup = setup
        self.situation = situation = setup.situation
        self.whole_turn = bool(situation.plan)
        main, off, paired = armed(referee, setup)
        self._footing_matters = situation.flat_footed_defense is not None or any(
            "backstabber" in use.arm.weapon.traits for use in (main, off) if use
        )
        self.main = self._hand(main)
        self.off = self._hand(off) if off else None
        self.uses = (main, off) if off else (main,)
        line = main.arm.printed
        self.further = tuple(map(self._hand, further_attacks(referee, setup, line))) if line and line.further else ()
        self.pair: tuple[Hand, Hand] | None = None
        self.loader = next((hand for hand in (self.main, self.off) if hand and _loads(hand.use)), None)
        if paired:
            first, second = multiweapon_penalties(paired[1].hold.light, situation.two_weapon_feat)
            self.pair = self._hand(paired[0], first), self._hand(paired[1], second)
        self._usual = [move for move in _USUAL if self._hands(move)] if off or self.loader else [Move.ATTACK]
        if situation.plan or situation.charging or situation.braced or situation.square:
            self._check_options(referee)
        self._house = referee.house
        if off and off.arm.own and situation.off_hand.lower() not in ("", "same"):
            note_idle_build(referee, setup, off)
        if setup.others:
            self._check_others(referee)

    def _hand(self, use: Use, *penalty: Step) -> Hand:
        lasting = lasting_effects(use, footing_matters=self._footing_matters, bystanders=bool(self.setup.others))
        return Hand(use, self.setup, fresh_item(use), lasting, penalty)

    def _check_others(self, referee: Referee) -> None:
        for other in self.setup.others:
            # A slip in a name is refused now, and not on the first critical.
            armor_of(other, self.setup.catalog), shield_of(other, self.setup.catalog)
        weapons = [use.arm.weapon for use in (*self.uses, *(hand.use for hand in self.further))]
        if not any(each.group in CARRYING_ON or each.kind is Kind.SPLASH or each.muzzle_loaded for each in weapons):
            referee.not_applied("also", f"the further targets: {self.main.use.arm.id} strikes only one")

    def _check_options(self, referee: Referee) -> None:
        situation, use = self.situation, self.main.use
        name = use.arm.weapon.name
        if (situation.charging or Move.CHARGE in situation.plan) and use.hold.mode is not Mode.MELEE:
            referee.forbid("turn", f"A charge ends in a melee attack, and {name} is used at range here.")
        if situation.braced and "brace" not in (*use.arm.weapon.traits, use.arm.weapon.without):
            referee.forbid("brace", f"{name} lacks the Brace trait.")
        if situation.braced and use.hold.mode is not Mode.MELEE:
            referee.forbid("brace", f"A braced weapon meets a charge in melee, and {name} is used at range here.")
        if situation.opportunity and (situation.plan or situation.charging):
            rival = "--plan" if situation.plan else "--charging"
            raise BadInput(
                f"--opportunity is outside the wielder's turn, and {rival} is part of it.", field="opportunity"
            )
        if situation.square and not use.numbers.splash:
            referee.forbid("splash-square", f"Only a splash weapon is aimed at a square, and {name} is not one.")
        if Move.LOAD in situation.plan and not self.loader:
            raise BadInput(f"The plan loads, and {name} needs no loading.", field="plan")
        if situation.plan.count(Move.MULTIWEAPON) > 1:
            referee.forbid("multiweapon", "The plan has multiweapon twice, and it is allowed once a turn.")
        acts, actor = 0, Fighter()
        for move in situation.plan:
            acts += self._cost(move, actor)
            actor = actor.noting(free_loads=actor.turn.free_loads + (move is Move.LOAD), swings=("",))
        self._plan_acts = acts
        if acts > ACTS + situation.haste:
            referee.forbid("turn", f"The plan takes {acts} acts, and a turn has {ACTS + situation.haste}.")
            self._overrun = acts - ACTS - situation.haste
        if situation.plan and any(each.supply or each.limit for each in self.uses):
            referee.assume("plan", "a step of the plan that cannot be taken is skipped")

    def open(self, scene: Scene) -> Scene:
        situation, actor, target = self.situation, scene.actor, scene.target
        for use in self.uses:
            actor = opened(actor, use)
        if situation.braced:
            actor = actor.with_condition(Condition("braced", 2, to_turn_end=True))
        if situation.prone:
            target = target.with_condition(Condition("prone"))
        if target.conditions:
            said = {"prone": situation.prone, "helpless": situation.helpless, "flat-footed": situation.flat_footed}
            target = target.without_condition(*[name for name, value in said.items() if value is False])
        return replace(scene, actor=actor, target=target)

    def attack(self, scene: Scene, play: Play) -> Scene:
        return self._do(self._single(scene.actor), scene, play)

    def _single(self, actor: Fighter) -> Move:
        """What one attack means here."""
        paired = self.pair and not (self.situation.opportunity or self._charges(actor))
        return Move.MULTIWEAPON if paired else Move.ATTACK

    def next_action(self, scene: Scene) -> game.Action[Fighter] | None:
        actor, plan = scene.actor, self.situation.plan
        if self.situation.opportunity:
            return None if actor.turn.reacted or hindrance(self.main, actor) else self.attack
        if self.further:
            hand = next_in_routine((self.main, *self.further), actor, actor.acts_left(self.situation.haste))
            if hand and hand is not self.main:
                return partial(_follow_up, hand)
        if not plan:
            for move in self._usual:
                if self._can(move, actor):
                    return partial(self._do, move)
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
            supply = self.loader and self.loader.use.supply
            return supply.load_acts(actor) if supply else 0
        if move is Move.OFF_HAND and self.off:
            return self.off.use.acts
        return CHARGE_ACTS if move is Move.CHARGE else 1

    def _hands(self, move: Move) -> tuple[Hand, ...] | None:
        if move is Move.MULTIWEAPON:
            return self.pair
        if move is Move.OFF_HAND:
            return (self.off,) if self.off else None
        if move is Move.LOAD:
            return (self.loader,) if self.loader else None
        return () if move is Move.MOVE else (self.main,)

    def _can(self, move: Move, actor: Fighter, *, planned: bool = False) -> bool:
        hands = self._hands(move)
        if hands is None:
            return False
        acts = self._cost(move, actor)
        if actor.held is not None:
            held = actor.held
            acts += len({use.arm.id for use in self.uses if is_drawn(use) and use.arm.id not in held})
        if acts > max(actor.acts_left(self.situation.haste) + self._overrun, 0):
            return False
        if move is Move.LOAD:
            supply, item = hands[0].use.supply, hands[0].item(actor)
            if supply is None or supply.hindrance(actor, item):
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
            scene = strike(play, self.main, scene, self._cost(move, actor), move is Move.CHARGE or self._charges(actor))
            if self.further and not actor.turn.swings:
                play.effect("routine", "In a whole turn, the stat line's other attacks follow.")
            return scene
        if move is Move.OFF_HAND and self.off:
            return strike(play, self.off, scene, self.off.use.acts)
        if move is Move.LOAD and self.loader and (supply := self.loader.use.supply):
            return scene.with_actor(load(play, actor, self.loader.item(actor), supply, haste))
        if move is Move.MULTIWEAPON and self.pair:
            return self._multiweapon(*self.pair, scene, play)
        play.begin("Move")
        play.effect("turn", "The wielder moves, for 1 act.")
        return scene.with_actor(actor.acting(play, 1, haste, "Moving").noting(moved=True))

    def _multiweapon(self, main: Hand, off: Hand, scene: Scene, play: Play) -> Scene:
        actor = scene.actor
        if actor.turn.multiweapon:
            play.forbid("multiweapon", "A multiweapon attack is allowed once a turn. Leave out --off-hand.")
        if overruled := hindrance(off, actor):
            play.forbid(*overruled)
        scene = strike(play, main, scene.with_actor(actor.noting(multiweapon=True)), 1)
        if not overruled and (refusal := hindrance(off, scene.actor)):
            play.effect(refusal[0], f"The off hand cannot follow. {refusal[1]}")
            return scene
        if actor.turn.moved or (self.situation.moved and not actor.turn.swings):
            scene = scene.with_actor(scene.actor.noting(moved=True))
        return strike(play, off, scene, 0)

    def idle(self, scene: Scene, whole_turns: bool) -> Iterable[Idle]:
        situation = self.situation
        if situation.plan:
            hands = [hand for move in situation.plan for hand in self._hands(move) or ()]
        elif whole_turns and not situation.opportunity:
            hands = [*(hand for move in self._usual for hand in self._hands(move) or ()), *self.further]
        else:
            hands = list(self._hands(self._single(scene.actor)) or ())
        paired = bool(self.pair and self.pair[0] in hands)
        uses = list(dict.fromkeys([hand.use for hand in (self.main, *hands)]))
        return idle_options(
            self._house, self.setup, uses, scene, whole_turns=whole_turns, paired=paired, plan_acts=self._plan_acts
        )

    def slides(self, option: str) -> int:
        return int(option == "defense" and self.situation.flat_footed_defense is None and not self.setup.others)

    def likeness(self) -> Hashable:
        use = self.main.use
        if self.off or self.further or use.supply or self.setup.others or use.limit or self.situation.braced:
            return self
        effects = tuple([effect for _, effect in self.main.lasting])
        situation = self.situation
        wakeful = self._footing_matters and use.arm.weapon.group == "sword"
        hooks = tuple([each for each in use.hooks if wakeful or not (each.dormant and each.dormant(situation))])
        return use.numbers, hooks, hooks and use.dice_count, effects, use.arm.printed

    def macro(self, scene: Scene, referee: Referee) -> Macro:
        use = self.main.use
        now = circumstances(referee, self.main, scene, self.situation.charging)
        blow = strike_of(referee, use.numbers, now)
        hits = damages(referee, blow.hit, in_words(use.types), 0)
        lost = [blow.hit.margin_rule, "critical", "minimum-damage", "damage-reduction"]
        lost += [rule for rule, _ in critical_effects(use)] + [trait.id for trait in use.hooks]
        lost += ["fatal"] * bool(blow.critical.fatal_sides) + ["misfire", "firearm-penetration"] * bool(
            blow.aim.misfire_value
        )
        lost += ["ammunition"] * bool(use.ammo) + ["multiweapon"] * bool(self.pair) + ["routine"] * bool(self.further)
        return Macro(
            attack_bonus=int(total(blow.aim.check.modifiers)),
            damage=tuple((notation(each), each.type) for each in hits),
            advantage=blow.aim.check.advantage,
            threat=blow.aim.threat,
            misfire=blow.aim.misfire_value,
            remark=f"Critical x{blow.critical.multiplier} on the dice's maximum, if confirmed",
            lost=tuple(lost),
        )


_USUAL = (Move.MULTIWEAPON, Move.ATTACK, Move.OFF_HAND, Move.LOAD)


def _follow_up(hand: Hand, scene: Scene, play: Play) -> Scene:
    return strike(play, hand, scene, hand.use.acts)


def _loads(use: Use) -> bool:
    return use.supply is not None and use.supply.capacity > 0 and use.hold.mode is not Mode.MELEE
