"""One attack from start to end: its time, its damage, and what it leaves behind."""

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.aether.chores import chores
from pommel.games.aether.clock import quickened, timing, with_time, work
from pommel.games.aether.defense import defense, reduction, resistances
from pommel.games.aether.handling import Handling
from pommel.games.aether.harm import BLUNT
from pommel.games.aether.measures import seconds
from pommel.games.aether.portions import Portion, combined, each_resisted, told_apart, treated_alike
from pommel.games.aether.roll import Roll, roll_of, thrown
from pommel.games.aether.situation import Leftover, Situation, Use
from pommel.games.aether.state import Fighter, Item, Place, Scene
from pommel.games.aether.supply import fire
from pommel.games.aether.victims import Victim
from pommel.kernel import Damage, Dealt, Outcome, Play, Referee, Step

_DOING = {
    Use.MELEE: "striking with",
    Use.THROWN: "throwing",
    Use.SHOT: "shooting",
    Use.WOUND: "firing inside the wound with",
    Use.BEHIND: "firing past the target with",
    Use.DRAW: "striking on the draw with",
    Use.LAUNCH: "launching",
}


class Attack(Struct, frozen=True, eq=False):
    """A handling and its `victims`: the one aimed at, then any that its area catches.
    `sequel` says that the turn has a use for a blade left in the wound."""

    handling: Handling
    victims: tuple[Victim, ...]
    spares_free: bool
    sequel: bool = False

    def follows_stab(self, actor: Fighter) -> bool:
        """Whether the blade is where this shot needs it: for a shot in the wound, in this very target."""
        arm = self.handling.kit.arm
        if self.handling.use is Use.WOUND:
            return actor.lodged == (arm.id, arm.situation.target_name)
        return actor.lodged is not None and actor.lodged[0] == arm.id


def is_prone(handling: Handling, actor: Fighter) -> bool:
    said = handling.kit.arm.situation.prone
    return actor.condition("prone") is not None if said is None else said


def strike(attack: Attack, scene: Scene, play: Play) -> tuple[Scene, bool]:
    """The scene after the attack, and whether it was made: one that carries over has only been begun."""
    handling = attack.handling
    bluntly = handling.use is Use.MELEE and handling.kit.arm.situation.blunt
    doing = "bludgeoning with" if bluntly else _DOING[handling.use]
    play.begin(f"{doing.capitalize()} {handling.kit.arm.id}")
    before = with_time(play, _readied(play, attack, scene.actor))
    actor, rushed = _timed(play, handling, before, doing)
    if actor.task:
        lodged = before.lodged if handling.form.after_stab else None
        return scene.with_actor(replace(actor, lodged=lodged).with_item(handling.kit.item(actor))), False
    hit = _deal(play, attack, scene, rushed, is_prone(handling, actor))
    return scene.with_actor(_aftermath(play, attack, actor, hit)), True


def _readied(play: Play, attack: Attack, actor: Fighter) -> Fighter:
    rule, id = attack.handling.form.after_stab, attack.handling.kit.arm.id
    if rule and not attack.follows_stab(actor):
        play.forbid(rule, f"This shot must come straight after a stab with {id}. Attack with --use melee first.")
    for chore in list(chores(attack.handling, actor, attack.spares_free)):
        if chore.free and chore.work:
            actor = chore.work(play, actor)
        else:
            play.forbid(chore.rule, chore.lack)
    return actor


def _timed(play: Play, handling: Handling, actor: Fighter, doing: str) -> tuple[Fighter, bool]:
    """The actor with the attack's time spent, and whether it was rushed."""
    arm, left = handling.kit.arm, actor.time_left
    time, begun = quickened(play, handling.form.time, arm.situation.dex), actor.busy_with(doing, arm.id)
    rushed = not begun and time > left and arm.situation.leftover is Leftover.RUSH
    actor = work(play, actor, doing, arm.id, left if rushed else time)
    if play.narrating and rushed:
        play.effect("rushed-attack", f"It needs {seconds(time)}, and is rushed into the last {seconds(left)}.")
    elif play.narrating:
        play.effect("carried-attack" if begun or actor.task else "time-cost", timing(actor, time))
    return actor, rushed


def _damage_to(
    referee: Referee, handling: Handling, portions: tuple[Portion, ...], situation: Situation, target: Fighter
) -> Damage:
    form = handling.form
    parts = defense(referee, handling.kit.catalog, situation, target, form.ranged)
    reduced = reduction(parts, form.rule if form.ignores_defense else "")
    if treated_alike(referee, portions, situation):
        return combined(portions, reduced + resistances(referee, situation, form.type))
    return combined(portions, (*reduced, each_resisted(referee, portions, situation, reduced)))


def _tell_edges(play: Play, roll: Roll) -> None:
    for edge in roll.edges:
        times = f" x{abs(edge.by)}" * (abs(edge.by) > 1)
        play.effect(edge.rule, f"{'Advantage' if edge.by > 0 else 'Disadvantage'}{times}: {edge.why}.")


def _portions(play: Play, attack: Attack, roll: Roll) -> tuple[Portion, ...]:
    portions = thrown(play, roll)
    if len(portions) > 1 and not all(treated_alike(play, portions, each.situation) for each in attack.victims):
        return told_apart(play, portions)
    return portions


def _deal(play: Play, attack: Attack, scene: Scene, rushed: bool, prone: bool) -> bool:
    """Say whether it got through to the first victim. Those for whom the same dice are set share one roll."""
    rolled: dict[tuple[Step, ...], tuple[tuple[Portion, ...], Dealt]] = {}
    first: Dealt | None = None
    for victim in attack.victims:
        roll = play.recall(roll_of, victim.handling, rushed, prone)
        portions, earlier = rolled.get(roll.fixed) or ((), None)
        if first:
            play.begin(f"{victim.situation.target_name} is in the area")
        if not earlier:
            if play.narrating:
                _tell_edges(play, roll)
            portions = _portions(play, attack, roll)
        damage = play.recall(_damage_to, attack.handling, portions, victim.situation, scene.who(victim.at))
        dealt = play.deal(damage, victim.at, same_roll_as=earlier)
        rolled.setdefault(roll.fixed, (portions, dealt))
        if play.narrating or not first:
            play.verdict(Outcome.HIT if dealt.got_through() else Outcome.MISS, victim.at)
        if play.narrating and damage.type == BLUNT and dealt.got_through():
            play.effect("blunt", "The blow is blunt, and causes no bleeding.")
        first = first or dealt
    return first is not None and first.got_through()


def _aftermath(play: Play, attack: Attack, actor: Fighter, hit: bool) -> Fighter:
    kit, form = attack.handling.kit, attack.handling.form
    item = kit.item(actor)
    if form.primed:
        item = replace(item, primed=False)
    if form.use is Use.SHOT and kit.supply:
        return fire(play, actor, item, kit.supply)
    if form.use in (Use.THROWN, Use.LAUNCH):
        return _let_fly(play, attack.handling, actor, item, hit)
    if form.lodges and (attack.sequel or play.narrating) and play.decide("stab", wounding=hit, any=True):
        play.effect(form.lodges, "The blade is in the wound until the wielder does anything else.")
        actor = replace(actor, lodged=(item.id, kit.arm.situation.target_name))
    return actor.with_item(item)


def _comes_back(play: Play, situation: Situation) -> bool:
    if situation.returns is None and play.ruling("boomerang-miss") == "asked":
        play.ask("returns", "The boomerang dealt no damage. Did it hit nothing, and so return?", ("yes", "no"))
    return situation.returns is not False


def _let_fly(play: Play, handling: Handling, actor: Fighter, item: Item, hit: bool) -> Fighter:
    arm, form = handling.kit.arm, handling.form
    if item.place in (Place.TETHERED, Place.GONE):
        return actor.with_item(item)
    if form.returns and not hit and _comes_back(play, arm.situation):
        play.effect("boomerang", "It hit nothing, and returns.")
        return actor.with_item(item)
    if item.id in actor.paired:
        actor = actor.unpaired()
    if form.shifted and not (item.lying or arm.situation.one_blade):
        play.effect("bladebow", "One blade is thrown, and the other is still in hand.")
        return actor.with_item(replace(item, lying=1))
    if form.tethered:
        play.effect("rope-dart", "It is near enough to be pulled back.")
        return actor.with_item(replace(item, place=Place.TETHERED))
    weapon = arm.weapon
    play.spend(1, weapon.price if weapon.single_use else 0)
    # Spares that are not counted leave no count on the ground either, which keeps the odds' states few.
    lies = not weapon.single_use and handling.kit.spares(actor) is not None
    return actor.with_item(replace(item, place=Place.GONE, lying=item.lying + lies))
