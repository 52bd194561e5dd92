"""Whether a character can wield these weapons, and whether its proficiencies are in order."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from pommel.errors import Unanswered, quoted, suggestion
from pommel.games.oldschool.combat.classes import WARRIORS, career, classes_of, untrained_penalty
from pommel.games.oldschool.combat.prepare import ReadiedWeapon, ready
from pommel.games.oldschool.combat.training import WARRIORS_ONLY, family, family_named
from pommel.games.oldschool.combat.wielding import either_hand, length_ft, room_for_ally
from pommel.games.oldschool.equipment.reading import WEAPONS
from pommel.games.oldschool.equipment.tables import PROFICIENCY
from pommel.games.oldschool.equipment.weapon import Arm, Setup, Weapon, size_of, words
from pommel.games.oldschool.options import AttackMode, Grip
from pommel.games.oldschool.traits.hooks import Way
from pommel.kernel import Catalog, Finding, Referee, shown
from pommel.messages import plural

SIEGE_WEAPONS = frozenset(["ballista", "catapult", "trebuchet", "ram", "siege"])


def check(setup: Setup, arms: Sequence[Arm], referee: Referee) -> Iterator[Finding]:
    yield from _slots(setup, referee)
    yield from _choices(setup)
    if len(arms) == 1 and setup.situation.off_hand:
        arms = [*arms, setup.other_arm(setup.situation.off_hand)]
    if len(arms) > 2:
        yield Finding("two-weapons", f"Two hands cannot hold {len(arms)} weapons at once.", allowed=False)
    paired = len(arms) == 2
    for at, arm in enumerate(arms):
        grip = (Grip.ONE, Grip.OFF)[at] if paired else arm.situation.grip
        yield from _weapon(setup, arm, grip, paired, referee)
    if paired and setup.situation.wielder_shield and not arms[1].weapon.traits.permit(Way.IN_SHIELD_HAND):
        yield Finding("two-weapons", "A shield is in the secondary hand.", arms[1].id, allowed=False)


def _slots(setup: Setup, referee: Referee) -> Iterator[Finding]:
    situation, catalog = setup.situation, setup.catalog
    classes = career(catalog, situation.classes, situation.level)
    penalty, source = untrained_penalty(referee, catalog, situation)
    if not classes:
        yield Finding(source, f"With no class it has the proficiencies in its description, and {penalty} without.")
        return
    each = {f"a level {level} {name}": _earned(referee, catalog, name, level) for name, level in classes}
    had, spent = sum(each.values()), _spent(setup, referee)
    parts = " and ".join(f"{count} as {who}" if len(each) > 1 else f"as {who}" for who, count in each.items())
    text = f"{plural(had, 'proficiency slot')}{':' * (len(each) > 1)} {parts}"
    rule = "multi-class" if len(each) > 1 else "proficiency-slots"
    yield Finding(rule, f"{text}; {spent} spent." if spent else f"{text}.", allowed=spent <= had)
    yield Finding(source, f"Without proficiency, attacks are at {penalty}.")


def _earned(referee: Referee, catalog: Catalog, name: str, level: int) -> int:
    schooling = catalog.find(PROFICIENCY, name, referee)
    return schooling.slots + sum(each <= level for each in schooling.slot_levels)


def _spent(setup: Setup, referee: Referee) -> int:
    names, late = setup.situation.proficiencies, setup.situation.late_slots
    families = {family_named(setup.catalog, name) for name in names}
    count = len(families - {words("long bow")}) + late if late else len(families)
    crossbows = {words(name) for name in names if family_named(setup.catalog, name) == {"crossbow"}}
    return count + referee.decide("crossbow-proficiency", shared=0, separate=max(len(crossbows) - 1, 0))


def _choices(setup: Setup) -> Iterator[Finding]:
    catalog, names = setup.catalog, setup.situation.proficiencies
    classes = classes_of(catalog, setup.situation)
    engines = {kind for name in names for kind in words(name) & SIEGE_WEAPONS}
    if engines and "fighter" not in classes:
        yield Finding("extra-proficiencies", "Only a fighter, and no sub-class, learns siege weapons.", allowed=False)
    if len(engines - {"siege"}) > 1:
        yield Finding("extra-proficiencies", "Only one type of siege weapon may be learned.", allowed=False)
    for name in names:
        known = family_named(catalog, name)
        if known in map(words, WARRIORS_ONLY) and classes and WARRIORS.isdisjoint(classes):
            yield Finding("extra-proficiencies", f"Only a fighter, paladin or ranger learns {name}.", allowed=False)
        elif not known & SIEGE_WEAPONS and all(known != family(each) for each in catalog.values(WEAPONS)):
            hint = suggestion(name.lower(), sorted(set(map(_proficiency_name, catalog.values(WEAPONS)))))
            text = f"The proficiency {quoted(name)} covers no weapon.{hint} Write names without commas."
            yield Finding("proficiency-slots", text, allowed=False)


def _proficiency_name(weapon: Weapon) -> str:
    return weapon.proficiency or " ".join(reversed(weapon.name.lower().split(", ")))


def _weapon(setup: Setup, arm: Arm, grip: Grip | None, paired: bool, referee: Referee) -> Iterator[Finding]:
    """The attack's own rules are run with every refusal overruled, so that all of them are heard."""
    lenient = Referee(referee.house.lenient())
    readied = None
    with suppress(Unanswered):
        readied = ready(lenient, arm, setup.catalog, grip, paired=paired)
    barred = False
    for note in lenient.notes:
        if note.kind != "overruled" or referee.house.overrules(note.id):
            referee.notes[note] = None
        else:
            barred = True
            yield Finding(note.id, note.text, arm.id, allowed=False)
    if readied and not barred:
        yield from _held(readied)
        yield from _trained(readied)
        yield from _bulk(readied)
    elif not barred:
        yield Finding("pummel", "The GM chooses the die with which it pummels.", arm.id)


def _held(readied: ReadiedWeapon) -> Iterator[Finding]:
    weapon, situation = readied.weapon, readied.situation
    where = (
        "two hands"
        if readied.wielding.hands > 1
        else "the secondary hand"
        if readied.wielding.secondary
        else "the primary hand"
    )
    if where == "the primary hand" and either_hand(weapon, situation):
        where = "either hand"
    sized = f"A {size_of(weapon, situation)} weapon for a {situation.size} wielder"
    yield Finding(
        "missile-hands" if readied.wielding.mode is AttackMode.PROJECTILE else "weapon-size",
        f"{sized}: {where}.",
        readied.id,
    )
    if readied.remark:
        yield Finding(*readied.remark, readied.id)
    for step in readied.hand_penalties:
        yield Finding(step.rule, f"{step.label.capitalize()}: {step.value}.", readied.id, penalty=step.value)
    if readied.wielding.mode is AttackMode.THROWN and readied.rate < weapon.fire_rate:
        yield Finding("missile-hands", "Without both hands free it is thrown only once a round.", readied.id)


def _trained(readied: ReadiedWeapon) -> Iterator[Finding]:
    weapon, training = readied.arm.weapon, readied.training
    if step := training.penalty:
        yield Finding(
            step.rule, f"{step.label[0].upper()}{step.label[1:]}: {step.value}.", readied.id, penalty=step.value
        )
        if weapon.entangles:
            yield Finding("entangling-weapons", "Without proficiency it catches nothing.", readied.id)
    elif training.through:
        rule = "proficiency-slots" if words(training.through) == words(weapon.name) else "similar-weapons"
        yield Finding(rule, f"Proficient, through {training.through}.", readied.id)
    if training.proficient and weapon.melee and weapon.ranges_ft:
        yield Finding("thrown-proficiency", "One proficiency covers both striking and throwing it.", readied.id)
    for trait, _ in weapon.traits:
        if trait.finding and (text := trait.finding(classes_of(readied.catalog, readied.situation))):
            yield Finding(trait.id, text, readied.id)


def _bulk(readied: ReadiedWeapon) -> Iterator[Finding]:
    weapon, situation = readied.weapon, readied.situation
    if length := length_ft(weapon, situation):
        yield Finding("length", f"It is {shown(length)} ft. long.", readied.id)
    if situation.height is not None and length > situation.height:
        yield Finding("gear-bulk", "It is longer than its bearer is tall, so the GM may count it as bulky.", readied.id)
    if weapon.space_ft and readied.melee:
        corridor = situation.corridor or 10
        room = "an ally can" if room_for_ally(weapon.space_ft, corridor) else "no ally can"
        needs = f"It needs {shown(weapon.space_ft)} ft. of space"
        text = f"{needs}: {room} fight alongside in a {corridor} ft. passage."
        yield Finding("space", text, readied.id)
