import operator
from fractions import Fraction

import pytest

import pommel
from pommel.exact.unknown import NotJustAdded, Unknown
from pommel.games.celesia.traits.hooks import Trait
from tests.support.traits import add_celesia_trait


def test_sums_keep_track_of_the_slope():
    swept = Unknown(10)
    assert (20 - (swept + 2), sum([1, swept, swept])) == (Unknown(8, -1), Unknown(21, 2))
    assert swept + 3 - swept == 3


@pytest.mark.parametrize(
    "use",
    [
        *(bool, int, float, str, abs, range, "{:+}".format),
        *(lambda swept, op=op: op(swept, 3) for op in (operator.eq, operator.lt, operator.mul, operator.floordiv, max)),
        *(lambda swept, op=op: op(3, swept) for op in (operator.ne, operator.ge, operator.mul, min)),
        lambda swept: Fraction(1, 2) + swept,
        lambda swept: swept in (1, 2),
        lambda swept: swept == -swept,
    ],
)
def test_anything_else_needs_the_value(use):
    with pytest.raises(NotJustAdded):
        use(Unknown(10))


def test_a_trait_that_reads_the_swept_defense_gets_right_odds(tmp_path, monkeypatch):
    add_celesia_trait(monkeypatch, Trait("giant-killer", damage=lambda now: 10 * (now.situation.defense > 20)))
    (own := tmp_path / "own.csv").write_text("name,damage,traits\nPin,1,giant-killer")
    rows = pommel.compare("celesia", "pin", catalog=own, by="mean", defense="20..21").rows
    # Only a natural 20 hits. One in twenty of those is confirmed, and doubles the 1.
    assert [row["value"] for row in rows] == pytest.approx([3 * 0.05 * 1.05, 3 * 0.05 * 11.05])
