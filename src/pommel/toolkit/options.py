"""Options that several games declare alike."""

from typing import Annotated

from pommel.kernel.options import gear, scene, wielder
from pommel.toolkit.harm import GivenDamage, read_amount

AttackBonus = Annotated[int, wielder("The GM's extra attack bonus.", -100, 100)]
DamageBonus = Annotated[int, wielder("The GM's extra damage.", -1_000, 1_000)]
Spares = Annotated[int | None, gear("Spare shots; else no end of them.", 0, 10_000, opening=True)]
Shots = Annotated[int | None, scene("How many shots.", 1, 10_000, True, aliases=("count",))]
HarmAmount = Annotated[
    GivenDamage | None, scene("The damage before defenses: 12, or 3d6.", common=True, parse=read_amount)
]
Nonlethal = Annotated[bool, scene("The damage is nonlethal.")]
