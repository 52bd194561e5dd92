"""A stat block's attack line: its row of weapons, and the attacks that follow its first."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from pommel.dice.pool import Formula
from pommel.games.oldschool.traits import read_trait
from pommel.games.oldschool.use import Mode, Setup, Use, ready, second_arm
from pommel.kernel import Referee
from pommel.parsing import cells
from pommel.parsing.statline import StatLine, other_attack, read_stat_line


def stat_cells(line: StatLine, known: Mapping[str, str] | None) -> dict[str, str]:
    """Printed dice serve against targets of every size, unless they are the weapon's usual pair."""
    large = _against_large(line, known) if known else None
    row = dict(known or {"name": line.name}) | {"damage": str(line.damage), "damage_large": str(large or line.damage)}
    if line.types:
        row["damage_type"] = line.types
    traits = cells.listed(row.get("traits", ""))
    if line.further and all(read_trait(each, line.name)[0] != "garrote-grapple" for each in traits):
        row["traits"] = ", ".join([*traits, "by size" if large else "routine"])
    return row


def _against_large(line: StatLine, known: Mapping[str, str]) -> Formula | None:
    """The second dice of `long sword (1d8/1d12)`. Like dice, as in `fist (1d2/1d2)`, are two attacks."""
    second = read_stat_line(line.further[0]) if len(line.further) == 1 else None
    if second is None or second.name != line.name or second.damage == line.damage:
        return None
    usual = (known.get(column, "") for column in ("damage", "damage_large"))
    pools = [cells.damage(text).dice.pools for text in usual if not cells.is_blank(text)]
    return second.damage if pools == [line.damage.pools, second.damage.pools] else None


def further_attacks(referee: Referee, setup: Setup, main: Use) -> Iterator[Use]:
    """The rest of the main weapon's routine. The same weapon again is the same item, with its options."""
    line = main.arm.printed
    if line is None:
        return
    if line.critical:
        referee.not_applied("stat-line", f"{line.critical}, in the stat line: this game has no criticals")
    for part, text in enumerate(() if "damage-by-size" in main.arm.weapon.traits else line.further, 1):
        printed = read_stat_line(text)
        if printed is None:
            referee.not_applied("stat-line", f"{other_attack(text)}, which has no damage")
            continue
        arm = second_arm(setup, text)
        if arm.weapon.name == main.arm.weapon.name:
            arm = replace(arm, id=main.id, situation=main.situation)
        use = ready(referee, arm, setup.catalog, None)
        if arm.weapon.garrote or main.arm.weapon.garrote or (use.mode is Mode.MELEE) != (main.mode is Mode.MELEE):
            referee.not_applied("stat-line", f"{other_attack(text)}, which cannot share a round with {main.id}")
        else:
            yield replace(use, part=part, rate=printed.count)
