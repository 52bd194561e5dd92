"""A weapon on paper: its facts, its card, and whether a character can wield it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from pommel.errors import Illegal, MissingFigures
from pommel.games.phased.hands import guard_from
from pommel.games.phased.harm import critical_words
from pommel.games.phased.listed import Trait, traits_of
from pommel.games.phased.pair import arms_of, objections
from pommel.games.phased.profile import Profile, When, profile_in, slug
from pommel.games.phased.situation import Arm, Setup
from pommel.games.phased.strike import Span, out_of_range, strike_of
from pommel.games.phased.traits import DEFENSE, LIGHT, SPEED, TWO_HANDED
from pommel.games.phased.upkeep import burden
from pommel.games.phased.use import Use, ready
from pommel.games.phased.weapon import Weapon
from pommel.kernel import Amount, Facts, Finding, Line, Referee, notation, sheets, shown, total

_WHEN = {When.USED: "", When.WIELDED: " with either weapon", When.TWO_HANDED: " in two hands"}


def _damage(weapon: Weapon) -> str:
    if weapon.dice is None:
        return ""
    return " plus ".join([f"{weapon.dice} {' or '.join(weapon.types)}".rstrip(), *map(str, weapon.riders)])


def _naturals(threat: int) -> str:
    return f"{threat}-20" if threat < 20 else "20"


def facts(weapon: Weapon, profile: Profile) -> Facts:
    traits = traits_of(weapon, profile)
    guard, slowing = (sum(each.definition.effects.get(effect, 0) for each in traits) for effect in (DEFENSE, SPEED))
    merits: dict[str, Amount] = {
        "speed": -weapon.speed - slowing,
        "reach": weapon.reach_ft * weapon.melee,
        "range": weapon.range.normal_ft if weapon.range else 0,
        "defense": guard,
        "lightness": int(weapon.has(LIGHT)),
        "ease of training": -weapon.exotic,
    }
    if weapon.ep:
        merits["encumbrance"] = -Fraction(weapon.ep.points, weapon.ep.bundle)
    tags = slug(weapon.group), "exotic" * weapon.exotic, "thrown" * bool(weapon.melee and weapon.range)
    return Facts(
        name=weapon.name,
        type="melee" if weapon.melee else "ranged",
        damage=_damage(weapon),
        critical=f"{_naturals(weapon.critical[0])}/x{weapon.critical[1]}" if weapon.critical else "",
        range=str(weapon.range or ""),
        price=weapon.cost_gp,
        hands=1 + weapon.has(TWO_HANDED),
        tags=tuple(filter(None, tags)),
        traits=tuple(sheets.ListedTrait(trait.name, trait.id) for trait in traits),
        merits=merits,
    )


def _described(trait: Trait) -> str:
    definition = trait.definition
    effects = ", ".join(f"{amount:+} {effect.noun}" for effect, amount in definition.effects.items())
    parts = effects and effects + _WHEN[definition.when], "stacks" * definition.stacks, definition.text
    words = "; ".join(filter(None, parts))
    return f"{trait.name}: {words}" if words else trait.name


def card(setup: Setup, referee: Referee) -> Iterator[Line]:
    weapon, profile = setup.main.weapon, profile_in(setup.catalog, referee)
    kind = f"{'Exotic ' * weapon.exotic}{'melee' if weapon.melee else 'ranged'} weapon"
    yield Line("Kind", kind, "exotic-weapons" if weapon.exotic else "weapon-entry")
    yield Line("Group", _group(weapon, profile), "weapon-groups")
    yield Line("Cost", "unknown" if weapon.cost_gp is None else f"{shown(weapon.cost_gp)} gp", "weapon-entry")
    bundled = " (bundled)" * bool(weapon.ep and weapon.ep.bundled)
    yield Line("EP", f"{weapon.ep or 'unknown'}{bundled}", "encumbrance")
    yield Line("Damage", _damage(weapon) or "not given", "weapon-entry")
    if weapon.critical:
        yield Line("Critical", facts(weapon, profile).critical, "critical")
    yield Line("Speed", f"{weapon.speed}, in {profile.phase(weapon.speed)}", "phases")
    if weapon.melee:
        yield Line("Reach", f"{weapon.reach_ft} ft.", "range")
    yield Line("Range", str(weapon.range or "—"), "range")
    if weapon.ammunition:
        yield Line("Ammunition", weapon.ammunition, "ammunition")
    for trait in sorted(traits_of(weapon, profile), key=lambda trait: (trait.is_feature, trait.definition.level)):
        feature = f"Level {trait.definition.level}" if trait.definition.level else "Feature"
        yield Line(feature if trait.is_feature else "Property", _described(trait), trait.rule)


def _group(weapon: Weapon, profile: Profile) -> str:
    key = slug(weapon.group)
    if key not in profile.groups:
        return f"{weapon.group} (not applied: the profile lacks it)" if key else "none"
    related = [profile.groups[group] for group, covered in profile.cross_training.items() if key in covered]
    helped = f" (Cross-Training from {', '.join(related)})" if related and not weapon.exotic else ""
    return profile.groups[key] + helped


def check(setup: Setup, arms: Sequence[Arm], referee: Referee) -> Iterator[Finding]:
    if not arms:
        return
    arms = arms_of(setup, referee) if len(arms) == 1 else _in_roles(arms, setup)
    uses = []
    for arm in arms:
        try:
            uses.append(ready(referee, arm, setup.catalog))
        except Illegal as refusal:
            yield Finding(refusal.rule, str(refusal), arm.id, allowed=False)
    faults = list(_faults(arms, setup))
    for use in uses:
        yield from _findings(referee, use, [use] if faults else uses, setup.catalog.profile)
    yield from faults
    if not faults:
        yield from _together(referee, uses)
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


def _together(referee: Referee, uses: Sequence[Use]) -> Iterator[Finding]:
    if len(uses) == 2:
        primary, secondary = (use.arm.id for use in uses)
        yield Finding("two-weapon-pair", f"{primary} is the primary weapon, and {secondary} the secondary.")
        yield Finding("no-extra-attacks", "Each attack uses one of them; the pair gives no extra attacks.")
    if counting := [each for each in guard_from(referee, uses) if not each.why_not]:
        defense, sources = sum(each.value for each in counting), ", ".join(each.label for each in counting)
        yield Finding("wielded-features", f"{defense:+} defense, from {sources}.", penalty=min(defense, 0))


def _findings(referee: Referee, use: Use, wielded: Sequence[Use], profile: Profile) -> Iterator[Finding]:
    id, standing = use.arm.id, use.standing
    try:
        strike = strike_of(referee, use, wielded, profile)
    except MissingFigures as missing:
        yield Finding("weapon-entry", str(missing), id, allowed=False)
        return
    numbers = f"{total(strike.attack):+} to attack, {notation(strike.wound.damage)} damage"
    yield Finding("wielding", f"In {('one hand', 'two hands')[use.hands - 1]}: {numbers}.", id)
    yield Finding("phases", f"Speed Factor {strike.speed}, in {profile.phase(strike.speed)}.", id)
    yield Finding("critical", f"A critical, on {_naturals(strike.threat)}, {critical_words(use, profile)}.", id)
    if strike.span is Span.BEYOND:
        yield Finding("range", out_of_range(strike), id, allowed=False)
    if standing.level:
        yield Finding(standing.rule, f"Proficient: {standing.why}.", id)
    elif standing.has_combat_bonus:
        yield Finding(standing.rule, f"Non-Proficient but {standing.why}: the Combat Bonus, and one die.", id)
    else:
        text = f"Non-Proficient ({standing.why}): no Combat Bonus, and one die."
        yield Finding(standing.rule, text, id, penalty=-use.arm.situation.combat_bonus)
    for trait in use.traits:
        if trait.definition.effects:
            idle = use.idle(trait)
            yield Finding(trait.rule, f"{trait.name} is not in use: {idle}." if idle else f"{_described(trait)}.", id)
