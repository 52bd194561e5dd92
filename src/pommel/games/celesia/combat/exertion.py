"""What acting costs one who is dying."""

from pommel.dice.pool import Formula
from pommel.games.celesia.conditions import DYING
from pommel.games.celesia.state import Fighter
from pommel.kernel import ACTOR, Play, plain_damage


def exert(play: Play, before: Fighter, after: Fighter, to: int = ACTOR) -> None:
    """Deal 1 damage for each act or reaction that it has just spent."""
    if DYING.on(before) and (spent := after.turn.acts - before.turn.acts + (after.turn.reacted > before.turn.reacted)):
        play.begin("Acting while dying")
        play.deal(plain_damage("dying", "damage to itself", Formula(flat=spent)), to)
