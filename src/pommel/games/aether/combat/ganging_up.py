"""Who is in melee with whom, and what several foes on one creature add to every attack on it."""

from msgspec.structs import replace

from pommel.games.aether.options import Situation
from pommel.games.aether.state import Fighter, Scene
from pommel.kernel import Step

EACH_FURTHER_FOE = 2


def ganging_up(situation: Situation, target: Fighter) -> tuple[Step, ...]:
    foes = target.melee_foes if situation.melee_foes is None else situation.melee_foes
    return (Step("ganging-up", f"{foes} foes in melee with it", EACH_FURTHER_FOE * (foes - 1)),) if foes > 1 else ()


def engage(scene: Scene, name: str, *, melee: bool) -> Scene:
    """The actor turns on the target of this name, and so leaves any other. Only a table keeps track."""
    actor, target = scene.actor, scene.target
    if not actor.seated or actor.engaged == name:
        return scene
    joined = replace(target, melee_foes=target.melee_foes + melee)
    return Scene(replace(actor, engaged=name if melee else ""), joined, scene.others)
