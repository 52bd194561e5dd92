"""Whether a character can wield these weapons, and whether its proficiencies are in order."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from pommel.errors import Unanswered, quoted, suggestion
from pommel.games.oldschool import hands
from pommel.games.oldschool.classes import WARRIORS, career, classes_of, slots, untrained_penalty
from pommel.games.oldschool.scale import words
from pommel.games.oldschool.situation import Grip
from pommel.games.oldschool.training import WARRIORS_ONLY, family, family_named
from pommel.games.oldschool.use import Arm, Mode, Setup, Use, ready
from pommel.games.oldschool.weapon import WEAPONS, Weapon
from pommel.kernel import Finding, Referee, shown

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
    if paired and setup.situation.wielder_shield and "shield" not in arms[1].weapon.traits:
        yield Finding("two-weapons", "A shield is in the secondary hand.", arms[1].id, allowed=False)


def _slots(setup: Setup, referee: Referee) -> Iterator[Finding]:
    situation, catalog = setup.situation, setup.catalog
    classes = career(catalog, situation.classes, situation.level)
    penalty, source = untrained_penalty(referee, catalog, situation)
    if not classes:
        yield Finding(source, f"With no class it has the proficiencies in its description, and {penalty} without.")
        return
    each = {f"a level {level} {name}": slots(referee, catalog, name, level) for name, level in classes}
    had, spent = sum(each.values()), _spent(setup, referee)
    parts = " and ".join(f"{count} as {who}" if len(each) > 1 else f"as {who}" for who, count in each.items())
    text = f"{had} proficiency slot{'s' * (had != 1)}{':' * (len(each) > 1)} {parts}"
    rule = "multi-class" if len(each) > 1 else "proficiency-slots"
    yield Finding(rule, f"{text}; {spent} spent." if spent else f"{text}.", allowed=spent <= had)
    yield Finding(source, f"Without proficiency, attacks are at {penalty}.")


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
    use = None
    with suppress(Unanswered):
        use = ready(lenient, arm, setup.catalog, grip, paired=paired)
    barred = False
    for note in lenient.notes:
        if note.kind != "overruled" or referee.house.overrules(note.id):
            referee.notes[note] = None
        else:
            barred = True
            yield Finding(note.id, note.text, arm.id, allowed=False)
    if use and not barred:
        yield from _held(use)
        yield from _trained(use)
        yield from _bulk(use)
    elif not barred:
        yield Finding("pummel", "The GM chooses the die with which it pummels.", arm.id)


def _held(use: Use) -> Iterator[Finding]:
    weapon, situation = use.weapon, use.situation
    where = "two hands" if use.hands > 1 else "the secondary hand" if use.secondary else "the primary hand"
    if where == "the primary hand" and hands.either_hand(weapon, situation):
        where = "either hand"
    sized = f"A {hands.size_of(weapon, situation)} weapon for a {situation.size} wielder"
    yield Finding("missile-hands" if use.mode is Mode.SHOT else "weapon-size", f"{sized}: {where}.", use.id)
    if use.stand:
        yield Finding(*use.stand, use.id)
    for step in use.attack:
        if step.rule in ("two-weapons", "off-hand-throw", "shield"):
            yield Finding(step.rule, f"{step.label.capitalize()}: {step.value}.", use.id, penalty=step.value)
    if use.mode is Mode.THROWN and use.rate < weapon.fire_rate:
        yield Finding("missile-hands", "Without both hands free it is thrown only once a round.", use.id)


def _trained(use: Use) -> Iterator[Finding]:
    weapon, training = use.arm.weapon, use.training
    if step := training.penalty:
        yield Finding(step.rule, f"{step.label[0].upper()}{step.label[1:]}: {step.value}.", use.id, penalty=step.value)
        if weapon.entangles:
            yield Finding("entangling-weapons", "Without proficiency it catches nothing.", use.id)
    elif training.through:
        rule = "proficiency-slots" if words(training.through) == words(weapon.name) else "similar-weapons"
        yield Finding(rule, f"Proficient, through {training.through}.", use.id)
    if training.proficient and weapon.melee and weapon.ranges_ft:
        yield Finding("thrown-proficiency", "One proficiency covers both striking and throwing it.", use.id)
    if "polearm" in weapon.traits and "monk" in classes_of(use.catalog, use.situation):
        yield Finding("polearm", "A monk may learn this polearm, for a slot of its own.", use.id)


def _bulk(use: Use) -> Iterator[Finding]:
    weapon, situation = use.weapon, use.situation
    if length := hands.length_ft(weapon, situation):
        yield Finding("length", f"It is {shown(length)} ft. long.", use.id)
    if situation.height is not None and length > situation.height:
        yield Finding("gear-bulk", "It is longer than its bearer is tall, so the GM may count it as bulky.", use.id)
    if weapon.space_ft and use.mode is Mode.MELEE:
        corridor = situation.corridor or 10
        room = "an ally can" if hands.room_for_ally(weapon.space_ft, corridor) else "no ally can"
        needs = f"It needs {shown(weapon.space_ft)} ft. of space"
        text = f"{needs}: {room} fight alongside in a {corridor} ft. passage."
        yield Finding("space", text, use.id)
