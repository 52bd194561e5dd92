"""One attack, from its refusals to all that follows a hit."""

from collections.abc import Iterator

from msgspec.structs import replace

from pommel.games.oldschool import entangle, supply, wear
from pommel.games.oldschool.blow import Blow, Footing, blow_of
from pommel.games.oldschool.classes import target_save
from pommel.games.oldschool.rounds import Slot, no_slot, open_slot, taking
from pommel.games.oldschool.situation import Situation
from pommel.games.oldschool.state import Fighter, Scene, Tie, Wear
from pommel.games.oldschool.traits import TRAITS, Wound
from pommel.games.oldschool.use import Mode, Use
from pommel.games.oldschool.weapon import Kind
from pommel.kernel import Condition, Outcome, Play

SHIELD_LOWERED = "shield lowered"

Foes = tuple[tuple[int, Situation], ...]
"""Whom one attack is aimed at, each by its place in the scene. Only a big net has several."""


def unusable(use: Use, actor: Fighter) -> Iterator[tuple[str, str]]:
    """Each rule by which the wielder cannot use this weapon at all just now, and the reason."""
    item = supply.item_of(use, actor)
    if actor.conditions and actor.senseless:
        yield "round", "The wielder is unconscious or dead, and cannot act."
    if item.wear is Wear.DESTROYED:
        yield "wear", f"{use.id} is destroyed."
    elif item.wear is Wear.BROKEN:
        yield "silver" if use.tarnishes else "wear", f"{use.id} is broken. Repair it first."
    if item.dropped:
        yield "wear", f"{use.id} was let go. Recover it first."
    if actor.bonds and actor.bond(Tie.NET):
        if use.mode is not Mode.MELEE:
            yield "envelop", "A creature in a net cannot use missile weapons."
        elif actor.held is not None and use.id not in actor.held and use.weapon.kind is not Kind.NATURAL:
            yield ("cut-net", f"{use.id} is not in hand, and getting it out in a net takes the round. Wield it first.")


def refusals(use: Use, actor: Fighter) -> Iterator[tuple[str, str]]:
    yield from unusable(use, actor)
    item = supply.item_of(use, actor)
    if item.on:
        yield "entangling-weapons", f"{use.id} is still wrapped round {item.on}. Release it first."
    yield from supply.shortages(use, actor, item)
    if open_slot(use, actor) is None:
        yield no_slot(use, actor)


def footing_of(use: Use, actor: Fighter, target: Fighter) -> Footing:
    turn, garrote = actor.turn, actor.bond(Tie.GARROTE)
    other_weapon = use.mode is Mode.THROWN and turn.weapon != use.routine
    return Footing(
        opening=not (turn.made or turn.off_hand or actor.engaged),
        prone=supply.is_prone(use, actor),
        spare_hand=other_weapon and open_slot(use, actor) is Slot.ITERATIVE,
        garroted=garrote is not None and garrote.behind,
        shield_lowered=target.has(SHIELD_LOWERED),
    )


def engaging(play: Play, actor: Fighter, *, sudden: bool) -> Fighter:
    """Odds play every round under the same options, and a charge or a surprise must not come again."""
    if actor.engaged and not actor.turn.spent_on:
        play.assume("engaged", "a charge, backstab or surprise counts only in the first round")
    return replace(actor, engaged=True) if sudden else actor


def strike(play: Play, use: Use, foes: Foes, scene: Scene, *, thorough: bool = False) -> Scene:
    """With `thorough`, the odds follow everything that a hit brings, and the verdict names it."""
    actor = scene.actor
    for refusal in refusals(use, actor):
        play.forbid(*refusal)
    blows = [play.recall(blow_of, use, facing, footing_of(use, actor, scene.who(at))) for at, facing in foes]
    play.begin(_title(use))
    if use.stand:
        play.effect(*use.stand)
    slot = open_slot(use, actor)
    if slot is Slot.ITERATIVE or (scene.others and use.mode is not Mode.MELEE):
        use.iteratives.cite(play, use.catalog)
    elif slot is Slot.ROUTINE and not actor.turn.made and "routine" in use.weapon.traits:
        play.effect("routine", "This opens a routine: the stat line's other attacks follow in the same round.")
    actor = engaging(play, supply.in_hand(use, actor), sudden=any(blow.sudden for blow in blows))
    actor = taking(slot, use, actor)
    if use.mode is not Mode.MELEE:
        actor = supply.loosed(play, use, actor)
    if "shield" in use.weapon.traits and play.narrating:
        play.effect("shield", "The shield gives no more protection this round.")
        actor = actor.with_condition(Condition(SHIELD_LOWERED, 1))
    scene = scene.with_actor(actor)
    for number, ((at, facing), blow) in enumerate(zip(foes, blows, strict=True)):
        if number:
            play.begin(_title(use))
        scene, outcome = _rolled(play, use, facing, blow, scene, at, thorough or play.narrating)
        play.verdict(outcome if thorough or outcome == Outcome.MISS else Outcome.HIT, at)
    return scene


def _title(use: Use) -> str:
    how = "pummeling" if use.pummels else "thrown" if use.mode is Mode.THROWN and use.weapon.melee else ""
    notes = ", ".join(filter(None, (how, "secondary hand" * use.secondary)))
    return f"{use.id} ({notes})" if notes else use.id


def _rolled(
    play: Play, use: Use, facing: Situation, blow: Blow, scene: Scene, at: int, in_full: bool
) -> tuple[Scene, str]:
    if not entangle.needs_roll(use):
        play.effect("envelop", "A net of this size needs no attack roll.")
        return entangle.envelop(play, use, facing, blow, scene, at)
    roll = play.check(blow.check)
    hit = roll.succeeds()
    scene = scene.with_actor(wear.worn(play, use, scene.actor, roll, hit))
    if not hit:
        return scene, Outcome.MISS
    if "envelop" in use.weapon.traits:
        return entangle.envelop(play, use, facing, blow, scene, at)
    dealt = [play.deal(damage, at) for damage in blow.damages]
    if not in_full:
        return scene, Outcome.HIT
    if blow.harmless:
        play.effect(*blow.harmless)
    outcome: str = Outcome.HIT
    if any(TRAITS[id].wounds for id in use.weapon.traits) and any(each.got_through() for each in dealt):
        scene, outcome = _wounded(play, use, Wound(facing, use.catalog, roll, blow.opening), scene, at)
    if use.pummels and not facing.headless and roll.natural_at_least(20) and _head_blow(play, use, facing):
        target = scene.who(at)
        target = target if target.senseless else target.with_condition(Condition("unconscious", 1))
        return scene.with_target(target, at), "knocked out"
    if "snag" in use.weapon.traits and use.mode is not Mode.MELEE:
        return entangle.snag(play, use, facing, roll, scene, at)
    return scene, outcome


def _wounded(play: Play, use: Use, wound: Wound, scene: Scene, at: int) -> tuple[Scene, str]:
    actor, target, outcome = scene.actor, scene.who(at), str(Outcome.HIT)
    if "knock-out" in use.weapon.traits:
        victim = wound.situation.target_name
        actor = actor.noting(blows=(*actor.turn.blows, victim))
        wound = replace(wound, blows=actor.turn.blows.count(victim))
    for trait in map(TRAITS.__getitem__, use.weapon.traits):
        if trait.wounds and (condition := trait.wounds(play, wound)):
            target, outcome = target.with_condition(condition), trait.outcome
    return scene.with_actor(actor).with_target(target, at), outcome


def _head_blow(play: Play, use: Use, facing: Situation) -> bool:
    if facing.helmet and play.check(target_save(play, use.catalog, facing, "poison")).succeeds():
        play.effect("pummel-head", "The blow finds the head, and the helmet holds.")
        return False
    play.effect("pummel-head", "The blow finds the head: the target is unconscious for 1 round.")
    return True
