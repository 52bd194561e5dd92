"""Fire that lingers on someone who carries powder."""

from pommel.games.celesia.combat.detonation import spark
from pommel.games.celesia.equipment.weapon import Combatant
from pommel.games.celesia.state import Fighter, Scene
from pommel.kernel import Play


def scorched(play: Play, who: Combatant, dc: int) -> Fighter:
    """Each burn puts one dose at risk."""
    return spark(play, who.setup(), Scene(who.creature, who.creature), "fire", dc).target
