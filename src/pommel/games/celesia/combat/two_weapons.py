"""Fighting with one weapon or two, and which are in hand where a table keeps track."""

from collections.abc import Sequence

from msgspec.structs import replace

from pommel.errors import BadInput
from pommel.games.celesia.combat.prepare import ReadiedWeapon, ready
from pommel.games.celesia.combat.wielding import hands_needed, sizes_larger
from pommel.games.celesia.equipment.weapon import Arm, Kind, Setup
from pommel.games.celesia.options import Grip, Move
from pommel.games.celesia.state import Fighter
from pommel.games.celesia.traits import TRAITS
from pommel.games.celesia.traits.hooks import Way
from pommel.kernel import Play, Referee, Step
from pommel.messages import Mention, Message
from pommel.toolkit.traits import WeaponTraits

Pair = tuple[ReadiedWeapon, ReadiedWeapon]

_PENALTIES = {
    (False, False): (-6, -10),
    (True, False): (-4, -8),
    (False, True): (-4, -4),
    (True, True): (-2, -2),
}


def multiweapon_penalties(light_off_hand: bool, feat: bool) -> tuple[Step, Step]:
    main, off = _PENALTIES[light_off_hand, feat]
    rule = "multiweapon"
    return Step(rule, "multiweapon, main hand", main), Step(rule, "multiweapon, off hand", off)


def armed(referee: Referee, setup: Setup) -> tuple[ReadiedWeapon, ReadiedWeapon | None, Pair | None]:
    """The main and the off hand as each attacks alone, and the two as they attack in a multiweapon action."""
    arm, situation, catalog = setup.main, setup.situation, setup.catalog
    is_double = arm.weapon.features.second_end is not None and not situation.thrown
    wants_two = Move.MULTIWEAPON in situation.plan or Move.OFF_HAND in situation.plan
    if situation.double or situation.other_end:
        TRAITS.require(
            referee, Way.BOTH_ENDS, WeaponTraits() if situation.thrown else arm.weapon.traits, arm.weapon.name
        )
    if situation.double and (situation.off_hand or situation.other_end):
        rival = Mention("off_hand" if situation.off_hand else "other_end")
        raise BadInput(Message("{double} fights with both ends, so it cannot go with {}.", rival), field="double")
    if situation.off_hand:
        same = situation.off_hand.lower() == "same"
        other = replace(arm, id=f"{arm.id}#2") if same else setup.other_arm(situation.off_hand)
        return _two_weapons(referee, setup, other)
    if is_double and (situation.double or wants_two):
        ends = ready(referee, arm, catalog, Grip.ONE, "both"), ready(referee, arm, catalog, Grip.OFF, "both")
        return *ends, ends
    if wants_two:
        raise BadInput(Message("The plan uses the off hand, so name its weapon with {off_hand}."), field="off_hand")
    return ready(referee, arm, catalog, situation.grip, _end(arm) or "first" * is_double), None, None


def _two_weapons(referee: Referee, setup: Setup, other: Arm) -> tuple[ReadiedWeapon, ReadiedWeapon, Pair]:
    arm, situation, catalog = setup.main, setup.situation, setup.catalog
    heavy = hands_needed(referee, arm.weapon, sizes_larger(arm.weapon, situation)) > 1
    grip = Grip.ONE if arm.weapon.bodily else situation.grip or (Grip.TWO if heavy else Grip.ONE)
    pair = [ready(referee, each, catalog, how, _end(each)) for each, how in ((arm, grip), (other, Grip.OFF))]
    needed = sum(readied.wielding.hands + readied.arm.weapon.unarmed for readied in pair)
    if needed > situation.hands:
        referee.forbid(
            "wielding", f"{arm.id} and {other.id} take {needed} hands, and the wielder has {situation.hands}."
        )
    if sum(readied.wielding.hands for readied in pair if is_drawn(readied)) >= situation.hands:
        pair = list(map(_hands_full, pair))
    main, off = (ready(referee, readied.arm, catalog, None) if readied.limit else readied for readied in pair)
    if main.limit and arm.weapon.name == other.weapon.name:
        # The off hand is one of the 2 claws, and not a third.
        main, pair[0] = (replace(readied, limit=max(main.limit - 1, 1)) for readied in (main, pair[0]))
        off, pair[1] = (replace(readied, limit=1) for readied in (off, pair[1]))
    return main, off, (pair[0], pair[1])


def _end(arm: Arm) -> str:
    return "second" if arm.situation.other_end and arm.weapon.features.second_end and not arm.situation.thrown else ""


def is_drawn(readied: ReadiedWeapon) -> bool:
    return readied.wielding.hands > 0 and not readied.arm.weapon.features.worn


def _hands_full(readied: ReadiedWeapon) -> ReadiedWeapon:
    if readied.supply is None or readied.arm.weapon.kind is not Kind.FIREARM:
        return readied
    barred = "Loading a firearm takes a free hand, and each holds a weapon."
    return replace(readied, supply=replace(readied.supply, barred=barred))


def take_up(play: Play, actor: Fighter, weapons: Sequence[ReadiedWeapon]) -> Fighter:
    """Have these weapons in hand. Drawing one takes an act; what no longer fits is put aside."""
    situation, before = weapons[0].arm.situation, actor.held or ()
    worn = {readied.arm.id for readied in weapons if readied.arm.weapon.features.worn}
    hands = {readied.arm.id: readied.wielding.hands for readied in weapons}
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
