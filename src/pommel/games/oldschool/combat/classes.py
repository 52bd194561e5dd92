"""What class and level decide: the roll that hits, iterative attacks, the penalty for the untrained, and the number
that saves."""

from fractions import Fraction

from msgspec import Struct

from pommel.errors import BadInput, MissingFigures, quoted, suggestion
from pommel.games.oldschool.combat.monsters import figures, is_monster
from pommel.games.oldschool.equipment.tables import (
    ATTACK,
    MULTI_ATTACK,
    PROFICIENCY,
    SAVES,
    Save,
    Score,
    band,
    by_level,
)
from pommel.games.oldschool.options import Situation
from pommel.kernel import Catalog, Referee, Step, reused
from pommel.messages import Message

WARRIORS = frozenset(["fighter", "paladin", "ranger"])
CLASSLESS_PENALTY = -2

Career = tuple[tuple[str, int], ...]
"""Each class with its level. A creature without a class has none."""


class Iteratives(Struct, frozen=True):
    """Attacks a round beyond the routine. If they come by level, `row` is the table's and `whose` the career."""

    count: Fraction = Fraction(0)
    row: str = ""
    whose: str = ""

    def cite(self, referee: Referee, catalog: Catalog) -> None:
        if self.row:
            catalog.find(MULTI_ATTACK, self.row, referee)
            text = Message("a {} makes {} melee attacks a round (see {multi_attack})", self.whose, self.count + 1)
            referee.assume("attacks-by-level", text)


class Training(Struct, frozen=True):
    """`through` is the listed proficiency that covers the weapon, if one does. `fixed` says that no
    training could change it."""

    penalty: Step | None = None
    through: str = ""
    fixed: bool = False

    @property
    def proficient(self) -> bool:
        return self.penalty is None


def has_class(classes: str) -> bool:
    return classes.lower() not in ("", "none", "classless") and not is_monster(classes)


def career(catalog: Catalog, classes: str, levels: str) -> Career:
    if is_monster(classes):
        return ()
    if "+" in levels or "-" in levels:
        raise BadInput(Message("{} is hit dice, and not a level. Add {class:monster}.", quoted(levels)), field="level")
    if not has_class(classes):
        return ()
    names, numbers = [name.strip() for name in classes.replace(",", "/").split("/")], levels.split("/")
    if len(numbers) not in (1, len(names)):
        message = f"{quoted(levels)} does not fit {quoted(classes)}: give one level, or one for each class."
        raise BadInput(message, field="level")
    return tuple(
        {_class_named(catalog, name): int(numbers[at % len(numbers)]) for at, name in enumerate(names)}.items()
    )


def _class_named(catalog: Catalog, name: str) -> str:
    row = catalog.get(PROFICIENCY, name)
    if row is None:
        known = [each.name for each in catalog.values(PROFICIENCY)]
        hint = suggestion(name.lower(), known) or f" Choose from {', '.join(known)}, monster or none."
        raise BadInput(f"There is no class {quoted(name)}.{hint}", field="class")
    return row.name


def classes_of(catalog: Catalog, situation: Situation) -> set[str]:
    return {name for name, _ in career(catalog, situation.classes, situation.level)}


def _tabled(catalog: Catalog, classes: str, levels: str) -> Career:
    """The rows to read. A creature without a class fights and saves as a fighter of its hit dice."""
    return career(catalog, classes, levels) or (("fighter", int(levels.split("/")[0])),)


@reused
def aac0(referee: Referee, catalog: Catalog, given: int | None, classes: str, levels: str) -> Step:
    if given is not None:
        return Step("attack-roll", "AAC0", given)
    if is_monster(classes):
        return Step("monsters", f"AAC0 of a monster of {levels} hit dice", figures(referee, catalog, levels)["aac0"])
    best, name, level = min(
        (by_level(referee, catalog, ATTACK, name, level).numbers["aac0"], name, level)
        for name, level in _tabled(catalog, classes, levels)
    )
    return Step("attack-roll", f"AAC0 of a level {level} {name}", best)


@reused
def iteratives_by_level(referee: Referee, catalog: Catalog, classes: str, levels: str) -> Iteratives:
    """Those of the best class. Hit dice give none."""
    earned = [Iteratives()]
    for name, level in career(catalog, classes, levels):
        if (row := band(referee, catalog, MULTI_ATTACK, Score(level), name)) and row.start.points <= level:
            count = Fraction(row.numbers["attacks_in_two_rounds"], 2) - 1
            earned.append(Iteratives(count, row.key, f"level {level} {name}"))
    return max(earned, key=lambda each: each.count)


def untrained_penalty(referee: Referee, catalog: Catalog, situation: Situation) -> tuple[int, str]:
    """The best non-proficiency penalty, and the rule that gives it."""
    penalties = [catalog.find(PROFICIENCY, name, referee).penalty for name in classes_of(catalog, situation)]
    if not penalties:
        return CLASSLESS_PENALTY, "classless"
    return max(penalties), "multi-class" if len(penalties) > 1 else "non-proficient"


def untrained(
    referee: Referee, catalog: Catalog, situation: Situation, why: str, rule: str = "", *, fixed: bool = False
) -> Training:
    penalty, source = untrained_penalty(referee, catalog, situation)
    return Training(Step(rule or source, why, penalty), fixed=fixed)


def save_needed(referee: Referee, catalog: Catalog, situation: Situation, against: Save) -> int:
    """The target's."""
    classes, levels = situation.target_class, situation.target_level
    if situation.save:
        return situation.save
    if is_monster(classes):
        return figures(referee, catalog, levels)["mindless_" * situation.mindless + against]
    rows = [by_level(referee, catalog, SAVES, name, level) for name, level in _tabled(catalog, classes, levels)]
    if lacking := next((row for row in rows if against not in row.numbers), None):
        raise MissingFigures(f"The saves table has no {against} figure in the row {quoted(lacking.key)}.")
    return min(row.numbers[against] for row in rows)
