"""Who can hold what: sizes, hands, length, room to swing, and the limits of a small body."""

from fractions import Fraction

from msgspec import Struct

from pommel.games.oldschool.equipment.sizes import Size
from pommel.games.oldschool.equipment.weapon import Kind, Weapon, size_of, words
from pommel.games.oldschool.options import AttackMode, Grip, Situation
from pommel.games.oldschool.traits.hooks import Form, Way
from pommel.kernel import Referee, shown
from pommel.messages import Message

ARMS_REACH_FT = 5
SHORT_BODY_FT = 5
LONGEST_FOR_SHORT_FT = 12
LIGHT_BODY_LB = 100
_TOO_HEAVY = (words("heavy crossbow"), words("two-handed sword"))


class Wielding(Struct, frozen=True):
    """`hands_full` says that none is left to throw with, and `paired` that it is either weapon of two."""

    mode: AttackMode
    hands: int
    hands_full: bool
    secondary: bool
    paired: bool


def length_ft(weapon: Weapon, situation: Situation) -> Fraction:
    if situation.length is not None:
        return situation.length
    listed, least = weapon.length_ft or Fraction(0), weapon.features.least_ft
    if not weapon.length_varies:
        return listed
    return max(listed, Fraction(least)) if least else listed + 2


def is_natural(weapon: Weapon, situation: Situation) -> bool:
    return weapon.kind is Kind.NATURAL or situation.natural


def is_claw(weapon: Weapon, situation: Situation) -> bool:
    """Whether it is a beast's weapon: any natural one but a fist."""
    return is_natural(weapon, situation) and not weapon.fist


def either_hand(weapon: Weapon, situation: Situation) -> bool:
    if is_natural(weapon, situation):
        return True
    size = size_of(weapon, situation)
    return size < situation.size or (
        size is situation.size is Size.SMALL and weapon.traits.permit(Way.IN_SMALL_OFF_HAND)
    )


def hands_needed(weapon: Weapon, situation: Situation) -> tuple[int, str]:
    """The fewest hands, which may be more than anyone has, and the rule that says so."""
    if is_natural(weapon, situation):
        return 1, "natural-weapons"
    hands = max(size_of(weapon, situation) - situation.size, 0) + 1
    if hands > 2:
        return hands, "weapon-size"
    for trait, _ in weapon.traits:
        if trait.hands and (needed := trait.hands(situation)):
            return needed, trait.id
    return (2, "missile-hands") if weapon.kind is Kind.LAUNCHED else (hands, "weapon-size")


def mode_of(referee: Referee, weapon: Weapon, situation: Situation) -> AttackMode:
    if not weapon.melee:
        return AttackMode.PROJECTILE if weapon.kind is Kind.LAUNCHED else AttackMode.THROWN
    if not weapon.ranges_ft:
        if situation.thrown:
            referee.forbid("range", Message("{} is not made for throwing. Leave out {thrown}.", weapon.name))
        return AttackMode.MELEE
    far = not situation.charging and (situation.distance or 0) > max(
        length_ft(weapon, situation), Fraction(ARMS_REACH_FT)
    )
    return AttackMode.THROWN if (far if situation.thrown is None else situation.thrown) else AttackMode.MELEE


def wielding_of(referee: Referee, weapon: Weapon, form: Form, mode: AttackMode, *, paired: bool) -> Wielding:
    """Refuses a grip that the weapon does not allow."""
    situation, grip, thrown = form.situation, form.grip, mode is AttackMode.THROWN
    needed, rule = hands_needed(weapon, situation)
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
        why = Message("{} takes two hands here, and one holds a shield. Add {wielder_shield:False}.", weapon.name)
        referee.forbid(rule, why)
    secondary = grip is Grip.OFF
    return Wielding(mode, hands, hands > 1 or paired or situation.wielder_shield or secondary, secondary, paired)


def check_body(referee: Referee, weapon: Weapon, situation: Situation) -> None:
    """Refuses a wielder who is too short or too light for it."""
    if situation.height is None and situation.weight is None:
        return
    name, heaviest_lb = words(weapon.name), weapon.features.heaviest_lb
    too_long = name == words("long bow") or length_ft(weapon, situation) > LONGEST_FOR_SHORT_FT
    if too_long and situation.height is not None and situation.height < SHORT_BODY_FT:
        short = f"{weapon.name} needs a wielder {SHORT_BODY_FT} ft. tall, not {shown(situation.height)} ft."
        referee.forbid("body-limits", short)
    too_heavy = name in _TOO_HEAVY or (heaviest_lb and (weapon.weight_lb or 0) > heaviest_lb)
    if too_heavy and situation.weight and situation.weight < LIGHT_BODY_LB:
        light = f"{weapon.name} needs a wielder of {LIGHT_BODY_LB} lb., not {situation.weight} lb."
        referee.forbid("body-limits", light)


def room_for_ally(space_ft: Fraction, corridor_ft: int) -> bool:
    """Each of two abreast has half the passage less a foot, which is the chapter's 4 ft. in 10."""
    return space_ft <= Fraction(corridor_ft, 2) - 1


def check_space(referee: Referee, weapon: Weapon, situation: Situation) -> None:
    space, corridor = weapon.space_ft, situation.corridor
    if space is None or corridor is None:
        return
    needs = f"{weapon.name} needs {shown(space)} ft. of space"
    if space > corridor:
        referee.forbid("space", f"{needs}, and the passage is {corridor} ft. wide.")
    elif situation.ally and not room_for_ally(space, corridor):
        referee.forbid("space", f"{needs}: too much beside an ally in a {corridor} ft. passage.")
