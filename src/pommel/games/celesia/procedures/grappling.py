"""Taking hold of someone, keeping hold, escaping and letting go."""

from msgspec.structs import replace

from pommel.games.celesia.conditions import GRAPPLED, HELD, HOLDING
from pommel.games.celesia.equipment.weapon import Arm, Setup
from pommel.games.celesia.procedures.maneuver_check import roll_maneuver
from pommel.games.celesia.state import Scene
from pommel.games.celesia.traits.hooks import Way
from pommel.kernel import Play, Referee, Step
from pommel.toolkit.procedures import procedure, report

KEEPING_HOLD = Step("grappled", "keeping hold", 5)
RETRY = -5
_UNTIL_NEXT_TURN_ENDS = GRAPPLED.of(2, to_turn_end=True)


def _are_joined(setup: Setup, scene: Scene) -> bool:
    """A table knows each side's partner. Anywhere else there are only the two."""
    grapple = scene.actor.grapple
    return grapple is not None and (not setup.at_table or grapple.source == setup.situation.target_name)


def holds_target(setup: Setup, scene: Scene) -> bool:
    return scene.actor.is_holding and _are_joined(setup, scene)


def need_both_free(referee: Referee, setup: Setup, scene: Scene) -> None:
    """A grapple has two sides and no more."""
    for who, creature in ("The wielder", scene.actor), ("The target", scene.target):
        if creature.grapple and not _are_joined(setup, scene):
            referee.forbid("grappled", f"{who} is in a grapple with {creature.grapple.source or 'another'} already.")


def seized(setup: Setup, scene: Scene, arm: Arm | None) -> Scene:
    holding = replace(_UNTIL_NEXT_TURN_ENDS, count=HOLDING, source=setup.situation.target_name)
    kept = scene.actor.hold_weapon * holds_target(setup, scene)
    weapon = arm.id if arm and arm.weapon.traits.permit(Way.GRAPPLED) else kept
    actor = replace(GRAPPLED.inflict(scene.actor, holding), hold_weapon=weapon)
    turn_ends = 1 if actor.turn.over else _UNTIL_NEXT_TURN_ENDS.rounds
    held = replace(_UNTIL_NEXT_TURN_ENDS, count=HELD, rounds=turn_ends)
    return Scene(actor, GRAPPLED.inflict(scene.target.freed(), held), scene.others)


def parted(scene: Scene) -> Scene:
    return Scene(scene.actor.freed(), scene.target.freed(), scene.others)


@procedure(
    "Break out of a grapple.",
    "--bab 4 --state fight.json",
    weapon="none",
    targeted=True,
    follows=True,
    lead_in="resolve celesia maneuver --maneuver grapple --dice 20 --state fight.json",
)
def escape(setup: Setup, scene: Scene, play: Play) -> Scene:
    """In a saved state the wielder stays the wielder, so there it is the target who breaks the wielder's hold."""
    if not setup.at_table and scene.actor.is_holding:
        return _swapped(_escape(setup, _swapped(scene), play))
    return _escape(setup, scene, play)


def _swapped(scene: Scene) -> Scene:
    return Scene(scene.target, scene.actor, scene.others)


def _escape(setup: Setup, scene: Scene, play: Play) -> Scene:
    joined = _are_joined(setup, scene)
    if not GRAPPLED.on(scene.actor) or (scene.actor.grapple and not joined):
        play.forbid("grappled", "Name one who is grappled, and then whoever holds it.")
    retries = scene.actor.turn.escapes
    actor = scene.actor.acting(play, 1, setup.situation.haste, "Escaping").noting(escapes=retries + 1)
    play.begin("Escape (1 act)")
    roll = roll_maneuver(play, setup.situation, scene, "escape", Step("grappled", "trying again", RETRY * retries))
    if not roll.succeeds():
        play.verdict("held")
        return scene.with_actor(actor)
    play.verdict("escaped")
    play.effect("grappled", "The grapple ends.")
    return parted(scene.with_actor(actor)) if joined else scene.with_actor(actor.freed())


@procedure(
    "Let go of one who is held.",
    "--state fight.json",
    weapon="none",
    targeted=True,
    follows=True,
    off_turn=True,
    lead_in="resolve celesia maneuver --maneuver grapple --dice 20 --state fight.json",
)
def release(setup: Setup, scene: Scene, play: Play) -> Scene:
    if not holds_target(setup, scene):
        play.forbid("grappled", "Only one who has hold of the target can let go of it.")
    report(play, "Let go", "grappled", "The grapple ends.", "released")
    return parted(scene)
