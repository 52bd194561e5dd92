from pathlib import Path

import pytest

import pommel
from tests.games.celesia.asking import (
    acts,
    attack,
    damage,
    refused,
    resolve,
    totals,
)

OWN = "--catalog own.csv"


@pytest.fixture
def own_weapons():
    """No weapon in the book has Parry or Performance, or is loaded and has Melee."""
    Path("own.csv").write_text(
        "name,kind,damage,range,capacity,traits\n"
        'Foil,melee,1d4 P,,,"parry, performance"\n'
        "Bayonet bow,ranged,1d6 P,60,1,melee 1d4 S\n"
    )


def hits(arguments):
    return totals(attack(arguments), "damage")


def defense_after(result, arguments="mace"):
    """The DV that the wielder of that result now has, where it would have had 15."""
    state = result["state"] | {"actor": {}, "target": result["state"]["actor"]}
    reply = pommel.attack("celesia", arguments, state=state, dice=[2])
    return reply.events[0].tallies[0].against


@pytest.mark.rule("blocking")
def test_blocking_is_a_shield_bonus_for_fighting_defensively():
    blocked = attack("tonfa --defensively --dice 2,2")
    assert [defense_after(blocked, reply) for reply in ("mace", "mace --shield 2", "revolver")] == [
        16,
        15,
        15,
    ]
    assert defense_after(attack("tonfa --dice 2")) == defense_after(attack("mace --defensively --dice 2,2")) == 15


@pytest.mark.rule("brace")
def test_brace_doubles_the_first_hit_on_a_charger():
    assert hits("trident --braced --str 1 --armor 2 --turn --dice 2,15,2,2,15,2,2") == [8, 3]
    assert "lacks the Brace trait" in refused("mace --braced")


@pytest.mark.rule("brace")
@pytest.mark.parametrize(
    ("turns", "flag", "dealt"), [(1, "--target-charging", 8), (1, "", 4), (2, "--target-charging", 4)]
)
def test_a_brace_lasts_until_the_next_turn_ends(turns, flag, dealt):
    assert acts(resolve("brace trident --state s.json")) == 1
    for _ in range(turns):
        resolve("end-turn --state s.json")
    assert damage(f"trident {flag} --dice 15,2,2 --state s.json") == dealt


@pytest.mark.rule("parry")
@pytest.mark.usefixtures("own_weapons")
def test_parry():
    guard = resolve(f"parry foil {OWN} --state s.json")
    assert (acts(guard), defense_after(guard)) == (1, 16)
    assert defense_after(resolve("end-turn --state s.json")) == 15
    assert "lacks the Parry trait" in refused("parry rapier", "resolve")
