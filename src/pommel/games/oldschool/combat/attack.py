"""One attack from start to end: whether it may be made, what the state adds, and what it leaves behind."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.oldschool.combat.action_costs import Slot, open_slot, take_slot
from pommel.games.oldschool.combat.ammunition import check_supply, expend, is_prone
from pommel.games.oldschool.combat.criticals import head_blow
from pommel.games.oldschool.combat.prepare import ReadiedWeapon
from pommel.games.oldschool.combat.to_hit import Circumstances, Strike, hits, is_sudden, strike_of
from pommel.games.oldschool.combat.wear import worn
from pommel.games.oldschool.conditions import SHIELD_LOWERED
from pommel.games.oldschool.equipment.materials import tarnishes
from pommel.games.oldschool.equipment.weapon import Kind
from pommel.games.oldschool.options import AttackMode, Situation
from pommel.games.oldschool.state import Fighter, Scene, Tie, Wear
from pommel.games.oldschool.traits.hooks import Aftermath, Hit
from pommel.kernel import TARGET, Outcome, Play, Referee, reused

Foes = tuple[tuple[int, Situation], ...]
"""Whom one attack is aimed at, each by its place in the scene. Only a big net has several."""


class Landing(Struct, frozen=True):
    """What came of an attack for the creature `at` that place: a miss, a hit, or a word for more, such as tripped."""

    scene: Scene
    at: int
    outcome: str


def check_usable(referee: Referee, readied: ReadiedWeapon, actor: Fighter) -> None:
    """Refuses a weapon that the wielder cannot use at all just now."""
    item = readied.supply.item(actor)
    if actor.senseless:
        referee.forbid("round", "The wielder is unconscious or dead, and cannot act.")
    if item.wear is Wear.DESTROYED:
        referee.forbid("wear", f"{item.id} is destroyed.")
    elif item.wear is Wear.BROKEN:
        rule = "silver" if tarnishes(readied.arm.weapon, readied.situation) else "wear"
        referee.forbid(rule, f"{item.id} is broken. Repair it first.")
    if item.dropped:
        referee.forbid("wear", f"{item.id} was let go. Recover it first.")
    if actor.bonds and actor.bond(Tie.NET):
        if not readied.melee:
            referee.forbid("envelop", "A creature in a net cannot use missile weapons.")
        elif actor.held is not None and item.id not in actor.held and readied.weapon.kind is not Kind.NATURAL:
            why = f"{item.id} is not in hand, and getting it out in a net takes the round. Wield it first."
            referee.forbid("cut-net", why)


def begin_attack(referee: Referee, readied: ReadiedWeapon, actor: Fighter) -> Fighter:
    """Refuses an attack that the state does not allow, and takes its part of the round."""
    check_usable(referee, readied, actor)
    if victim := readied.supply.item(actor).on:
        referee.forbid("entangling-weapons", f"{readied.id} is still wrapped round {victim}. Release it first.")
    check_supply(referee, readied.supply, actor)
    return take_slot(referee, readied, actor)


def strike_at(referee: Referee, readied: ReadiedWeapon, facing: Situation, scene: Scene, at: int = TARGET) -> Strike:
    actor, turn, garrote = scene.actor, scene.actor.turn, scene.actor.bond(Tie.GARROTE)
    other_weapon = readied.wielding.mode is AttackMode.THROWN and turn.weapon != readied.routine
    state = Circumstances(
        opening=not (turn.made or turn.off_hand or actor.engaged),
        prone=is_prone(readied.situation, actor),
        spare_hand=other_weapon and open_slot(readied, actor) is Slot.ITERATIVE,
        garroted=garrote is not None and garrote.behind,
        shield_lowered=facing.shield and bool(SHIELD_LOWERED.on(scene.who(at))),
    )
    return strike_of(referee, readied, facing, state)


def note_engaged(referee: Referee, actor: Fighter) -> None:
    """Odds play every round under the same options, and a charge or a surprise must not come again."""
    if actor.engaged and not actor.turn.spent_on:
        referee.assume("engaged", "a charge, backstab or surprise counts only in the first round")


@reused
def _poised(referee: Referee, readied: ReadiedWeapon, foes: Foes, scene: Scene) -> tuple[Fighter, list[Strike]]:
    """All that comes before the dice: the wielder with the cost paid, and the strike at each foe."""
    before = scene.actor
    actor = readied.supply.in_hand(begin_attack(referee, readied, before))
    strikes = [strike_at(referee, readied, facing, scene, at) for at, facing in foes]
    if actor.turn.iterative > before.turn.iterative or (scene.others and not readied.melee):
        readied.iteratives.cite(referee, readied.catalog)
    note_engaged(referee, before)
    sudden = any(is_sudden(referee, readied, facing) for _, facing in foes)
    return replace(actor, engaged=True) if sudden else actor, strikes


def strike(play: Play, readied: ReadiedWeapon, foes: Foes, scene: Scene) -> Iterator[Landing]:
    """A landing for each foe in turn, whose verdict is the caller's to give."""
    actor, strikes = _poised(play, readied, foes, scene)
    if play.narrating:
        play.begin(_title(readied))
        if readied.remark:
            play.effect(*readied.remark)
        if readied.weapon.features.routine and (scene.actor.turn.made, actor.turn.made) == (0, 1):
            play.effect("routine", "This opens a routine: the stat line's other attacks follow in the same round.")
    if not readied.melee:
        actor = expend(play, readied.supply, actor)
    for trait, _ in readied.weapon.traits:
        actor = trait.on_attack(play, actor) if trait.on_attack else actor
    scene = scene.with_actor(actor)
    for number, (at, _) in enumerate(foes):
        if number:
            play.begin(_title(readied))
        scene, outcome = _land(play, readied, strikes[number], scene, at)
        yield Landing(scene, at, outcome)


def _title(readied: ReadiedWeapon) -> str:
    thrown = readied.weapon.melee and not readied.melee
    how = "pummeling" if readied.form.pummels else "thrown" * thrown
    notes = ", ".join(filter(None, (how, "secondary hand" * readied.wielding.secondary)))
    return f"{readied.id} ({notes})" if notes else readied.id


def _land(play: Play, readied: ReadiedWeapon, made: Strike, scene: Scene, at: int) -> Aftermath:
    roll = play.check(made.check) if readied.form.needs_roll else None
    if roll:
        landed = hits(play, roll)
        scene = scene.with_actor(worn(play, readied, scene, roll, landed))
        if not landed:
            return scene, Outcome.MISS
    else:
        play.effect("envelop", "A net of this size needs no attack roll.")
    for trait in made.hooked:
        if trait.avoided and (outcome := trait.avoided(play, made.now)):
            return scene, outcome
    hit, outcome = Hit(made.now, at, roll, [play.deal(damage, at) for damage in made.damages]), Outcome.HIT
    if made.harmless:
        play.effect(*made.harmless)
    for sequel in [trait.on_hit for trait in made.hooked if trait.on_hit] + [head_blow] * readied.form.pummels:
        if after := sequel(play, hit, scene):
            scene, outcome = after[0], after[1] or outcome
    return scene, outcome
