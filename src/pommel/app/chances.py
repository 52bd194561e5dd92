"""A distribution as users read it."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from pommel.kernel.steps import Amount

Distribution = tuple[tuple[Amount, float], ...]
"""Each possible value with its chance, in rising order."""

PERCENTILES = (5, 25, 50, 75, 95)
_ROUNDING = 1e-12


def first_reaching(running: Sequence[float], chance: float) -> int | None:
    """Where a running total first reaches a chance, allowing for rounding at an exact tie."""
    at = bisect_left(running, chance - _ROUNDING)
    return at if at < len(running) else None


def percentiles(distribution: Distribution) -> dict[str, Amount]:
    running = list(accumulate([chance for _, chance in distribution]))
    return {str(each): distribution[first_reaching(running, each / 100) or 0][0] for each in PERCENTILES}
