"""A wielder's attacks and turns with one weapon."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from pommel.errors import BadInput, Illegal
from pommel.games.starfinder.attack import fire
from pommel.games.starfinder.cost import FULL, PLAIN, Manner, Paid, farthest, manner_asked, pay
from pommel.games.starfinder.damage import is_blunted
from pommel.games.starfinder.harm import abbreviated
from pommel.games.starfinder.idle import idle_options
from pommel.games.starfinder.notes import note_choices
from pommel.games.starfinder.routine import routine_of
from pommel.games.starfinder.state import Act, Fighter, Scene
from pommel.games.starfinder.strike import Volley, modifiers, volley_of
from pommel.games.starfinder.supply import Supply
from pommel.games.starfinder.use import Use, ready
from pommel.games.starfinder.wielder import Setup
from pommel.kernel import Action, Condition, Damage, House, Idle, Macro, Play, Referee, game, notation, state, total
from pommel.kernel.actions import Transition
from pommel.parsing.statline import other_attack


def opened(actor: Fighter, use: Use) -> Fighter:
    """The actor with a weapon's `--loaded`, `--spares` and `--stun` applied."""
    situation, supply = use.arm.situation, use.supply
    item = before = use.item(actor)
    if situation.loaded is not None and supply and supply.capacity:
        if situation.loaded > (most := item.battery or supply.capacity):
            raise BadInput(f"--loaded: {item.id} holds {most} at most, not {situation.loaded}.", field="loaded")
        item = replace(item, loaded=situation.loaded, ammo=supply.launched)
    if situation.stun is not None:
        item = replace(item, stun=situation.stun)
    if situation.spares is not None and (stocked := use.throw or supply):
        actor = stocked.counted(actor, situation.spares)
    return actor if item is before else actor.with_item(item)


def placed(scene: Scene, use: Use) -> Scene:
    """The scene with the weapon's opening options applied, and each target prone or not as told."""
    for foe in use.foes:
        if (prone := foe.situation.prone) is not None:
            victim = scene.who(foe.index)
            scene = scene.with_target(
                victim.with_condition(Condition("prone")) if prone else victim.without_condition("prone"), foe.index
            )
    return scene.with_actor(opened(scene.actor, use))


def load(play: Play, actor: Fighter, use: Use, supply: Supply) -> Fighter:
    """One move action's reloading."""
    actor, text, lost = play.recall(_loaded, actor, use, supply)
    play.begin(f"Reload {use.arm.id}")
    play.effect("reloading", text)
    if lost:
        play.spend(lost, 0)
    return actor


def _loaded(referee: Referee, actor: Fighter, use: Use, supply: Supply) -> tuple[Fighter, str, int]:
    actor, text, lost = supply.reloaded(referee, actor, use.item(actor))
    return actor.acting(referee, Act.MOVE, f"Reloading {use.arm.id}"), text, lost


class _Poised(Struct, frozen=True):
    paid: Paid
    volley: Volley


class Matchup(game.Matchup[Fighter]):
    def __init__(self, setup: Setup, referee: Referee) -> None:
        self.setup = setup
        self.use = use = ready(referee, setup)
        self.manner = manner_asked(referee, use)
        self._routine = routine_of(referee, setup, use)
        self._may_full_attack = setup.situation.full_attack is not False
        # The usual turn keeps to its budget whatever the GM overrules, or it would never end.
        house = referee.house
        lenient = frozenset(["hands"] if house.overrules("hands") else [])
        self._planner = Referee(House(house.rulings, house.chosen, lenient))
        note_choices(referee, setup, use, self.manner)

    def open(self, scene: Scene) -> Scene:
        return placed(scene, self.use)

    def idle(self, scene: Scene, whole_turns: bool) -> Iterable[Idle]:
        actor = opened(scene.actor, self.use)
        parts = self._routine if whole_turns or actor.turn.follow_up else (self.use,)
        uses = [use for part in parts for use in self._forms(part, actor, whole_turns)]
        return idle_options(self._planner, uses, self.manner, scene, whole_turns)

    def _forms(self, use: Use, actor: Fighter, whole_turns: bool) -> list[Use]:
        """The weapon as it may strike from here: as itself, or out of power as a club. A turn reloads if it can."""
        if not (use.supply and use.weapon.form.powered and use.weapon.kind.melee):
            return [use]
        item = use.item(actor)
        dry = not item.running and use.supply.ready(actor, item) < use.supply.usage
        if not (dry or (whole_turns and (actor.batteries is not None or self.manner.opportunity))):
            return [use]
        club = self._planner.recall(self._unpowered, use)
        return [club] if dry and (not whole_turns or actor.batteries == ()) else [use, club]

    def _unpowered(self, referee: Referee, use: Use) -> Use:
        return replace(ready(referee, replace(self.setup, arm=use.arm), True), multiattacks=use.multiattacks)

    def _striking(self, manner: Manner, actor: Fighter) -> Use:
        """What makes the next attack: in a full attack, the routine's next part."""
        if manner != FULL:
            return self.use
        return self._routine[-actor.turn.attacks_left % len(self._routine)]

    def attack(self, scene: Scene, play: Play) -> Scene:
        follows = scene.actor.turn.follow_up and self.manner == PLAIN and self._may_full_attack
        return self._attack(FULL if follows else self.manner, scene, play)

    def _attack(self, manner: Manner, scene: Scene, play: Play) -> Scene:
        poised = play.recall(self._poised, manner, scene.actor)
        paid, volley = poised.paid, poised.volley
        if play.narrating:
            play.begin(_title(volley))
            for rule, text in paid.remarks:
                play.effect(rule, text)
        crowd = play.part(fire, volley, paid.spent, paid.reached, (scene.target, *scene.others))
        return state.Scene(paid.actor, crowd[0], crowd[1:])

    def _poised(self, referee: Referee, manner: Manner, actor: Fighter) -> _Poised:
        use = self._striking(manner, actor)
        if manner != FULL and len(self._routine) > 1 and use.arm.printed:
            for text in use.arm.printed.further:
                referee.not_applied("stat-line", f"{other_attack(text)}, outside a full attack")
        paid = pay(referee, use, manner, actor)
        use = referee.recall(self._unpowered, use) if paid.unpowered else use
        return _Poised(paid, volley_of(referee, use, manner, actor))

    def _reload(self, supply: Supply, scene: Scene, play: Play) -> Scene:
        return scene.with_actor(load(play, scene.actor, self.use, supply))

    def next_action(self, scene: Scene) -> Action[Fighter] | None:
        run = self._next(scene)
        return Action("attack", run) if run else None

    def _next(self, scene: Scene) -> Transition[Fighter] | None:
        return self._planner.recall(self._first_legal, scene.actor)

    def _first_legal(self, referee: Referee, actor: Fighter) -> Transition[Fighter] | None:
        for wish in self._wishes(actor):
            try:
                if isinstance(wish, Manner):
                    pay(referee, self._striking(wish, actor), wish, actor)
                    return partial(self._attack, wish)
                _loaded(referee, actor, self.use, wish)
                return partial(self._reload, wish)
            except Illegal:
                continue
        return _forgo if len(self._routine) > 1 and actor.turn.attacks_left > 1 else None

    def _wishes(self, actor: Fighter) -> Iterator[Manner | Supply]:
        """What the usual turn would do next, best first: an attack in some manner, or a reload."""
        use, turn, item = self.use, actor.turn, self.use.item(actor)
        supply, form = use.supply, use.weapon.form
        if self.manner.opportunity or (turn.follow_up and self._may_full_attack):
            yield self.manner if self.manner.opportunity else FULL
            return
        if turn.standard and turn.move:
            return
        dry = supply and supply.capacity and not item.running and supply.shortage(actor, item, supply.usage)
        if supply and dry and not form.quick_reload:
            yield supply
        if self.manner not in (PLAIN, FULL):
            yield self.manner
        elif self._may_full_attack and not form.unwieldy and self._has_two_attacks(actor):
            yield FULL
        if not self.manner.aim or use.foes[0].distance_ft <= farthest(use, PLAIN)[1]:
            yield PLAIN

    def _has_two_attacks(self, actor: Fighter) -> bool:
        use, quick = self.use, self.use.weapon.form.quick_reload
        supply = use.throw or use.supply
        if supply is None or (use.melee and use.weapon.form.powered):
            return True
        if not supply.capacity:
            return (quick or self.manner == FULL) and supply.ready(actor, use.item(actor)) >= 2
        return quick or supply.ready(actor, use.item(actor)) >= 2 * supply.usage

    def macro(self, scene: Scene, referee: Referee) -> Macro:
        use = self.use
        volley = volley_of(referee, use, self.manner, scene.actor)
        steps, dc = modifiers(volley, use.foes[0])
        payload, form = volley.payload, use.weapon.form
        remarks = [
            f"Targets a point at AC 5, Reflex DC {dc}" if form.burst else f"Targets {use.armor_class}",
            f"critical {use.weapon.critical}" if use.weapon.critical else "",
            "nonlethal" * (not payload.lethal),
            "-5 damage against modern armor" * is_blunted(referee, payload, use.foes[0].guard),
        ]
        lost = ["critical", "minimum-damage", "damage-reduction", *use.weapon.criticals]
        lost += [id for id in use.weapon.properties if id not in _CARRIED]
        lost += ["full-attack"] * (len(self._routine) > 1)
        lost += ["split-damage"] * any(len(each.types) > 1 for each in payload.portions)
        return Macro(
            attack_bonus=int(total(steps)),
            damage=tuple(
                (notation(Damage(each.dice, each.bonuses)), " & ".join(each.types)) for each in payload.portions
            ),
            threat=20,
            remark="; ".join(filter(None, remarks)),
            lost=(*lost, *["capacity-and-usage"] * bool(use.supply)),
        )


_CARRIED = frozenset(["analog", "boost", "operative", "reach", "sniper", "thrown"])
"""Properties that a macro's numbers already hold, or that do not bear on a roll."""


def _forgo(scene: Scene, play: Play) -> Scene:
    """Pass over a part of a routine that cannot be made, so that the rest still are."""
    turn = scene.actor.turn
    return scene.with_actor(replace(scene.actor, turn=turn.leaving(turn.attacks_left - 1)))


def _title(volley: Volley) -> str:
    use, manner, portions = volley.use, volley.manner, volley.payload.portions
    details = [
        use.supply.launched if use.supply else "",
        abbreviated(portions[0].types) if portions else "",
        "thrown" * bool(use.throw),
        "automatic" * manner.automatic,
        "boosted" * manner.boost,
        "aimed" * manner.aim,
        "nonlethal" * (not volley.payload.lethal),
    ]
    said = ", ".join(filter(None, details))
    return f"{use.arm.id} ({said})" if said else use.arm.id
