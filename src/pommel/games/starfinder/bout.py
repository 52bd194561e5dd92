"""A wielder's attacks and turns with one weapon."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from pommel.errors import BadInput, Illegal
from pommel.games.starfinder.attack import fire
from pommel.games.starfinder.cost import FULL, PLAIN, Manner, Paid, farthest, manner_asked, pay
from pommel.games.starfinder.damage import is_blunted
from pommel.games.starfinder.harm import abbreviated
from pommel.games.starfinder.state import Act, Fighter, Scene
from pommel.games.starfinder.strike import Volley, modifiers, volley_of
from pommel.games.starfinder.supply import Supply
from pommel.games.starfinder.use import Use, ready
from pommel.games.starfinder.wielder import Setup
from pommel.kernel import game, state
from pommel.kernel.damage import Damage, notation
from pommel.kernel.play import Play
from pommel.kernel.referee import House, Referee
from pommel.kernel.sheets import Macro
from pommel.kernel.state import Condition
from pommel.kernel.steps import total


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
    return actor if item is before else actor.holding(item)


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


class Bout(game.Bout[Fighter]):
    def __init__(self, setup: Setup, referee: Referee) -> None:
        self.setup = setup
        self.use = use = ready(referee, setup)
        self.manner = manner_asked(referee, use)
        # The usual turn keeps to its budget whatever the GM overrules, or it would never end.
        house = referee.house
        lenient = frozenset(["hands"] if house.overrules("hands") else [])
        self._planner = Referee(House(house.rulings, house.chosen, lenient))
        if setup.others and not (use.weapon.form.area or self.manner.automatic or "arc" in use.weapon.criticals):
            referee.not_applied("also", f"the further targets, since {use.arm.id} strikes one creature")

    def open(self, scene: Scene) -> Scene:
        for foe in self.use.foes:
            if foe.situation.prone:
                scene = scene.with_target(scene.who(foe.index).suffering(Condition("prone")), foe.index)
        return scene.with_actor(opened(scene.actor, self.use))

    def attack(self, scene: Scene, play: Play) -> Scene:
        follows = scene.actor.turn.follow_up and self.manner == PLAIN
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
        paid = pay(referee, self.use, manner, actor)
        use = referee.recall(ready, self.setup, True) if paid.unpowered else self.use
        return _Poised(paid, volley_of(referee, use, manner, actor))

    def _reload(self, supply: Supply, scene: Scene, play: Play) -> Scene:
        return scene.with_actor(load(play, scene.actor, self.use, supply))

    def next_action(self, scene: Scene) -> game.Action[Fighter] | None:
        return self._planner.recall(self._first_legal, scene.actor)

    def _first_legal(self, referee: Referee, actor: Fighter) -> game.Action[Fighter] | None:
        for wish in self._wishes(actor):
            try:
                if isinstance(wish, Manner):
                    pay(referee, self.use, wish, actor)
                    return partial(self._attack, wish)
                _loaded(referee, actor, self.use, wish)
                return partial(self._reload, wish)
            except Illegal:
                continue
        return None

    def _wishes(self, actor: Fighter) -> Iterator[Manner | Supply]:
        """What the usual turn would do next, best first: an attack in some manner, or a reload."""
        use, turn, item = self.use, actor.turn, self.use.item(actor)
        supply, form = use.supply, use.weapon.form
        if self.manner.opportunity or turn.follow_up:
            yield self.manner if self.manner.opportunity else FULL
            return
        if turn.standard and turn.move:
            return
        dry = supply and supply.capacity and not item.running and supply.shortage(actor, item, supply.usage)
        if supply and dry and not form.quick_reload:
            yield supply
        if self.manner not in (PLAIN, FULL):
            yield self.manner
        elif not form.unwieldy and self._has_two_attacks(actor):
            yield FULL
        if not self.manner.aim or use.foes[0].distance_ft <= farthest(use, PLAIN)[1]:
            yield PLAIN

    def _has_two_attacks(self, actor: Fighter) -> bool:
        use, quick = self.use, self.use.weapon.form.quick_reload
        supply = use.throw or use.supply
        if supply is None or (use.melee and use.weapon.form.powered):
            return True
        if not supply.capacity:
            return quick and supply.ready(actor, use.item(actor)) >= 2
        return quick or supply.ready(actor, use.item(actor)) >= 2 * supply.usage

    def slides(self, option: str) -> int:
        situation = self.setup.situation
        own = situation.eac if self.use.armor_class == "EAC" else situation.kac
        fixed = own is not None or (self.use.weapon.form.powered and situation.kac is not None)
        return int(option == "defense" and not fixed and not self.setup.others)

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
