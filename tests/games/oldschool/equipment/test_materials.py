"""Silver and cold iron."""

import pytest

from tests.games.oldschool.playing import (
    attack,
    card,
    needs,
    odds,
    refused,
    resolve,
)


@pytest.mark.rule("cold-iron")
@pytest.mark.ruling("masterwork-iron")
def test_cold_iron():
    iron, fine = {"material": "cold-iron"}, {"material": "cold-iron", "masterwork": True}
    assert [needs("long sword", **each) for each in (iron, fine)] == [12, 10]
    assert [card("long sword", **each)["Price"] for each in (iron, fine)] == ["265 gp", "515 gp"]
    assert "destroys" in attack("long sword", dice=[1], **fine).effects[0].text
    assert not attack("long sword", dice=[1], rulings={"masterwork-iron": "sound"}, **fine).effects
    assert attack("long sword", dr="5/cold iron", dice=[15, 4], **iron).damage == 4


@pytest.mark.rule("silver")
@pytest.mark.ruling("silver-price")
def test_silver():
    silver = {"material": "silver"}
    assert [card(name, **silver)["Price"] for name in ("dagger", "heavy mace", "maul")] == [
        "25 gp",
        "160 gp",
        "310 gp",
    ]
    assert card("dagger", rulings={"silver-price": "added"}, **silver)["Price"] == "27 gp"
    assert card("short bow", **silver)["Ammunition"] == "Arrow, 1 gp each"
    assert refused(odds, "long sword", **silver) == "silver"
    assert needs("long sword", improvised=True, **silver) == 12
    assert odds("club", hp=19, **silver).rounds_to_kill.never == pytest.approx(1)
    assert odds("club", hp=18, **silver).rounds_to_kill.never == pytest.approx(215 / 216)
    assert odds("short bow", hp=19, **silver).rounds_to_kill.never == 0
    broken = attack("club", strikes=2, dice=[15, 1], **silver)
    assert refused(attack, "club", state=broken.state, **silver) == "silver"
    assert attack("club", state=resolve("repair", "club", state=broken.state).state, dice=[15, 2], **silver).damage == 2
