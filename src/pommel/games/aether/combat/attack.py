"""One attack from start to end: its time, its damage, and what it leaves behind."""

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.aether.combat.action_costs import Effort, quickened, timing, with_time, work
from pommel.games.aether.combat.ammunition import expend
from pommel.games.aether.combat.damage import DamageRoll, damage_roll, rolled_apart, to_deal
from pommel.games.aether.combat.defenses import Defenses, against, defenses_of
from pommel.games.aether.combat.preparations import obstacles, perform
from pommel.games.aether.combat.prepare import ReadiedWeapon
from pommel.games.aether.combat.targets import Target
from pommel.games.aether.combat.two_weapons import Pair, take_up, tell_guard
from pommel.games.aether.conditions import PRONE
from pommel.games.aether.equipment.damage_types import BLUNT
from pommel.games.aether.equipment.units import seconds
from pommel.games.aether.options import AttackMode, Leftover, Situation
from pommel.games.aether.state import Fighter, Item, Location, Scene
from pommel.games.aether.traits.hooks import Throw
from pommel.kernel import Damage, Dealt, Outcome, Play, Referee, Step, reused

_OUTCOME = "outcome"
"""That a further target was hit, which the odds leave out unless a rule reads it."""

_DOING = {
    AttackMode.MELEE: "striking with",
    AttackMode.THROWN: "throwing",
    AttackMode.SHOT: "shooting",
    AttackMode.WOUND: "firing inside the wound with",
    AttackMode.BEHIND: "firing past the target with",
    AttackMode.DRAW: "striking on the draw with",
    AttackMode.LAUNCH: "launching",
}


class Attack(Struct, frozen=True, eq=False):
    """`targets` are the one aimed at, then any that its area catches."""

    readied: ReadiedWeapon
    pair: Pair | None
    targets: tuple[Target, ...]


class _Hit(Struct, frozen=True, gc=False, cache_hash=True):
    """What comes at one target. It is `judged` if it matters whether any gets through."""

    at: int
    name: str
    roll: DamageRoll
    defenses: Defenses
    judged: bool


def strike(attack: Attack, scene: Scene, play: Play) -> Scene:
    """An attack that carries over has only been begun, and leaves the actor with a `task`."""
    readied = attack.readied
    if play.narrating:
        play.begin(f"{_doing(readied).capitalize()} {readied.arm.id}")
    effort, rushed = _wind_up(play, readied, attack.pair, scene.actor)
    actor = effort.played(play)
    if not actor.task:
        hits = _hits(play, attack, rushed, is_prone(readied.arm.situation, actor), scene.target, *scene.others)
        actor = _follow_through(play, readied, actor, _deal(play, hits))
    if attack.pair:
        tell_guard(play, actor)
    return scene.with_actor(actor)


def is_prone(situation: Situation, actor: Fighter) -> bool:
    return bool(PRONE.on(actor)) if situation.prone is None else situation.prone


def _doing(readied: ReadiedWeapon) -> str:
    bluntly = readied.mode is AttackMode.MELEE and readied.arm.situation.blunt
    return "bludgeoning with" if bluntly else _DOING[readied.mode]


@reused
def _wind_up(referee: Referee, readied: ReadiedWeapon, pair: Pair | None, actor: Fighter) -> tuple[Effort, bool]:
    """All that comes before the dice, and whether the attack is rushed."""
    effort = Effort(take_up(referee, actor, readied, pair))
    for obstacle in obstacles(referee, readied, actor):
        if obstacle.free and obstacle.remedy:
            effort = effort.then(perform(referee, obstacle.remedy, readied, effort.actor))
        else:
            referee.forbid(obstacle.rule, obstacle.reason)
    id, situation, doing = readied.arm.id, readied.arm.situation, _doing(readied)
    actor, time = with_time(referee, effort.actor), quickened(referee, readied.form.time, situation.dex)
    left, begun = actor.time_left, actor.busy_with(doing, id)
    if not begun and time > left and situation.leftover is Leftover.RUSH:
        rushed = f"It needs {seconds(time)}, and is rushed into the last {seconds(left)}."
        return effort.then(work(actor, doing, id, left)).saying("rushed-attack", rushed), True
    effort = effort.then(work(actor, doing, id, time))
    if (after := effort.actor).task:
        lodged = actor.lodged if readied.form.after_stab else None
        effort = replace(effort, actor=replace(after, lodged=lodged)).with_item(readied.item(after))
    return effort.saying("carried-attack" if begun or after.task else "time-cost", timing(after, time)), False


@reused
def _hits(referee: Referee, attack: Attack, rushed: bool, prone: bool, *creatures: Fighter) -> tuple[_Hit, ...]:
    form, catalog, hits = attack.readied.form, attack.readied.catalog, []
    bypassed_by = form.rule if form.ignores_defense else ""
    for target in attack.targets:
        creature, roll = creatures[target.at], damage_roll(referee, target.readied, rushed, prone)
        defenses = defenses_of(referee, catalog, target.situation, creature, form.ranged, bypassed_by)
        hits.append(_Hit(target.at, target.situation.target_name, roll, defenses, creature.follows(_OUTCOME)))
    return tuple(hits)


@reused
def _deal(play: Play, hits: tuple[_Hit, ...]) -> bool:
    """Say whether it got through to the first target. Those for whom the same dice are set share one roll."""
    rolled: dict[tuple[Step, ...], tuple[tuple[Damage, ...], Dealt]] = {}
    outcomes: list[bool] = []
    for hit in hits:
        portions, earlier = rolled.get(hit.roll.fixed) or ((), None)
        if outcomes:
            play.begin("In the area")
        portions = portions or _roll(play, hit.roll, hits)
        dealt = play.deal(against(play, portions, hit.defenses), hit.at, same_roll_as=earlier)
        rolled.setdefault(hit.roll.fixed, (portions, dealt))
        if hit.judged or not outcomes:
            outcomes.append(dealt.got_through())
            play.verdict(Outcome.HIT if outcomes[-1] else Outcome.MISS, hit.at)
            if outcomes[-1] and portions[0].type == BLUNT:
                play.effect("blunt", "The blow is blunt, and causes no bleeding.")
    return outcomes[0]


def _roll(play: Play, roll: DamageRoll, hits: tuple[_Hit, ...]) -> tuple[Damage, ...]:
    for edge in roll.edges:
        times = f" x{abs(edge.by)}" * (abs(edge.by) > 1)
        play.effect(edge.rule, f"{'Advantage' if edge.by > 0 else 'Disadvantage'}{times}: {edge.why}.")
    portions = to_deal(play, roll)
    if len(portions) > 1 and any(each.defenses.tell_apart(portions) for each in hits):
        # The last is whatever is left of the total, so it forks no odds.
        return *[rolled_apart(play, each) for each in portions[:-1]], portions[-1]
    return portions


def _follow_through(play: Play, readied: ReadiedWeapon, actor: Fighter, hit: bool) -> Fighter:
    form, item = readied.form, readied.item(actor)
    if form.primed:
        item = replace(item, primed=False)
    if form.mode is AttackMode.SHOT and readied.supply:
        return expend(play, actor, item, readied.supply)
    if form.mode in (AttackMode.THROWN, AttackMode.LAUNCH) and item.place in (None, Location.HAND):
        after = _let_fly(play, readied, actor, Throw(readied.arm.situation, form, item, hit))
        return (actor.unpaired() if after != item and item.id in actor.paired else actor).with_item(after)
    if form.lodges and play.decide("stab", wounding=hit, any=True):
        play.effect(form.lodges, "The blade is in the wound until the wielder does anything else.")
        actor = replace(actor, lodged=(item.id, readied.arm.situation.target_name))
    return actor.with_item(item)


def _let_fly(play: Play, readied: ReadiedWeapon, actor: Fighter, throw: Throw) -> Item:
    weapon = readied.arm.weapon
    for trait, _ in weapon.part(throw.form.mode).traits:
        if trait.on_throw and (item := trait.on_throw(play, throw)):
            return item
    play.spend(1, weapon.price if weapon.single_use else 0)
    # Spares that are not counted leave no count on the ground either, which keeps the odds' states few.
    lies = not weapon.single_use and readied.spares(actor) is not None
    return replace(throw.item, place=Location.GONE, lying=throw.item.lying + lies)
