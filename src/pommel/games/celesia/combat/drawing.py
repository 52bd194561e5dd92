"""Which weapon is in which hand, where a table keeps track."""

from collections.abc import Sequence

from msgspec.structs import replace

from pommel.games.celesia.combat.prepare import ReadiedWeapon
from pommel.games.celesia.combat.reactions import provoke, refuse_reaction
from pommel.games.celesia.options import Grip
from pommel.games.celesia.state import Fighter
from pommel.kernel import Play


def take_up(play: Play, actor: Fighter, weapons: Sequence[ReadiedWeapon], *, paid: bool = False) -> Fighter:
    """Have these weapons in hand. Drawing one takes an act, unless `paid`; what no longer fits is put aside."""
    situation, before = weapons[0].arm.situation, actor.held or ()
    for readied in weapons:
        if (item := actor.item(readied.arm.id)) and item.dropped:
            play.forbid(*item.out_of_reach)
            actor = actor.with_item(replace(item, dropped=False))
    worn = {readied.arm.id for readied in weapons if readied.arm.weapon.features.worn}
    hands = {readied.arm.id: readied.wielding.hands for readied in weapons}
    held, aside = [id for id, count in hands.items() for _ in range(count)], []
    for id in dict.fromkeys(sorted(before, key=actor.off_hand.__ne__)):
        if id not in hands:
            if len(held) + before.count(id) <= situation.hands:
                held += [id] * before.count(id)
            else:
                aside.append(id)
    free = {*before, *worn, *[each.arm.id for each in weapons if paid or _is_drawn_free(each)]}
    drawn = [id for id, count in hands.items() if count and id not in free]
    if situation.opportunity:
        for id in filter(actor.item, drawn):
            refuse_reaction(play, f"An attack of opportunity takes a weapon that is in hand, and {id} is not.")
        drawn = []
    if drawn or aside:
        play.begin("Change weapons")
        for id in aside:
            play.effect("free-hand" if worn else "wielding", f"{id} is put aside.")
    if drawn:
        actor = actor.acting(play, len(drawn), situation.haste, f"Drawing {' and '.join(drawn)}")
        for id in drawn:
            play.effect("turn", f"{id} is drawn, for 1 act.")
        provoke(play, actor)
    held = [id for id in held if id not in worn]
    off_hand = _off_hand(actor, weapons, list(dict.fromkeys(held)))
    if actor.off_hand not in ("", off_hand) and {*held} == {*before} and off_hand:
        actor = _changed_hands(play, actor, weapons[0])
    return replace(actor, held=tuple(sorted(held)), off_hand=off_hand)


def _is_drawn_free(readied: ReadiedWeapon) -> bool:
    return readied.supply is not None and readied.supply.thrown and not readied.supply.capacity


def _off_hand(actor: Fighter, weapons: Sequence[ReadiedWeapon], held: Sequence[str]) -> str:
    """As the options say, or else as it was. A light weapon is drawn into the off hand, and any other into the main."""
    first = weapons[0]
    if len(held) < 2:
        return ""
    if named := [each.arm.id for each in weapons if each.wielding.grip is Grip.OFF and each.arm.id in held]:
        return named[0]
    if not (first.arm.situation.grip and first.arm.id in held):
        if actor.off_hand in held:
            return actor.off_hand
        if first.wielding.light and first.arm.id in held and first.arm.id not in (actor.held or ()):
            return first.arm.id
    return next(id for id in held if id != first.arm.id)


def _changed_hands(play: Play, actor: Fighter, main: ReadiedWeapon) -> Fighter:
    """It is free until the turn's first attack, so that no turn has two main hands."""
    if not actor.turn.swings or actor.turn.over:
        return actor
    play.begin("Change hands")
    play.effect("damage-off-hand", "The two weapons change hands, for 1 act.")
    return actor.acting(play, 1, main.arm.situation.haste, "Changing hands")
