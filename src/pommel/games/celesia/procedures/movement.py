"""Moving, stepping, and standing up."""

from pommel.games.celesia.combat.footing import need_to_move, stood_up, walked
from pommel.games.celesia.conditions import PRONE
from pommel.games.celesia.equipment.weapon import Setup
from pommel.games.celesia.state import Scene
from pommel.kernel import Play
from pommel.toolkit.procedures import procedure, report


@procedure("Move, for 1 act for each length of one's speed.", "--distance 45", weapon="none")
def move(setup: Setup, scene: Scene, play: Play) -> Scene:
    actor = walked(play, setup.situation, scene.actor, setup.situation.distance)
    play.verdict("moved")
    return scene.with_actor(actor)


@procedure("Step 5 ft. without provoking.", "", weapon="none")
def step(setup: Setup, scene: Scene, play: Play) -> Scene:
    need_to_move(play, setup.situation, scene.actor, "step")
    actor = scene.actor.acting(play, 1, setup.situation.haste, "A step")
    report(play, "Step", "movement", "5 ft., for 1 act. No foe can react to it.", "moved")
    return scene.with_actor(actor)


@procedure("Stand up.", "", weapon="none")
def stand(setup: Setup, scene: Scene, play: Play) -> Scene:
    """Away from a table, whoever stands up is taken to have been prone."""
    actor = stood_up(play, setup.situation, scene.actor if setup.at_table else PRONE.inflict(scene.actor))
    play.verdict("standing")
    return scene.with_actor(actor)
