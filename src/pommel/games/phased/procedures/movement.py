"""Moving, and standing up."""

from pommel.games.phased.combat.action_costs import acting
from pommel.games.phased.conditions import PRONE
from pommel.games.phased.equipment.profile import profile_in
from pommel.games.phased.equipment.weapon import Setup
from pommel.games.phased.state import Scene
from pommel.kernel import Play
from pommel.toolkit.procedures import procedure, report


@procedure("Spend an Action on moving.", "", weapon="none")
def move(setup: Setup, scene: Scene, play: Play) -> Scene:
    profile = profile_in(setup.catalog, play)
    if PRONE.on(scene.actor):
        play.forbid("movement", "A prone creature cannot move. Stand first.")
    actor = acting(play, scene.actor, 1, profile, "movement", "Moving")
    text = f"Up to {profile.move_ft} ft., for 1 Action. A foe whose reach it leaves may spend a Reaction on an attack."
    report(play, "Move", "movement", text, "moved")
    return scene.with_actor(actor)


@procedure("Spend an Action on standing up.", "", weapon="none")
def stand(setup: Setup, scene: Scene, play: Play) -> Scene:
    if scene.actor.guard is not None and not PRONE.on(scene.actor):
        play.forbid("movement", "It is not prone.")
    actor = acting(play, scene.actor, 1, profile_in(setup.catalog, play), "movement", "Standing up")
    report(play, "Stand up", "movement", "It takes 1 Action.", "standing")
    return scene.with_actor(PRONE.end(actor))
