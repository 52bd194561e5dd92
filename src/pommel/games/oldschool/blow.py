"""One attack in numbers: the roll that hits this target, and the damage if it does."""

import re
from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.oldschool.classes import aac0
from pommel.games.oldschool.figures import DEXTERITY, UNARMORED, Armor, ability, armor_named
from pommel.games.oldschool.hands import length_ft
from pommel.games.oldschool.harm import hit_damages, why_harmless
from pommel.games.oldschool.scale import MELEE_RANGE_FT, Size
from pommel.games.oldschool.situation import Situation
from pommel.games.oldschool.traits import Moment
from pommel.games.oldschool.use import Mode, Use, hand_penalty
from pommel.games.oldschool.weapon import Kind
from pommel.kernel import Check, Damage, Referee, Step, counted, shown, total, whole_total

BANDS = (("short", 0), ("medium", -2), ("long", -5))
OSRIC_20_BONUS = 5


class Footing(Struct, frozen=True):
    """What the state says about one attack. `opening` marks the one that a charge or a backstab goes with, and
    `spare_hand` an iterative throw beside another weapon."""

    opening: bool = True
    prone: bool = False
    spare_hand: bool = False
    garroted: bool = False
    shield_lowered: bool = False


class Blow(Struct, frozen=True):
    """`harmless` is the rule by which a hit does no damage, and the reason, if there is one. `sudden` says that
    it is another blow once the charge or the backstab is over."""

    check: Check
    damages: tuple[Damage, ...]
    opening: bool
    harmless: tuple[str, str] | None = None
    sudden: bool = False


def blow_of(referee: Referee, use: Use, facing: Situation, footing: Footing) -> Blow:
    """`facing` describes the target, and how far off it is."""
    if "small-prey" in use.weapon.traits and facing.target_size >= Size.LARGE:
        referee.forbid("small-prey", f"{use.weapon.name} cannot affect a {facing.target_size} creature.")
    armor = armor_named(referee, use.catalog, facing.armor)
    band = _band(referee, use, facing)
    modifiers = use.attack + counted(band, *_hindrances(referee, use, footing))
    needed = (aac0_of(referee, use), *_armor_class(referee, use, facing, armor, footing))
    check = attack_check(referee, "attack", modifiers, needed)
    if harmless := why_harmless(referee, use, armor):
        return Blow(check, (), footing.opening, harmless)
    now = Moment(
        facing,
        melee=use.mode is Mode.MELEE,
        short_range=band is not None and not band.value,
        proficient=use.training.proficient,
        length_ft=length_ft(use.weapon, use.situation),
        opening=footing.opening,
    )
    damages = tuple(hit_damages(referee, use, now))
    return Blow(check, damages, footing.opening, sudden=facing.sudden and _is_sudden(referee, use, now, damages))


def _is_sudden(referee: Referee, use: Use, now: Moment, damages: tuple[Damage, ...]) -> bool:
    facing, traits = now.situation, use.weapon.traits
    if facing.target_charging and ("loading" in traits or ("dismount" in traits and facing.target_mounted)):
        return True
    return damages != tuple(hit_damages(Referee(referee.house), use, replace(now, opening=not now.opening)))


def attack_check(referee: Referee, title: str, modifiers: tuple[Step, ...], needed: tuple[Step, ...]) -> Check:
    against = whole_total(needed)
    face = against - total(modifiers)
    in_doubt = not isinstance(face, int) or not 1 < face <= 20 + OSRIC_20_BONUS
    automatic = (referee.ruling("naturals") if in_doubt else referee.house.choice("naturals")) == "automatic"
    return Check(
        "attack-roll",
        title,
        modifiers,
        against,
        "to-hit number",
        needed,
        fails_to=int(automatic),
        passes_from=20 if automatic or face <= 20 + OSRIC_20_BONUS else None,
    )


def aac0_of(referee: Referee, use: Use) -> Step:
    situation = use.situation
    if use.has_total and situation.aac0 is None:
        return Step("attack-roll", "AAC0, before the printed bonus", 20)
    own = referee.recall(aac0, use.catalog, situation.aac0, situation.classes, situation.level)
    if "envelop" in use.weapon.traits and max(situation.throwers, default=own.value) > own.value:
        return Step("envelop", "the throwers' worst AAC0", max(situation.throwers))
    return own


def _band(referee: Referee, use: Use, facing: Situation) -> Step | None:
    weapon, distance = use.weapon, facing.distance
    if use.mode is Mode.MELEE or not weapon.ranges_ft:
        reach = max(length_ft(weapon, use.situation), Fraction(MELEE_RANGE_FT))
        if distance and distance > reach and not weapon.garrote:
            referee.forbid("length", f"{weapon.name} reaches {shown(reach)} ft. in melee, not {distance} ft.")
        return None
    if distance is None:
        referee.assume("distance", "short range (see --distance)")
        distance = 0
    for (name, penalty), end in zip(BANDS, weapon.ranges_ft, strict=False):
        if distance <= end:
            return Step("range", f"{name} range", penalty)
    limit, arcs = weapon.ranges_ft[-1], "arcing" in weapon.traits
    arc = limit * arc_factor(weapon.traits["arcing"]) if arcs else limit
    if distance <= arc and facing.open_sky:
        return Step("arcing", "arcing, as long range", BANDS[-1][1])
    more = f" With --open-sky it arcs to {arc} ft." if arcs and not facing.open_sky else ""
    carries = arc if facing.open_sky else limit
    referee.forbid("range", f"{weapon.name} carries {carries} ft., not {distance} ft.{more}")
    return Step("range", "beyond long range", BANDS[-1][1])


def arc_factor(listed: str) -> int:
    found = re.search(r"[2-9]", listed)
    return int(found[0]) if found else 2


def _hindrances(referee: Referee, use: Use, footing: Footing) -> Iterator[Step]:
    situation = use.situation
    if footing.spare_hand:
        yield hand_penalty(referee, use.catalog, situation, "multi-attack", secondary=True)
    if footing.garroted and use.weapon.kind is not Kind.NATURAL:
        yield Step("garrote-surprise", "striking behind, while garroted", -2)
    if footing.prone and not ("precise" in use.weapon.traits and use.training.proficient):
        if situation.prone_penalty is None:
            referee.ask("prone_penalty", "What is the penalty for attacking while prone?")
        yield Step("attack-roll", "prone", -abs(situation.prone_penalty))


def _armor_class(
    referee: Referee, use: Use, facing: Situation, armor: Armor | None, footing: Footing
) -> Iterator[Step]:
    """Each step is what it adds to the number required."""
    worn = armor.type if armor else UNARMORED
    ac = facing.defense
    if ac is None:
        ac = worn - facing.shield + ability(referee, use.catalog, DEXTERITY, facing.target_dex).ac
        referee.assume("ac", f"AC {ac}{f', for {armor.name}' if armor else ''} (see --ac)")
    if "envelop" in use.weapon.traits:
        if facing.contact_ac is None and armor is None:
            referee.assume("contact-ac", "none of the AC is armor (see --armor and --contact-ac)")
        contact = ac + UNARMORED - worn + facing.shield if facing.contact_ac is None else facing.contact_ac
        yield Step("envelop", f"contact AC {contact}", -contact)
        return
    yield Step("attack-roll", f"AC {ac}", -ac)
    lowered = facing.shield and footing.shield_lowered
    if lowered:
        yield Step("shield", "its shield has been used as a weapon", -1)
    yield from counted(_armor_defense(referee, use, armor, facing.shield and not lowered, ac))


def _armor_defense(referee: Referee, use: Use, armor: Armor | None, shield: bool, ac: int) -> Step | None:
    weapon, situation = use.weapon, use.situation
    row = (use.mode is Mode.THROWN and weapon.armor_defense_thrown) or weapon.armor_defense
    if not row:
        return None
    if armor:
        type, label = max(armor.type - shield, 0), armor.name + " and shield" * shield
    else:
        type = min(max(ac, 0), UNARMORED)
        label = f"armor type {type}"
        if not referee.decide("unknown-armor", ignored=0, by_ac=row[type]):
            return None
    man_sized_fist = weapon.fist and situation.size is Size.MEDIUM
    if row[type] and (situation.natural or (weapon.kind is Kind.NATURAL and not man_sized_fist)):
        return Step("natural-weapons", f"armor defense of {label}", row[type], why_not="a natural weapon ignores it")
    return Step("armor-defense", f"armor defense of {label}", row[type])
