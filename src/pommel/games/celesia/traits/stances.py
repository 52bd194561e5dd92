"""Traits that set the wielder on guard."""

from pommel.games.celesia.conditions import BLOCKING, BRACED, CHARGED, PARRY
from pommel.games.celesia.state import Scene
from pommel.games.celesia.traits.hooks import Moment, Stance, Trait, Way
from pommel.kernel import DamageStage, Play, Referee, Scale

SET_FOR_A_CHARGE = BRACED.of(2, to_turn_end=True)


def _block(play: Play, now: Moment, scene: Scene) -> Scene:
    if not now.situation.defensively:
        return scene
    play.effect("blocking", "The wielder has +1 DV, as from a shield, until its next turn.")
    return scene.with_actor(BLOCKING.inflict(scene.actor, BLOCKING.of(1)))


def _meets_charge(now: Moment) -> bool:
    """A table knows whom a creature has charged, and has timed the brace by its wielder's name."""
    target, braced = now.scene.target, BRACED.on(now.scene.actor)
    if not (braced and now.melee):
        return False
    said = now.situation.braced or now.situation.target_charging
    return said or (braced.source in target.turn.foes and bool(CHARGED.on(target)))


def _doubled(referee: Referee, now: Moment, defenses: tuple[DamageStage, ...]) -> tuple[DamageStage, ...]:
    if not _meets_charge(now):
        return defenses
    doubled = Scale("brace", "braced, doubled", 2)
    return referee.decide("brace", before=(doubled, *defenses), after=(*defenses, doubled))


FAMILY = (
    Trait(
        "blocking", "Fighting defensively with it gives a +1 shield bonus to DV until the next turn.", on_attack=_block
    ),
    Trait(
        "brace",
        "Once set, for 1 act, its first hit on a charging creature before the next turn ends deals double.",
        permits=(Way.BRACED,),
        defenses=_doubled,
        on_hit=lambda _, now, scene: scene.with_actor(BRACED.end(scene.actor)) if _meets_charge(now) else scene,
        stance=Stance(
            SET_FOR_A_CHARGE,
            "Until its next turn ends, the wielder's first hit on a charging creature deals double.",
            "Set a weapon against a charge.",
            "halberd",
        ),
        trial={"braced": True},
    ),
    Trait(
        "parry",
        "For 1 act it gives +1 DV until the wielder's next turn starts.",
        stance=Stance(
            PARRY.of(1),
            "The wielder has +1 DV until its next turn.",
            "Hold a Parry weapon on guard.",
            "rapier --overrule parry",
        ),
    ),
)
