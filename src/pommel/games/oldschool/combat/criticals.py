"""What a best roll does, in a game without criticals. A snag's natural 20 is in `traits/entangling.py`."""

from pommel.games.oldschool.combat.saves import saves
from pommel.games.oldschool.conditions import UNCONSCIOUS
from pommel.games.oldschool.equipment.tables import Save
from pommel.games.oldschool.state import Scene
from pommel.games.oldschool.traits.hooks import Aftermath, Hit
from pommel.kernel import Condition, Play


def head_blow(play: Play, hit: Hit, scene: Scene) -> Aftermath | None:
    """A pummel's natural 20."""
    facing = hit.now.situation

    def stun() -> Condition | None:
        if facing.headless or not hit.natural_at_least(20):
            return None
        if facing.helmet and saves(play, hit.now.catalog, facing, scene.who(hit.at), Save.POISON):
            play.effect("pummel-head", "The blow finds the head, and the helmet holds.")
            return None
        play.effect("pummel-head", "The blow finds the head: the target is unconscious for 1 round.")
        return UNCONSCIOUS.of(1)

    return hit.inflict_by(scene, UNCONSCIOUS, stun, "knocked out")
