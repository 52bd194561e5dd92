"""Whether a character can wield these weapons, and how well."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pommel.errors import Illegal, MissingFigures
from pommel.games.phased.combat.criticals import critical_words
from pommel.games.phased.combat.defenses import guard_from
from pommel.games.phased.combat.prepare import ready
from pommel.games.phased.combat.to_hit import Span, out_of_range
from pommel.games.phased.combat.two_weapons import arms_of, objections
from pommel.games.phased.combat.wielding import Wielding, wielding_of
from pommel.games.phased.equipment.card import described
from pommel.games.phased.equipment.encumbrance import burden
from pommel.games.phased.equipment.weapon import Arm, Setup
from pommel.kernel import Finding, Referee, notation, total
from pommel.toolkit.cards import refused


def check(setup: Setup, arms: Sequence[Arm], referee: Referee) -> Iterator[Finding]:
    if not arms:
        return
    arms = arms_of(referee, setup) if len(arms) == 1 else _in_roles(arms, setup)
    wielded = []
    for arm in arms:
        try:
            wielded.append(wielding_of(referee, arm, setup.catalog))
        except Illegal as refusal:
            yield refused(refusal, arm.id, "wielding")
    faults = list(_faults(arms, setup))
    for wielding in wielded:
        yield from _findings(referee, wielding, [wielding] if faults else wielded)
    yield from faults or _together(referee, wielded)
    yield burden(referee, Counter(arm.weapon for arm in arms), setup.situation.ep_limit)


def _in_roles(arms: Sequence[Arm], setup: Setup) -> Sequence[Arm]:
    """As given, unless two weapons qualify only the other way round."""
    return arms[::-1] if any(_faults(arms, setup)) and not any(_faults(arms[::-1], setup)) else arms


def _faults(arms: Sequence[Arm], setup: Setup) -> Iterator[Finding]:
    if len(arms) > 2:
        yield Finding("wielding", f"Two weapons at most are wielded or held, not {len(arms)}.", allowed=False)
    elif len(arms) == 2:
        for rule, reason in objections(arms[0], arms[1], setup.situation.size):
            yield Finding(rule, reason, allowed=False)


def _together(referee: Referee, wielded: Sequence[Wielding]) -> Iterator[Finding]:
    if len(wielded) == 2:
        primary, secondary = (each.arm.id for each in wielded)
        yield Finding("two-weapon-pair", f"{primary} is the primary weapon, and {secondary} the secondary.")
        yield Finding("no-extra-attacks", "Each attack uses one of them; the pair gives no extra attacks.")
    if counting := [each for each in guard_from(referee, wielded) if not each.why_not]:
        defense, sources = sum(each.value for each in counting), ", ".join(each.label for each in counting)
        yield Finding("wielded-features", f"{defense:+} defense, from {sources}.", penalty=min(defense, 0))


def _findings(referee: Referee, wielding: Wielding, wielded: Sequence[Wielding]) -> Iterator[Finding]:
    id, standing = wielding.arm.id, wielding.standing
    try:
        readied = ready(referee, wielding, wielded)
    except MissingFigures as missing:
        yield refused(missing, id, "weapon-entry")
        return
    numbers = f"{total(readied.attack):+} to attack, {notation(readied.damage)} damage"
    naturals = f"{readied.threat}-20" if readied.threat < 20 else "20"
    yield Finding("wielding", f"In {('one hand', 'two hands')[wielding.hands - 1]}: {numbers}.", id)
    yield Finding("phases", f"Speed Factor {readied.speed}, in {readied.phase}.", id)
    yield Finding("critical", f"A critical, on {naturals}, {critical_words(readied)}.", id)
    if readied.span is Span.BEYOND:
        yield Finding("range", out_of_range(readied.arm), id, allowed=False)
    if standing.level:
        yield Finding(standing.rule, f"Proficient: {standing.why}.", id)
    elif standing.has_combat_bonus:
        yield Finding(standing.rule, f"Non-Proficient but {standing.why}: the Combat Bonus, and one die.", id)
    else:
        text = f"Non-Proficient ({standing.why}): no Combat Bonus, and one die."
        yield Finding(standing.rule, text, id, penalty=-wielding.arm.situation.combat_bonus)
    for trait, listed in wielding.traits:
        if trait.adds:
            locked = wielding.locked(trait)
            text = f"{listed.name} is not in use: {locked}" if locked else described(trait, listed.name)
            yield Finding(listed.rule, f"{text}.", id)
