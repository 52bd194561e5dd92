"""`pommel compare`."""

from tests.support.shell import json_of, pommel_says, text_of


def test_weapons_that_are_left_out_alike_share_a_line():
    lines = text_of("compare celesia katana rapier dagger bow --distance 40").splitlines()
    assert [line for line in lines if line.startswith("Left out")] == [
        "Left out: Katana; Rapier: Katana reaches 5 ft., not 40.",
        "Left out: Dagger: Dagger reaches 5 ft., not 40. Add --thrown to throw it.",
    ]


def test_each_weapon_that_is_named_has_a_label():
    labels = json_of("compare celesia 'KATANA --grip two' 'composite bow'")["labels"]
    assert labels == {"KATANA --grip two": "Katana --grip two", "composite bow": "Bow, composite"}


def test_remarks_beside_csv_name_flags():
    assert "Not applied: --wis 2" in pommel_says("compare celesia katana --wis 2 --csv").err
