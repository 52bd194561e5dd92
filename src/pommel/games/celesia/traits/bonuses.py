"""Traits that add to an attack or its damage, as the turn and the target allow."""

from pommel.games.celesia.state import Scene
from pommel.games.celesia.traits.hooks import Moment, Trait
from pommel.kernel import Play, weapon_of


def _backstab(now: Moment) -> int:
    return max(now.situation.quality, 0) + 1 if now.flat_footed else 0


def _note_miss(_: Play, now: Moment, scene: Scene) -> Scene:
    if not now.own_turn:
        return scene
    return scene.with_actor(scene.actor.noting(missed_with=(*scene.actor.turn.missed_with, now.item)))


def _sweep(now: Moment) -> int:
    return now.situation.attacked_another or any(foe != now.situation.target_name for foe in now.turn.foes)


def _twin(now: Moment) -> int:
    name = weapon_of(now.item)
    return now.dice * any(swing != now.item and weapon_of(swing) == name for swing in now.turn.swings)


FAMILY = (
    Trait(
        "backstabber",
        "Against a flat-footed target: 1 precision damage, or 2, 3 or 4 if expert, master or legendary.",
        damage=_backstab,
        bonus="precision",
        options=("quality",),
        trial={"flat_footed": True},
    ),
    Trait(
        "backswing",
        "A miss gives +1 to the weapon's next attack in the same turn.",
        attack=lambda now: now.item in now.turn.missed_with,
        on_miss=_note_miss,
        trial={},
    ),
    Trait(
        "branched-spear",
        "+2 to an attack of opportunity that movement provoked.",
        attack=lambda now: 2 * (now.situation.opportunity and now.situation.target_moving),
        bonus="untyped",
        trial={"opportunity": True, "target_moving": True},
    ),
    Trait(
        "charge",
        "Right after moving 10 ft. or more: 1 more damage for each damage die.",
        damage=lambda now: now.dice * now.moved,
        trial={"moved": True},
    ),
    Trait(
        "forceful",
        "Its second attack of a turn deals 1 more for each damage die, and later ones 2 more for each.",
        damage=lambda now: now.dice * min(now.turn.swings.count(now.item), 2),
        trial={},
    ),
    Trait(
        "sweep",
        "+1 to attack once the wielder has attacked someone else this turn.",
        attack=_sweep,
        trial={"attacked_another": True},
    ),
    Trait(
        "twin",
        "Once its matching weapon has attacked this turn: 1 more damage for each damage die.",
        damage=_twin,
        trial={"off_hand": "same", "plan": "attack,off-hand,attack"},
    ),
)
