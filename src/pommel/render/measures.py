"""What a comparison measures, and its figures, in words."""

from pommel.app.compare.comparison import Comparison
from pommel.app.compare.sweeps import Measure
from pommel.kernel.steps import rounded
from pommel.render.text import percent


def figure(by: Measure, value: float | None) -> str:
    if value is None:
        return "—"
    if by is Measure.KILL_CHANCE:
        return percent(value)
    return rounded(value, ".3g") if by is Measure.ROUNDS else rounded(value)


def measure_name(comparison: Comparison) -> str:
    return {
        Measure.SUSTAINED: f"Damage a round, over {comparison.rounds} rounds",
        Measure.MEAN: "Mean damage in the first turn",
        Measure.KILL_CHANCE: "Chance to kill in the first turn",
        Measure.ROUNDS: "Median rounds to kill",
    }[comparison.by]
