"""The Defense Value that an attack or a maneuver meets."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pommel.games.celesia.conditions import FLAT_FOOTED, ON_DEFENSE, ConditionType
from pommel.games.celesia.options import Situation
from pommel.games.celesia.state import Fighter
from pommel.kernel import Step, counted, whole_total


def is_off_guard(who: Situation, creature: Fighter) -> bool:
    """Whether it is flat-footed, where that can change its DV. Elsewhere the odds need not follow it."""
    matters = who.flat_footed_defense is not None or who.target_dex > 0
    return matters and bool(who.flat_footed or FLAT_FOOTED.on(creature))


def defense_steps(
    who: Situation, conditions: Sequence[ConditionType], off_guard: bool, shield_ignored: int | None = None
) -> tuple[Step, ...]:
    """`shield_ignored` is None unless a firearm is near enough to go through a shield."""
    if off_guard and who.flat_footed_defense is not None:
        base = [Step("conditions", "flat-footed DV", who.flat_footed_defense)]
    else:
        base = [Step("attack-roll", "DV", who.defense), *_without_dexterity(who, off_guard)]
    if not (conditions or shield_ignored):
        return tuple(base)
    return *base, *counted(
        *_lowered_dexterity(who, conditions, off_guard),
        *(_guarding(who, each, shield_ignored) for each in conditions),
        Step("firearm-penetration", "shield ignored", -(shield_ignored or 0)),
    )


def defense_of(who: Situation, creature: Fighter, shield_ignored: int | None = None) -> int:
    return whole_total(defense_steps(who, ON_DEFENSE.on(creature), is_off_guard(who, creature), shield_ignored))


def maneuver_defense_steps(who: Situation, creature: Fighter) -> tuple[Step, ...]:
    conditions, off_guard = ON_DEFENSE.on(creature), is_off_guard(who, creature)
    if who.maneuver_defense is None:
        return defense_steps(who, conditions, off_guard)
    changes = counted(*_without_dexterity(who, off_guard), *_lowered_dexterity(who, conditions, off_guard))
    return Step("maneuver", "maneuver defense", who.maneuver_defense), *changes


def _without_dexterity(who: Situation, off_guard: bool) -> list[Step]:
    return [Step("flat-footed", "flat-footed", -who.target_dex)] if off_guard and who.target_dex > 0 else []


def _lowered_dexterity(who: Situation, conditions: Sequence[ConditionType], off_guard: bool) -> Iterator[Step]:
    """One who has lost its bonus already feels only as much of the drop as makes a penalty."""
    unfelt = max(who.target_dex, 0) * off_guard
    for each in conditions:
        yield Step(each.rule, f"Dexterity, {each.id}", min(each.dexterity + unfelt, 0))


def _guarding(who: Situation, condition: ConditionType, shield_ignored: int | None) -> Step:
    """A firearm ignores a shield bonus, which also adds nothing to a real shield."""
    step = Step(condition.id, condition.id, condition.defense)
    if condition.shield and shield_ignored is not None:
        return replace(step, why_not="a firearm ignores it at this range")
    if condition.shield and who.shield:
        return replace(step, why_not="shield bonuses do not stack")
    return step
