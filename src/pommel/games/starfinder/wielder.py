"""What a wielder's hands, size, strength and training allow, and what they cost."""

from pommel.games.starfinder.situation import Situation
from pommel.games.starfinder.state import plural
from pommel.games.starfinder.weapon import Kind, Weapon, kind_named
from pommel.kernel import Referee, Step
from pommel.kernel import setup as kernel
from pommel.parsing.cells import plain

Arm = kernel.Arm[Weapon, Situation]
Setup = kernel.Setup[Weapon, Situation]


def size_gap(situation: Situation) -> int:
    return abs(situation.built_for.build - situation.size.build)


def check_grip(referee: Referee, arm: Arm, grip: int) -> None:
    if grip > (hands := arm.situation.hands):
        referee.forbid("hands", f"{arm.id} cannot be held in {plural(grip, 'hand')} by a wielder with {hands}.")


def check_hold(referee: Referee, arm: Arm) -> None:
    weapon, situation = arm.weapon, arm.situation
    grip = situation.hands if situation.grip is None else situation.grip
    check_grip(referee, arm, grip)
    if grip < weapon.hands and not weapon.unarmed:
        carried = " It can only be carried." * bool(grip)
        referee.forbid("hands", f"{arm.id} is wielded in {plural(weapon.hands, 'hand')}, not {grip}.{carried}")
    if size_gap(situation) > 1:
        built = f"{arm.id} is built for a {situation.weapon_size} creature"
        referee.forbid("weapon-size", f"{built}, so a {situation.size} one cannot use it.")


def is_proficient(weapon: Weapon, situation: Situation) -> bool:
    if situation.proficient is not None or not situation.proficiencies:
        return situation.proficient is not False
    kind = Kind.ADVANCED if weapon.kind is Kind.CRYSTAL else weapon.kind
    words = set(plain(weapon.name).replace(",", "").split())
    return any(
        set(plain(each).replace(",", "").split()) == words or names_type(each, kind) for each in situation.proficiencies
    )


def names_type(text: str, kind: Kind) -> bool:
    """`small arms` names a type. `laser pistol` names a weapon, though a pistol is a small arm."""
    return kind_named(text) is kind and plain(text).replace(" ", "")[:4] == kind.replace(" ", "")[:4]


def penalties(referee: Referee, arm: Arm, striking: Weapon, improvised: bool) -> tuple[Step, ...]:
    """What the weapon costs this wielder. A printed total has counted all but the improvising."""
    weapon, situation, steps = arm.weapon, arm.situation, []
    if not printed_attack(arm):
        if not is_proficient(weapon, situation):
            steps.append(Step("proficiency", "not proficient", -4))
        if weapon.kind is Kind.HEAVY and situation.strength < (needed := 1 + (weapon.level > 10)):
            steps.append(Step("heavy-weapon", f"heavy weapon, with Strength under +{needed}", -2))
        if size_gap(situation):
            steps.append(Step("weapon-size", f"built for a {situation.weapon_size} creature", -4))
    if improvised and (striking.name.lower() != "club" or referee.ruling("improvised-penalty") == "all"):
        steps.append(Step("improvised", "improvised", -4))
    return tuple(steps)


def printed_attack(arm: Arm) -> tuple[Step, ...]:
    if arm.printed is None or arm.printed.attack is None:
        return ()
    return (Step("attack-roll", "as printed", arm.printed.attack),)
