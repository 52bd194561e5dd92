"""`pommel attack`."""

import json
from pathlib import Path

import pytest

import pommel
from tests.support.shell import json_of, text_of

KATANA = "celesia katana --bab 6 --str 3 --dex 2 --defense 20 --armor 4"


def test_the_verdict_comes_first_and_defaults_are_owned_up_to():
    text = text_of("attack celesia katana --dice 15,3,4")
    assert text.startswith("HIT: 7 damage\n")
    assert "Assumed: --bab 0 --str 0 --dex 0 --defense 15 --armor 0" in text


def test_the_command_and_python_agree():
    same = pommel.attack("celesia", "katana", bab=6, str=3, dex=2, defense=20, armor=4, seed=5, turn=True)
    assert json_of(f"attack {KATANA} --seed 5 --turn") == json.loads(pommel.to_json(same))


def test_the_gm_can_overrule_and_the_result_says_so():
    result = json_of("attack celesia katana --distance 30 --overrule reach --dice 15,1,1")
    assert (result["damage"], result["notes"][-1]["kind"]) == (2, "overruled")


def test_a_seed_rolls_the_dice_that_are_not_typed():
    assert json_of("attack celesia katana --dice 15 --seed 1")["dice"][0] == 15


@pytest.mark.parametrize("name", ["composite bow", "compositebow", "'bow, composite#2'"])
def test_a_characters_weapon_keeps_its_options_however_it_is_spelt(name):
    Path("a.toml").write_text('[[weapons]]\nname = "composite bow"\npotency = 2\n' * 2)
    assert json_of(f"attack celesia {name} --as a.toml --dice 15,1,1,1")["damage"] == 5


def test_a_target_given_outright_replaces_the_one_inherited():
    Path("a.toml").write_text("eac = 10\nkac = 10\n")
    for flags, kac in ("--defense 20", 20), ("--cr 20", 37), ("--eac 20", 10):
        assert (
            json_of(f"attack starfinder club --vs a.toml {flags} --dice 2")["events"][0]["tallies"][0]["against"] == kac
        )


def test_what_a_stat_line_says_is_applied_or_named():
    assert json_of("attack starfinder 'frag grenade I' --seed 1")["weapon"] == "Frag Grenade, Mk 1"
    assert "Not applied" not in text_of("attack starfinder 'bite +8 (1d6 P; unwieldy)'")
    assert "Not applied: grab" in text_of("attack celesia 'bite +8 (1d6 plus grab)'")
    assert "Not applied: explode" in text_of("attack oldschool 'bomb +6 (explode [15 ft., 1d6 P])'")
