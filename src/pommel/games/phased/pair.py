"""What is wielded: one weapon, or a primary and a secondary."""

from collections.abc import Iterator, Sequence

from pommel.games.phased.listed import likely_slip
from pommel.games.phased.situation import SAME, Arm, Grip, Setup, Size
from pommel.games.phased.traits import LIGHT, TWO_HANDED, VERSATILE
from pommel.games.phased.use import Use, ready
from pommel.kernel import Referee, weapon_of


def objections(primary: Arm, secondary: Arm, size: Size) -> Iterator[tuple[str, str]]:
    """Each rule that forbids this pair, with the reason."""
    for role, arm in ("primary", primary), ("secondary", secondary):
        lead = f"{arm.id} cannot be the {role} weapon:"
        if not arm.weapon.melee:
            yield "two-weapon-pair", f"{lead} it is not a melee weapon."
        elif arm.weapon.has(TWO_HANDED):
            yield "two-weapon-pair", f"{lead} it is Two-Handed."
        elif arm is primary and arm.weapon.has(VERSATILE):
            yield "two-weapon-pair", f"{lead} it is Versatile."
        elif arm is secondary and not arm.weapon.has(LIGHT):
            yield "two-weapon-pair", f"{lead} it is not Light."
        elif arm.situation.grip is Grip.TWO:
            yield "two-weapon-pair", f"{lead} it is gripped in two hands."
    if size is Size.SMALL and not primary.weapon.has(LIGHT):
        yield "two-weapon-small", f"{primary.id} cannot be a Small wielder's primary weapon: it is not Light."
    if size is Size.SMALL and not (secondary.weapon.ep and secondary.weapon.ep.bundled):
        reason = f"{secondary.id} cannot be a Small wielder's secondary weapon: its EP is not bundled."
        yield "two-weapon-small", reason


def secondary_name(given: str, primary: str) -> str:
    return weapon_of(primary) if primary and given.lower() == SAME else given


def arms_of(setup: Setup, referee: Referee) -> tuple[Arm, ...]:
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


def together(referee: Referee, arms: Sequence[Arm], setup: Setup) -> tuple[Use, ...]:
    """One weapon, or a legal pair with the primary first."""
    if len(arms) == 2:
        for rule, reason in objections(arms[0], arms[1], setup.situation.size):
            referee.forbid(rule, f"{reason} Choose another, or wield one weapon.")
    uses = tuple(ready(referee, arm, setup.catalog) for arm in arms)
    for use in uses:
        for trait in use.traits:
            if trait.id is None:
                referee.not_applied("trait", f"{trait.name}, a trait of {use.weapon.name}")
                if slip := likely_slip(trait, setup.catalog.profile):
                    referee.not_applied("profile", slip)
    return uses


def wielded_in(setup: Setup, referee: Referee) -> tuple[Use, ...]:
    return together(referee, arms_of(setup, referee), setup)


def main_of(wielded: tuple[Use, ...], setup: Setup) -> Use:
    return next(use for use in wielded if use.arm is setup.main)
