"""The round's one reaction, and what provokes it."""

from collections.abc import Iterator

from pommel.games.aether.combat.action_costs import Obstacle
from pommel.games.aether.conditions import DISENGAGED
from pommel.games.aether.state import Fighter
from pommel.kernel import Referee


def out_of_reactions(actor: Fighter) -> Iterator[Obstacle]:
    if actor.reacted:
        yield Obstacle("reactions", "The round's one reaction is spent.")


def check_provoked(referee: Referee, actor: Fighter, target: Fighter) -> None:
    """The GM says what provokes. One who lets an ally go first still has its turn to come, and may react meanwhile."""
    if actor.has_turn and not target.has_turn:
        referee.forbid("reactions", "A reaction is made on another's turn.")
    if DISENGAGED.on(target):
        referee.forbid("reactions", "The target has disengaged, and provokes no attack.")


def provoking(actor: Fighter, deed: str) -> tuple[tuple[str, str], ...]:
    """A remark, after its rule."""
    return () if DISENGAGED.on(actor) else (("reactions", f"{deed} lets a foe in melee range react with an attack."),)
