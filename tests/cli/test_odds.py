"""`pommel odds`."""

from pathlib import Path

import pytest

from tests.support.shell import json_of, refusal_of


@pytest.mark.parametrize("name", ["'Bow, Composite'", "composite bow", "COMPOSITEBOW"])
def test_names_match_in_any_case_order_and_spacing(name):
    assert json_of(f"odds celesia {name}")["weapon"] == "Bow, composite"


def test_a_character_file_reads_in_any_case_and_from_windows():
    clean = 'bab = 6\nstr = 3\ndefense = 20\n[[weapons]]\nname = "katana"\ngrip = "two"\n'
    Path("a.toml").write_text(clean)
    Path("b.toml").write_bytes(clean.upper().replace("\n", "\r\n").encode("utf-16"))
    expected = json_of("odds celesia katana --bab 6 --str 3 --grip two --defense 20")["mean"]
    assert (
        json_of("odds celesia --as a.toml --vs b.toml")["mean"]
        == json_of("odds celesia --as b.toml --vs a.toml")["mean"]
        == expected
    )
    assert json_of("odds celesia --as a.toml --vs a.toml --defense 10")["hit_chance"] == 0.95
    assert json_of("check celesia --as a.toml")["weapons"] == ["Katana"]
    assert json_of("compare celesia --as a.toml --vs a.toml")["rows"][0]["defense"] == 20
    Path("a.toml").write_text("defence = 3")
    assert "a.toml: A character has no key 'defence'. Did you mean defense" in refusal_of(
        "odds celesia katana --vs a.toml"
    )
