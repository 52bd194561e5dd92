"""Comparisons and odds as CSV."""

from pommel.app.compare.comparison import Comparison
from pommel.app.files.exporting import csv_text
from pommel.app.odds import Odds
from pommel.kernel.steps import shown


def as_csv(result: Comparison | Odds) -> str:
    if isinstance(result, Comparison):
        return csv_text(list(result.rows[0]), (list(row.values()) for row in result.rows))
    rows = [("damage", shown(damage).replace(",", ""), chance) for damage, chance in result.distribution]
    if result.rounds_to_kill is None:
        return csv_text(("damage", "chance"), (row[1:] for row in rows))
    rows += [("killed by round", str(at), chance) for at, chance in enumerate(result.rounds_to_kill.by_round, 1)]
    return csv_text(("series", "value", "chance"), rows)
