"""Whether a wielder can use a weapon, in how many hands and slots, and with what skill and score."""

from collections.abc import Iterator

from pommel.errors import BadInput, quoted, suggestion
from pommel.games.aether.combat.action_costs import Obstacle, Preparation
from pommel.games.aether.equipment.borrowing import completed
from pommel.games.aether.equipment.reading import WEAPONS
from pommel.games.aether.equipment.sizes import GRADES, Size
from pommel.games.aether.equipment.weapon import WEAPON_SKILLS, Arm, Weapon
from pommel.games.aether.options import AttackMode, Grip, Score, Situation
from pommel.games.aether.state import Item, Location
from pommel.games.aether.traits.hooks import Form
from pommel.kernel import Amount, Catalog, Referee, shown
from pommel.messages import Mention, Message

_OTHER_SKILLS = ("appraisal", "mechanics", "medicine")
NO_STRENGTH = Message("{str:0}")


def sized_for(referee: Referee, weapon: Weapon, situation: Situation) -> Size:
    wanted, innate = situation.made_for, weapon.innate_size
    if wanted is None:
        return Size.MEDIUM if innate is None else innate
    if innate not in (None, wanted):
        fixed = Message("{} is always sized for {} creatures. Leave out {made_for}.", weapon.name, innate)
        referee.forbid("relative-size", fixed)
    elif not Size.SMALL <= wanted <= Size.BIG:
        referee.forbid("relative-size", f"Weapons are made for Small, Medium or Big creatures, not {wanted}.")
    return wanted


def sizes_larger(referee: Referee, arm: Arm) -> int:
    """How much larger the weapon is than its wielder. A fist, or a stat line's weapon, always fits."""
    return 0 if arm.printed or arm.weapon.bodily else sized_for(referee, arm.weapon, arm.situation) - arm.situation.size


def slots_needed(referee: Referee, arm: Arm) -> int:
    if arm.weapon.bodily or arm.weapon.features.slotless:
        return 0
    return 2 if arm.weapon.features.two_handed or sizes_larger(referee, arm) > 0 else 1


def hands_needed(referee: Referee, arm: Arm, form: Form) -> int:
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
        rival = Mention("off_hand") if situation.off_hand else Mention("grip", "one")
        referee.forbid(rule, Message("This wielder needs both hands for {}. Leave out {}.", arm.id, rival))
        return 1
    if situation.grip is Grip.TWO and situation.off_hand:
        referee.forbid("dual-wielding", Message("{} is in both hands. Leave out {off_hand} or {grip:two}.", arm.id))
        return 1
    return 2 if rule or situation.grip is Grip.TWO else 1


def unusable(item: Item) -> Iterator[Obstacle]:
    if item.unfamiliar:
        yield Obstacle("mechanics-check", f"The wielder has not worked out {item.id}. Resolve mechanics first.")
    if item.stowed:
        yield Obstacle("equipped-slots", f"{item.id} is not equipped. Wield it first.", Preparation.EQUIP)


def not_in_hand(item: Item) -> Iterator[Obstacle]:
    if item.place in (Location.TETHERED, Location.GONE):
        yield Obstacle("ammunition", f"{item.id} has left the hand. Get it back, or reload to draw another.")


def strength_needed(arm: Arm, form: Form) -> Amount | None:
    return None if arm.printed else arm.weapon.part(form.mode).features.strength_needed


def check_strength(referee: Referee, arm: Arm, form: Form) -> None:
    needed, strength = strength_needed(arm, form), arm.situation.strength
    if needed is None:
        return
    if strength is None:
        referee.assume("str", NO_STRENGTH)
        referee.assume("strength-requirement", "no STR requirement is checked")
    elif not referee.decide("greater-than", inclusive=strength >= needed, strict=strength > needed):
        lack = f"needs {'more than ' * (strength == needed)}STR {shown(needed)}, and the wielder has {shown(strength)}"
        referee.forbid("strength-requirement", f"{arm.id} {lack}. Choose a lighter weapon.")


def check_material(referee: Referee, situation: Situation) -> None:
    material, needed = situation.material, GRADES[situation.quality].material
    if material and (material != needed if needed else material == "adamantite"):
        rule = f"{situation.quality.capitalize()} weapons are made of {needed or 'anything but adamantite'}"
        referee.forbid("quality", f"{rule}, not {material}. Change one of the two.")


def check_skills(situation: Situation, catalog: Catalog) -> None:
    """A misspelt skill would count as no training, so it is an error."""
    unusual = {each.skill for each in situation.proficiencies}.difference(WEAPON_SKILLS, _OTHER_SKILLS)
    if all((weapon := catalog.get(WEAPONS, skill)) and weapon.usual.skill == skill for skill in unusual):
        return
    known = {each.skill for weapon in catalog.values(WEAPONS) for each in completed(weapon, catalog).attacks.values()}
    for skill in sorted(unusual - known):
        hint = suggestion(skill, [*sorted(known), *_OTHER_SKILLS])
        hint = hint or f" Use {', '.join(WEAPON_SKILLS)} or an exotic weapon."
        raise BadInput(Message("{proficiencies}: there is no skill {}.{}", quoted(skill), hint), field="proficiencies")


def trained(situation: Situation, skill: str) -> int:
    return next((each.points for each in situation.proficiencies if each.skill == skill), 0)


def may_borrow_throwing(skill: str, mode: AttackMode) -> bool:
    return mode is AttackMode.THROWN and skill not in WEAPON_SKILLS


def proficiency(situation: Situation, skill: str, mode: AttackMode) -> tuple[int, str]:
    """The points that count, and the skill that they are in. An exotic weapon may borrow Throwing."""
    points = situation.proficiency
    if points is None:
        points = trained(situation, skill) if situation.proficiencies else 1
    if may_borrow_throwing(skill, mode) and trained(situation, "throwing") > points:
        return trained(situation, "throwing"), "throwing"
    return points, skill


def check_ability(referee: Referee, arm: Arm, allowed: Score) -> None:
    if arm.situation.ability and not arm.printed and allowed not in (Score[arm.situation.ability.name], Score.EITHER):
        referee.forbid("dex", Message("This attack with {} adds {}. Leave out {ability}.", arm.id, allowed))


def added_score(referee: Referee, situation: Situation, allowed: Score) -> Score:
    if situation.ability:
        return Score[situation.ability.name]
    if allowed is not Score.EITHER:
        return allowed
    higher = Score.DEX if situation.dex > (situation.strength or 0) else Score.STR
    return referee.decide("either-score", higher=higher, strength=Score.STR)
