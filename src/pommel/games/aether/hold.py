"""Whether a wielder can hold a weapon, in how many hands and slots, and with what skill."""

from pommel.errors import BadInput, quoted, suggestion
from pommel.games.aether.hooks import Form
from pommel.games.aether.likeness import completed
from pommel.games.aether.measures import Size
from pommel.games.aether.rows import WEAPONS
from pommel.games.aether.situation import Ability, Grip, Situation, Use
from pommel.games.aether.traits import definitions
from pommel.games.aether.weapon import WEAPON_SKILLS, Arm, Score, Weapon
from pommel.kernel import Amount, Catalog, Referee, shown

OTHER_SKILLS = ("appraisal", "mechanics")


def sized_for(referee: Referee, weapon: Weapon, situation: Situation) -> Size:
    wanted, innate = situation.made_for, weapon.innate_size
    if wanted is None:
        return Size.MEDIUM if innate is None else innate
    if innate not in (None, wanted):
        referee.forbid("relative-size", f"{weapon.name} is always sized for {innate} creatures. Leave out --made-for.")
    elif not Size.SMALL <= wanted <= Size.BIG:
        referee.forbid("relative-size", f"Weapons are made for Small, Medium or Big creatures, not {wanted}.")
    return wanted


def sizes_larger(referee: Referee, arm: Arm) -> int:
    """How much larger the weapon is than its wielder. A fist, or a stat line's weapon, always fits."""
    if arm.printed or arm.weapon.bodily:
        return 0
    return sized_for(referee, arm.weapon, arm.situation) - arm.situation.size


def slots(referee: Referee, arm: Arm) -> int:
    weapon = arm.weapon
    if weapon.bodily or any(each.slotless for each in definitions(weapon)):
        return 0
    return 2 if "two-handed" in weapon.traits or sizes_larger(referee, arm) > 0 else 1


def hands(referee: Referee, arm: Arm, form: Form) -> int:
    """The hands that this attack is made with."""
    situation, larger = arm.situation, sizes_larger(referee, arm)
    if not -2 <= larger <= 1:
        referee.forbid(
            "relative-size",
            f"{arm.id} is sized for {Size(situation.size + larger)} creatures, too "
            f"{'large' if larger > 0 else 'small'} for a {situation.size} wielder. The limits are one size "
            "larger and two smaller.",
        )
    rule = form.two_hands or ("relative-size" if larger > 0 else "")
    if rule and (situation.grip is Grip.ONE or situation.off_hand):
        flag = "--off-hand" if situation.off_hand else "--grip one"
        referee.forbid(rule, f"This wielder needs both hands for {arm.id}. Leave out {flag}.")
        return 1
    if situation.grip is Grip.TWO and situation.off_hand:
        referee.forbid("dual-wielding", f"{arm.id} is in both hands. Leave out --off-hand or --grip two.")
        return 1
    return 2 if rule or situation.grip is Grip.TWO else 1


def assume_no_strength(referee: Referee) -> None:
    referee.assume("str", "--str 0")


def strength_needed(arm: Arm, form: Form) -> Amount | None:
    return None if arm.printed else arm.weapon.used_for(form.use).traits.get("strength-requirement")


def check_strength(referee: Referee, arm: Arm, form: Form) -> None:
    needed, strength = strength_needed(arm, form), arm.situation.strength
    if needed is None:
        return
    if strength is None:
        assume_no_strength(referee)
        referee.assume("strength-requirement", "no STR requirement is checked")
    elif not referee.decide("greater-than", inclusive=strength >= needed, strict=strength > needed):
        wanted = f"{'more than ' * (strength == needed)}STR {shown(needed)}"
        referee.forbid(
            "strength-requirement",
            f"{arm.id} needs {wanted}, and the wielder has {shown(strength)}. Choose a lighter weapon.",
        )


def check_material(referee: Referee, situation: Situation) -> None:
    quality, material = situation.quality, situation.material
    fits = material == quality.material if quality.material else material != "adamantite"
    if material and not fits:
        made_of = quality.material or "anything but adamantite"
        referee.forbid(
            "quality",
            f"{quality.capitalize()} weapons are made of {made_of}, not {material}. Change one of the two.",
        )


def trained(situation: Situation, skill: str) -> int:
    return next((each.points for each in situation.proficiencies if each.skill == skill), 0)


def check_skills(situation: Situation, catalog: Catalog) -> None:
    """A misspelt skill would count as no training, so it is an error."""
    unusual = {each.skill for each in situation.proficiencies}.difference(WEAPON_SKILLS, OTHER_SKILLS)
    if all((weapon := catalog.get(WEAPONS, skill)) and weapon.usual.skill == skill for skill in unusual):
        return
    known = {way.skill for weapon in catalog.values(WEAPONS) for way in completed(weapon, catalog).ways.values()}
    for skill in sorted(unusual - known):
        hint = (
            suggestion(skill, [*sorted(known), *OTHER_SKILLS])
            or f" Use {', '.join(WEAPON_SKILLS)} or an exotic weapon."
        )
        raise BadInput(f"--proficiencies: there is no skill {quoted(skill)}.{hint}", field="proficiencies")


def may_borrow_throwing(skill: str, use: Use) -> bool:
    return use is Use.THROWN and skill not in WEAPON_SKILLS


def proficiency(situation: Situation, skill: str, use: Use) -> tuple[int, str]:
    """The points that count, and the skill that they are in. An exotic weapon may borrow Throwing."""
    points = situation.proficiency
    if points is None:
        points = trained(situation, skill) if situation.proficiencies else 1
    if may_borrow_throwing(skill, use) and trained(situation, "throwing") > points:
        return trained(situation, "throwing"), "throwing"
    return points, skill


def score(referee: Referee, arm: Arm, allowed: Score) -> tuple[Score, Amount]:
    """The score that the attack adds, and its value."""
    situation = arm.situation
    values = {Score.STR: situation.strength or 0, Score.DEX: situation.dex, Score.NONE: 0}
    chosen = allowed
    if situation.ability:
        chosen = Score.STR if situation.ability is Ability.STR else Score.DEX
        if allowed not in (chosen, Score.EITHER):
            referee.forbid("dex", f"This attack with {arm.id} adds {allowed}. Leave out --ability.")
    elif allowed is Score.EITHER:
        higher = Score.DEX if values[Score.DEX] > values[Score.STR] else Score.STR
        chosen = referee.decide("either-score", higher=higher, strength=Score.STR)
    return chosen, values[chosen]


def pairs(weapon: Weapon) -> bool:
    """Whether it can be one of two weapons dual-wielded."""
    usual = weapon.usual
    plain = usual.use is Use.MELEE and usual.skill in ("small", "medium") and "two-handed" not in weapon.traits
    return plain or any(each.pairs for each in definitions(weapon))
