"""What happens once, as two sides meet: a charge, a set spear, a backstab, a surprise."""

import pytest
from icepool import d

import pommel
from tests.games.oldschool.playing import attack, odds, unapplied

LANCE = {"mounted": True, "charging": True}


def by_round(weapon, **options):
    return odds(weapon, rounds=4, **options).rounds_to_kill.by_round


@pytest.mark.parametrize(
    ("weapon", "options", "die", "factor", "needed"),
    [
        ("dagger", {"backstab": 3}, d(4), 3, 10),
        ("light lance", LANCE, d(6), 2, 8),
        ("spear", {"braced": True, "target_charging": True}, d(6), 2, 9),
    ],
)
def test_only_the_first_round_is_multiplied(weapon, options, die, factor, needed):
    first, later = (d(20) >= needed).if_else(die * factor, 0), (d(20) >= 10).if_else(die, 0)
    expected = [float((first + more @ later).probability(">=", 12)) for more in range(4)]
    assert by_round(weapon, hp=12, **options) == pytest.approx(expected, abs=1e-12)
    assert "engaged" in {note.id for note in odds(weapon, hp=12, **options).notes}


def test_sustained_damage_counts_one_charge():
    (row,) = pommel.compare("oldschool", "light lance", ac=10, **LANCE).rows
    assert row["value"] == pytest.approx((0.65 * 7 + 4 * 0.55 * 3.5) / 5)


def test_a_crossbow_reloads_as_usual_once_the_charger_has_arrived():
    assert by_round("light crossbow", hp=12, target_charging=True) == by_round("light crossbow", hp=12)


def test_a_garrote_that_misses_has_lost_its_surprise():
    kills = by_round("garrote", hp=4, surprised=True, backstab=4, hold="neck")
    assert kills[:2] == pytest.approx([0.55, 0.55 + 0.45 / 4])


def test_each_command_may_tell_of_a_new_charge():
    first = attack("light lance", dice=[10, 3], **LANCE)
    assert [first.damage, attack("light lance", dice=[10, 3], state=first.state, **LANCE).damage] == [6, 6]


def test_a_brace_or_backstab_that_does_nothing_says_so():
    charged = {"braced": True, "target_charging": True}
    assert unapplied("spear", charger_length=5, **charged) == []
    assert unapplied("spear", charger_length=6, **charged) == ["braced", "target_charging"]
    assert unapplied("spear", braced=True) == ["braced"]
    assert unapplied("glaive", **charged) == unapplied("club", **charged) == ["braced"]
    assert unapplied("sling", backstab=2) == ["backstab"]
