"""Who can hold what: sizes, hands, length, room to swing, and the limits of a small body."""

from collections.abc import Iterator
from fractions import Fraction

from pommel.games.oldschool.scale import Size, words
from pommel.games.oldschool.situation import Grip, Situation
from pommel.games.oldschool.weapon import Kind, Weapon
from pommel.kernel import Referee, shown

POLEARM_FT = 8
SHORT_BODY_FT = 5
LONGEST_FOR_SHORT_FT = 12
LIGHT_BODY_LB = 100
HEAVIEST_POLEARM_LB = 20
_TOO_HEAVY = (words("heavy crossbow"), words("two-handed sword"))


def size_of(weapon: Weapon, situation: Situation) -> Size:
    return weapon.size if situation.weapon_size is None else situation.weapon_size


def length_ft(weapon: Weapon, situation: Situation) -> Fraction:
    if situation.length is not None:
        return situation.length
    listed = weapon.length_ft or Fraction(0)
    if not weapon.length_varies:
        return listed
    return max(listed, Fraction(POLEARM_FT)) if "polearm" in weapon.traits else listed + 2


def is_natural(weapon: Weapon, situation: Situation) -> bool:
    return weapon.kind is Kind.NATURAL or situation.natural


def is_claw(weapon: Weapon, situation: Situation) -> bool:
    """Whether it is a beast's weapon: any natural one but a fist."""
    return is_natural(weapon, situation) and not weapon.fist


def either_hand(weapon: Weapon, situation: Situation) -> bool:
    if is_natural(weapon, situation):
        return True
    size = size_of(weapon, situation)
    return size < situation.size or (size is situation.size is Size.SMALL and "off-hand" in weapon.traits)


def hands_needed(weapon: Weapon, situation: Situation, *, lance: bool = False) -> tuple[int, str]:
    """The fewest hands, which may be more than anyone has, and the rule that says so."""
    if is_natural(weapon, situation):
        return 1, "natural-weapons"
    hands = max(size_of(weapon, situation) - situation.size, 0) + 1
    if hands > 2:
        return hands, "weapon-size"
    if lance and situation.size is Size.MEDIUM:
        return 1 if situation.mounted or situation.braced else 2, "lances"
    if weapon.kind is Kind.LAUNCHED:
        return 2, "missile-hands"
    return (2, "garrote-grapple") if weapon.garrote else (hands, "weapon-size")


def hands_used(
    referee: Referee, weapon: Weapon, situation: Situation, grip: Grip | None, *, lance: bool, thrown: bool
) -> int:
    """Refuses a grip that the weapon does not allow."""
    needed, rule = hands_needed(weapon, situation, lance=lance)
    sized = f"{weapon.name} is a {size_of(weapon, situation)} weapon"
    if needed > 2:
        referee.forbid(rule, f"{sized}, too big for a {situation.size} wielder.")
    elif needed == 2 and grip in (Grip.ONE, Grip.OFF):
        referee.forbid(rule, f"{weapon.name} takes both of a {situation.size} wielder's hands.")
    elif grip is Grip.OFF and not either_hand(weapon, situation):
        rule = "off-hand-throw" if thrown else "off-hand" if situation.size is Size.SMALL else rule
        referee.forbid(rule, f"{sized}, too big for a {situation.size} wielder's secondary hand.")
    hands = 1 if grip in (Grip.ONE, Grip.OFF) else 2 if grip is Grip.TWO else min(needed, 2)
    if hands == 2 and situation.wielder_shield:
        referee.forbid(rule, f"{weapon.name} takes two hands here, and one holds a shield. Add --no-wielder-shield.")
    return hands


def body_limits(weapon: Weapon, situation: Situation) -> Iterator[str]:
    """Each reason that the wielder is too short or too light for it."""
    name = words(weapon.name)
    too_long = name == words("long bow") or length_ft(weapon, situation) > LONGEST_FOR_SHORT_FT
    if too_long and situation.height is not None and situation.height < SHORT_BODY_FT:
        yield f"{weapon.name} needs a wielder {SHORT_BODY_FT} ft. tall, not {shown(situation.height)} ft."
    heavy_pole = "polearm" in weapon.traits and (weapon.weight_lb or 0) > HEAVIEST_POLEARM_LB
    if (heavy_pole or name in _TOO_HEAVY) and situation.weight and situation.weight < LIGHT_BODY_LB:
        yield f"{weapon.name} needs a wielder of {LIGHT_BODY_LB} lb., not {situation.weight} lb."


def room_for_ally(space_ft: Fraction, corridor_ft: int) -> bool:
    """Each of two abreast has half the passage less a foot, which is the chapter's 4 ft. in 10."""
    return space_ft <= Fraction(corridor_ft, 2) - 1


def cramped(weapon: Weapon, situation: Situation) -> str:
    """Why there is no room to swing it, if there is none."""
    space, corridor = weapon.space_ft, situation.corridor
    if space is None or corridor is None:
        return ""
    needs = f"{weapon.name} needs {shown(space)} ft. of space"
    if space > corridor:
        return f"{needs}, and the passage is {corridor} ft. wide."
    if situation.ally and not room_for_ally(space, corridor):
        return f"{needs}: too much beside an ally in a {corridor} ft. passage."
    return ""
