"""Which weapons are in hand, where a table keeps track, and fighting with two of them."""

from collections.abc import Sequence

from msgspec.structs import replace

from pommel.games.celesia.state import Fighter
from pommel.games.celesia.use import Use
from pommel.kernel.play import Play
from pommel.kernel.steps import Step


def multiweapon_penalties(light_off_hand: bool, feat: bool) -> tuple[Step, Step]:
    main, off = {
        (False, False): (-6, -10),
        (True, False): (-4, -8),
        (False, True): (-4, -4),
        (True, True): (-2, -2),
    }[light_off_hand, feat]
    return Step("multiweapon", "multiweapon, main hand", main), Step(
        "multiweapon", "multiweapon, off hand", off
    )


def take_up(play: Play, actor: Fighter, uses: Sequence[Use]) -> Fighter:
    """Have these weapons in hand. Drawing one takes an act; what no longer fits is put aside."""
    situation, before = uses[0].arm.situation, actor.held or ()
    worn = {use.arm.id for use in uses if "free-hand" in use.arm.weapon.traits}
    hands = {use.arm.id: use.hold.hands for use in uses}
    held = [id for id, count in hands.items() for _ in range(count)]
    aside = []
    for id in dict.fromkeys(before):
        if id not in hands:
            if len(held) + before.count(id) <= situation.hands:
                held += [id] * before.count(id)
            else:
                aside.append(id)
    drawn = [id for id, count in hands.items() if count and id not in before and id not in worn]
    if drawn or aside:
        play.begin("Change weapons")
        actor = actor.acting(play, len(drawn), situation.haste, f"Drawing {' and '.join(drawn)}")
        for id in aside:
            play.effect("free-hand" if worn else "wielding", f"{id} is put aside.")
        for id in drawn:
            play.effect("turn", f"{id} is drawn, for 1 act.")
    return replace(actor, held=tuple(sorted(id for id in held if id not in worn)))
