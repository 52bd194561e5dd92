"""The profile's file format."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from pommel.errors import quoted, suggestion
from pommel.games.phased.profile import (
    Critical,
    CriticalRule,
    Definition,
    Phase,
    Profile,
    Protection,
    ProtectionRule,
    When,
    slug,
)
from pommel.games.phased.traits import EFFECTS
from pommel.games.phased.weapon import MAX_LEVEL, MAX_SPEED
from pommel.parsing.documents import Section, summary


def read_profile(document: Mapping[str, Any]) -> Profile:
    top = Section(document)
    actions = top.whole("actions_per_turn", 1, 10)
    damage_dice = top.wholes("damage_dice", 1, 20)
    if len(damage_dice) > MAX_LEVEL:
        top.fault("damage_dice", f"expected {MAX_LEVEL} levels at most, but found {len(damage_dice)}")
    groups = {slug(name): name for name in top.names("groups")}
    profile = Profile(
        actions_per_turn=actions,
        attack_actions=top.whole("attack_actions", 1, actions, 1),
        long_range_penalty=top.whole("long_range_penalty", -20, 0),
        damage_dice=damage_dice,
        groups=groups,
        cross_training=_cross_training(top.section("cross_training"), groups),
        phases=_phases(top),
        critical=_critical(top.section("critical")),
        protection=_protection(top.section("critical_protection")),
        properties=_definitions(top.section("properties"), 0),
        features=_definitions(top.section("features"), len(damage_dice) or MAX_LEVEL),
    )
    top.close()
    if top.mistakes:
        raise summary("profile", top.mistakes, "profile")
    return profile


def _cross_training(section: Section, groups: Mapping[str, str]) -> dict[str, frozenset[str]]:
    table = {}
    for trained in section:
        related = section.names(trained)
        for name in trained, *related:
            if groups and slug(name) not in groups:
                hint = suggestion(name.title(), groups.values())
                section.fault(trained, f"expected a name from groups, but found {quoted(name)}.{hint}")
        table[slug(trained)] = frozenset(map(slug, related))
    return table


def _phases(top: Section) -> dict[Phase, int]:
    before = len(top.mistakes)
    section = top.section("phases")
    slowest = sorted((section.whole(name, 0, MAX_SPEED), name) for name in section)
    if len(top.mistakes) == before:
        if not slowest:
            top.fault("phases", "expected each phase's highest Speed Factor, as in Swift = 2, but found none")
        for (speed, earlier), (same, name) in pairwise(slowest):
            if speed == same:
                section.fault(name, f"expected a Speed Factor of its own, but {earlier} also ends at {speed}")
    return {Phase(number, name): speed for number, (speed, name) in enumerate(slowest, 1)}


def _critical(section: Section) -> Critical:
    critical = Critical(
        section.whole("natural", 2, 20, 20),
        section.choice("rule", CriticalRule),
        section.whole("multiplier", 1, 9, 2),
    )
    section.close()
    return critical


def _protection(section: Section) -> Protection:
    rule = section.choice("rule", ProtectionRule)
    most = 20 if rule is ProtectionRule.ROLL else 1_000
    amount = section.whole("amount", 1, most, 1 if rule is ProtectionRule.ORDINARY_HIT else None)
    section.close()
    return Protection(rule, amount)


def _definitions(section: Section, levels: int) -> dict[str, Definition]:
    return {
        slug(name): _definition(section.section(name, "its effects, as in { attack = 1 }"), levels) for name in section
    }


def _definition(section: Section, levels: int) -> Definition:
    """`levels` is 0 for a property, which no level unlocks."""
    amounts = {effect: section.whole(effect.key, -effect.most, effect.most, 0) for effect in EFFECTS}
    if not levels:
        section.refuse("level", "a property has no level. Leave it out, or move the entry under [features]")
    definition = Definition(
        {effect: amount for effect, amount in amounts.items() if amount},
        section.whole("level", 1, levels) if levels else 0,
        section.choice("when", When, When.USED),
        section.flag("stacks"),
        section.text("text", ""),
    )
    section.close()
    return definition
