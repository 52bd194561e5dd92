"""What is wielded: one weapon, or a primary and a secondary."""

from collections.abc import Iterator, Sequence

from pommel.games.phased.combat.wielding import Wielding, wielding_of
from pommel.games.phased.equipment.sizes import Size
from pommel.games.phased.equipment.weapon import Arm, Setup, likely_slip
from pommel.games.phased.options import SAME, Grip
from pommel.kernel import Referee, weapon_of


def objections(primary: Arm, secondary: Arm, size: Size) -> Iterator[tuple[str, str]]:
    """Each rule that forbids this pair, with the reason."""
    for role, arm in ("primary", primary), ("secondary", secondary):
        lead = f"{arm.id} cannot be the {role} weapon:"
        if not arm.weapon.melee:
            yield "two-weapon-pair", f"{lead} it is not a melee weapon."
        elif arm.weapon.features.hands > 1:
            yield "two-weapon-pair", f"{lead} it is Two-Handed."
        elif arm is primary and arm.weapon.features.versatile:
            yield "two-weapon-pair", f"{lead} it is Versatile."
        elif arm is secondary and not arm.weapon.features.light:
            yield "two-weapon-pair", f"{lead} it is not Light."
        elif arm.situation.grip is Grip.TWO:
            yield "two-weapon-pair", f"{lead} it is gripped in two hands."
    if size is Size.SMALL and not primary.weapon.features.light:
        yield "two-weapon-small", f"{primary.id} cannot be a Small wielder's primary weapon: it is not Light."
    if size is Size.SMALL and not (secondary.weapon.ep and secondary.weapon.ep.bundled):
        reason = f"{secondary.id} cannot be a Small wielder's secondary weapon: its EP is not bundled."
        yield "two-weapon-small", reason


def secondary_name(given: str, primary: str) -> str:
    return weapon_of(primary) if primary and given.lower() == SAME else given


def arms_of(referee: Referee, setup: Setup) -> tuple[Arm, ...]:
    """The main weapon takes whichever role the options leave open, or the one that they give it."""
    situation, main = setup.situation, setup.main
    if situation.alone:
        return (main,)
    primary = setup.other_arm(situation.primary) if situation.primary else main
    secondary = setup.other_arm(secondary_name(situation.secondary, primary.id)) if situation.secondary else main
    if primary is secondary:
        return (main,)
    if main is primary or main is secondary:
        return primary, secondary
    if primary.weapon.name == main.weapon.name:
        return main, secondary
    if secondary.weapon.name == main.weapon.name:
        return primary, main
    referee.assume("alone", f"{main.id} is wielded alone, not {primary.id} and {secondary.id}")
    return (main,)


def together(referee: Referee, arms: Sequence[Arm], setup: Setup) -> tuple[Wielding, ...]:
    """One weapon, or a legal pair with the primary first."""
    if len(arms) == 2:
        for rule, reason in objections(arms[0], arms[1], setup.situation.size):
            referee.forbid(rule, f"{reason} Choose another, or wield one weapon.")
    wielded = tuple([wielding_of(referee, arm, setup.catalog) for arm in arms])
    for each in wielded:
        for trait, listed in each.traits:
            if not trait.id:
                referee.not_applied("trait", f"{listed.name}, a trait of {each.arm.weapon.name}")
                if slip := likely_slip(listed, each.profile):
                    referee.not_applied("profile", slip)
    return wielded


def wielded_in(referee: Referee, setup: Setup) -> tuple[Wielding, ...]:
    return together(referee, arms_of(referee, setup), setup)
