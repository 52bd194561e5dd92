"""The options that have no bearing on an attack, and why."""

from collections.abc import Iterator, Sequence

from pommel.games.aether import chores, hold
from pommel.games.aether.attack import Attack
from pommel.games.aether.clock import clocked, quickened
from pommel.games.aether.defense import dodge, final_defense
from pommel.games.aether.gear import SIZES
from pommel.games.aether.handling import Handling, Kit
from pommel.games.aether.harm import BLUNT, covers, slips
from pommel.games.aether.measures import CHANGE_EQUIPMENT, ROUND, Ticks
from pommel.games.aether.pairing import Pair
from pommel.games.aether.roll import riders_by_type
from pommel.games.aether.situation import DEFENSE_PARTS, Grip, Leftover, Situation, Use
from pommel.games.aether.state import Fighter, Scene
from pommel.games.aether.weapon import Category, Score
from pommel.kernel import Idle, Referee
from pommel.kernel.unused import idle_in_all

_PARTS = " ".join(DEFENSE_PARTS)


def idle_options(
    referee: Referee, attacks: Sequence[Attack], pair: Pair | None, scene: Scene, whole_turns: bool
) -> Iterator[Idle]:
    """`attacks` are the one asked for, and any stab that comes before it."""
    main = attacks[0]
    yield from _mechanism(main.handling.kit)
    yield from _hold(referee, main.handling, pair, scene.actor)
    if _always_fits(referee, attacks, scene.actor, whole_turns):
        yield "leftover", "no attack is short of time"
    yield from idle_in_all(
        (
            *_wielder(referee, victim.handling, pair, scene.actor),
            *_circumstances(victim.handling, scene.actor),
            *_defense(victim.handling, victim.situation, scene.who(victim.at)),
            *_types(victim.handling, victim.situation),
        )
        for attack in attacks
        for victim in attack.victims
    )


def _mechanism(kit: Kit) -> Iterator[Idle]:
    weapon = kit.arm.weapon
    if not (kit.supply and kit.supply.capacity):
        yield "loaded", "the weapon holds no shots"
    if not (kit.supply or weapon.has_spares):
        yield "spares", "the weapon has no ammunition or spares"
    if not kit.fresh.slots:
        yield "stowed", "the weapon takes no slot"
    if not kit.folding:
        yield "transformed", "the weapon does not transform"
    if not kit.fresh.primed:
        yield "unprimed", "only a piston sword is primed"
    if kit.mechanism != "bladebow":
        yield "one_blade", "the weapon is not a bladebow"
    if weapon.category is not Category.MECHANICAL:
        yield "unfamiliar", "the weapon is not mechanical"
    if weapon.usual.use is Use.THROWN:
        yield "thrown", "the weapon is thrown anyway"


def _other_hand_busy(pair: Pair | None, actor: Fighter) -> bool:
    return bool(pair or actor.paired or actor.shield)


def _hold(referee: Referee, handling: Handling, pair: Pair | None, actor: Fighter) -> Iterator[Idle]:
    arm = handling.kit.arm
    needs_both = handling.form.two_hands or hold.sizes_larger(referee, arm) > 0
    hand_wanted = _other_hand_busy(pair, actor)
    at_once = arm.situation.leftover is Leftover.RUSH and not (arm.situation.stowed or actor.items)
    if handling.form.use is Use.THROWN and at_once and not needs_both:
        yield "off_hand" + " grip" * bool(handling.form.shifted), "once it is thrown, there is no pair to give Armor"
    if not (needs_both or hand_wanted or handling.form.shifted):
        yield "grip", "the attack is the same in one hand or two"
    if arm.printed or arm.weapon.bodily:
        yield "made_for", "the weapon fits any wielder"
        if not (hand_wanted or arm.situation.grip is Grip.ONE):
            yield "size", "the weapon fits any wielder"


def _wielder(referee: Referee, handling: Handling, pair: Pair | None, actor: Fighter) -> Iterator[Idle]:
    arm, form, situation = handling.kit.arm, handling.form, handling.kit.arm.situation
    printed = "the stat line's damage counts it already"
    added = Score.NONE if arm.printed else hold.score(referee, arm, form.score)[0]
    if not (form.scales or pair):
        yield "proficiency proficiencies", printed if arm.printed else "this attack's dice are fixed"
    elif situation.proficiency is not None and not hold.may_borrow_throwing(form.skill, form.use):
        yield "proficiencies", "--proficiency gives the points outright"
    frees_a_hand = "two-handed" in arm.weapon.traits and (situation.grip or _other_hand_busy(pair, actor))
    if not (frees_a_hand or _uses_strength(handling, added)):
        yield "strength", printed if arm.printed else f"the attack adds {added}"
    if form.score is Score.EITHER and (situation.strength or 0) == situation.dex:
        yield "ability", "STR and DEX are equal"
    if arm.printed:
        yield "ability finesse" + " quality" * (not situation.material), printed
    elif form.dex_rule != "sword":
        yield "finesse", "it is only for a strike with a sword"
    elif added is not Score.DEX:
        yield "finesse", "the attack adds STR, not DEX"


def _uses_strength(handling: Handling, added: Score) -> bool:
    arm, form, situation = handling.kit.arm, handling.form, handling.kit.arm.situation
    weighed = form.score is Score.EITHER and added is Score.DEX and not situation.ability
    listed = arm.weapon.used_for(form.use).range if form.use is Use.THROWN else None
    throws_farther = listed is not None and (situation.distance or 0) > listed.normal_m
    required = hold.strength_needed(arm, form) is not None
    return added is Score.STR or weighed or throws_farther or required


def _circumstances(handling: Handling, actor: Fighter) -> Iterator[Idle]:
    form, situation = handling.form, handling.kit.arm.situation
    if form.skill != "firearm":
        yield "prone", "only a Firearm weapon gains by it"
    elif situation.prone == (actor.condition("prone") is not None):
        yield "prone", "the wielder's conditions say so already"
    if not any(edge.rule == "long" for edge in form.edges):
        yield "narrow", "a narrow space does not hinder this attack"
    if form.ranged and form.type == BLUNT:
        yield "blunt", "the attack is blunt anyway"
    if form.ignores_defense:
        yield "cover", "the shot is inside the wound"
    if form.reach_rule != "rope-dart" or situation.distance is None:
        yield "cord", "it only limits the --distance of a rope dart in melee"
    if not form.returns:
        yield "returns", "only a boomerang returns"


def _defense(handling: Handling, situation: Situation, target: Fighter) -> Iterator[Idle]:
    ranged = handling.form.ranged
    if not ranged:
        yield "ranged_defense", "it is not a ranged attack"
    if ranged and situation.ranged_defense is not None:
        yield f"defense {_PARTS}", "--ranged-defense gives the final defense against a ranged attack"
    elif final_defense(situation, ranged):
        yield _PARTS, "--defense gives the final defense"
    else:
        yield from _parts(handling, situation, target)


def _parts(handling: Handling, situation: Situation, target: Fighter) -> Iterator[Idle]:
    if not dodge(handling.kit.catalog.find(SIZES, situation.target_size.name), situation):
        yield "agi target_dex", "the target's size leaves it no Dodge"
    if not (handling.form.ranged or situation.agi or situation.target_dex):
        yield "target_size", "in melee it counts only towards Dodge, and the target has none"
    if target.shield:
        yield "shield", f"the target's {target.shield.id} is unfurled"
    if target.guard >= situation.dual_wielding:
        yield "dual_wielding", f"the target's own pair of weapons adds {target.guard}"


def _types(handling: Handling, situation: Situation) -> Iterator[Idle]:
    dealt = list(riders_by_type(handling))
    for name, listed in ("resistance", situation.resistance), ("vulnerability", situation.vulnerability):
        if not any(covers(listed, type) for type in dealt):
            hint = next(iter(slips(listed, dealt).values()), "")
            yield name, f"the attack deals {' and '.join(dealt)} damage" + f".{hint}" * bool(hint)


def _always_fits(referee: Referee, attacks: Sequence[Attack], actor: Fighter, whole_turns: bool) -> bool:
    """Over whole turns it does if the turn, and all that takes time in it, divide evenly into attacks."""
    main = attacks[0]
    situation = main.handling.kit.arm.situation
    time, left = quickened(referee, main.handling.form.time, situation.dex), clocked(actor, situation).time_left
    if not whole_turns:
        return time <= left
    if len(attacks) > 1 or situation.stowed or situation.transformed is not None or actor.items or actor.stock:
        return False
    return not any(each % time for each in (left, ROUND, *_pauses(referee, main)))


def _pauses(referee: Referee, attack: Attack) -> list[Ticks]:
    """The lengths of what a fresh wielder may have to do between attacks."""
    form, supply, situation = attack.handling.form, attack.handling.kit.supply, attack.handling.kit.arm.situation
    pauses = [chores.PRIMING] * form.primed
    if form.tethered:
        pauses.append(quickened(referee, chores.PULLING, situation.dex))
    if form.use is Use.THROWN and not attack.spares_free:
        pauses.append(quickened(referee, CHANGE_EQUIPMENT, situation.dex))
    if form.use is Use.SHOT and supply and supply.capacity:
        at_a_go = supply.capacity if supply.feed.singly and situation.spares is None else 1
        pauses.append(quickened(referee, supply.feed.time, situation.dex) * at_a_go)
        pauses += [quickened(referee, supply.feed.chamber, situation.dex)] * bool(supply.feed.chamber)
    return pauses
