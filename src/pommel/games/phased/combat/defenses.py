"""What the target's weapons add to its defense, and what its Critical Protection covers."""

from collections.abc import Sequence

from msgspec.structs import replace

from pommel.errors import suggestion
from pommel.games.phased.combat.bonuses import bonuses
from pommel.games.phased.combat.two_weapons import secondary_name
from pommel.games.phased.combat.wielding import Wielding, wielding_of
from pommel.games.phased.equipment.weapon import Arm, Setup
from pommel.games.phased.options import Situation
from pommel.games.phased.state import Guard
from pommel.games.phased.traits.hooks import Figure
from pommel.kernel import Referee, reused
from pommel.toolkit.damage_types import in_words


def guard_from(referee: Referee, wielded: Sequence[Wielding]) -> tuple[Guard, ...]:
    """A stat block's defense already counts its weapons."""
    steps = bonuses(referee, Figure.DEFENSE, [each for each in wielded if not each.arm.printed], None)
    return tuple(Guard(step.label, int(step.value), step.why_not) for step in steps)


@reused
def stated_guard(referee: Referee, setup: Setup) -> tuple[Guard, ...]:
    """From the weapons that the options put in the target's hands."""
    situation = setup.situation
    own = Situation(training=situation.target_training, proficiency=None if situation.target_training else 1)
    primary = situation.target_primary
    names = filter(None, (primary, secondary_name(situation.target_secondary, primary)))
    arms = [setup.target_arm(name) for name in names]
    if arms and own.proficiency:
        referee.assume("target-training", "the target has proficiency level 1")
    theirs = [replace(arm, id=arm.weapon.name, situation=own) for arm in arms]
    return guard_from(referee, [wielding_of(referee, arm, setup.catalog) for arm in theirs])


def type_against(referee: Referee, arm: Arm) -> tuple[str, bool]:
    """The damage type to deal, and whether Critical Protection covers it: it does only if it covers every choice."""
    choices, covered = arm.weapon.types, arm.situation.critical_protection
    dealt = [type for choice in choices for type in choice]
    for type in covered:
        if type not in dealt and (hint := suggestion(type, dealt)):
            referee.not_applied("critical-protection", f"Critical Protection from {type}.{hint}")
    exposed = [choice for choice in choices or [("",)] if not set(choice) <= set(covered)]
    return in_words(next(iter(exposed or choices))), "all" in covered or not exposed
