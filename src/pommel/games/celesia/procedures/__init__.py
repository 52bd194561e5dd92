"""Every action other than an attack."""

from msgspec.structs import replace

from pommel.games.celesia.combat.exertion import exert
from pommel.games.celesia.equipment.weapon import Setup
from pommel.games.celesia.procedures import buying, equipment, grappling, harm, maneuvers, movement, stances
from pommel.games.celesia.state import Fighter, Scene
from pommel.kernel import ACTOR, TARGET, Play, Procedure


def _exerting(procedure: Procedure[Fighter]) -> Procedure[Fighter]:
    """Its doer must be able to act, and pays for it if dying."""
    doer = TARGET if procedure.by_target else ACTOR

    def run(setup: Setup, scene: Scene, play: Play) -> Scene:
        scene.who(doer).need_to_act(play)
        after = procedure.run(setup, scene, play)
        exert(play, scene.who(doer), after.who(doer), doer)
        return after

    return replace(procedure, run=run)


PROCEDURES = (
    *map(_exerting, (equipment.reload, equipment.wield)),
    *(buying.ammunition, buying.buy),
    *map(_exerting, (equipment.repair, equipment.recover, *stances.STANCES)),
    *map(_exerting, (movement.move, movement.step, movement.stand, maneuvers.maneuver, grappling.escape)),
    grappling.release,
    *map(_exerting, (maneuvers.skill, maneuvers.coup_de_grace, maneuvers.pull_free, maneuvers.extinguish)),
    *(harm.powder_detonation, harm.damage),
)
