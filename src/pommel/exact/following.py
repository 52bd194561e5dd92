"""Finding what the odds must follow.

A condition that no rule reads only multiplies the states. So the targets start out following nothing but what deals
damage, and what they do not follow is never inflicted. A rule that asks about any of that stops the work, which
starts again with it followed. A finished run has therefore read nothing that it dropped.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from pommel.kernel.game import Game
from pommel.kernel.state import C, Followed, NotFollowed, Scene

T = TypeVar("T")


def following_what_is_read(
    game: Game[Any, Any, C], scene: Scene[C], work: Callable[[Scene[C]], T], *, one_turn: bool = False
) -> T:
    """`work(scene)`. Lingering damage counts for the first target alone, and not within `one_turn`."""
    read, lingering = game.usually_read, frozenset() if one_turn else game.conditions.lingering
    while True:
        others = tuple([replace(each, followed=Followed(read)) for each in scene.others])
        try:
            return work(Scene(scene.actor, replace(scene.target, followed=Followed(read | lingering)), others))
        except NotFollowed as stopped:
            if stopped.facts <= read:
                raise
            read |= stopped.facts
