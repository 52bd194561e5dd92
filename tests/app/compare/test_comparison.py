import csv
import re
from pathlib import Path

import pytest

import pommel
from tests.support.shell import json_of, refusal_of, text_of

FIGHTER = {"bab": 6, "str": 3, "dex": 2, "armor": 4}


@pytest.mark.parametrize(
    "more",
    [
        {},
        {"flat_footed": True, "moved": True, "attacked_another": True},
        {"flat_footed_defense": 12},
        {"dr": "5/P"},
        {"charging": True},
    ],
)
def test_shared_work_never_changes_a_weapons_own_odds(more):
    compared = pommel.compare("celesia", type="melee", by="kill-chance", hp=20, defense="12..28..16", **FIGHTER | more)
    assert len(compared.rows) > 160
    for row in compared.rows:
        alone = pommel.odds(
            "celesia", row["weapon"], turn=True, hp=20, rounds=1, defense=row["defense"], **FIGHTER | more
        )
        assert row["value"] == pytest.approx(alone.kill_chance, abs=1e-12)


@pytest.mark.parametrize("weapon", ["pistol, flintlock", "dagger", "club"])
def test_rounds_over_a_sweep_are_those_of_each_defense(weapon):
    for row in pommel.compare("celesia", weapon, by="rounds", hp=12, armor=12, defense=range(-5, 26, 10)).rows:
        alone = pommel.odds("celesia", weapon, hp=12, armor=12, defense=row["defense"]).rounds_to_kill
        assert (row["value"], row["never"], row["mean"]) == pytest.approx(
            (alone.median, alone.never, alone.mean), abs=1e-9
        )


def test_sustained_damage_counts_reloads_and_their_price():
    """Loaded at first, a crossbow shoots twice and then once in turn: 8 bolts in 5 rounds, at 1 sp each."""
    [row] = pommel.compare("celesia", "crossbow", defense=15).rows
    assert row["value"] == pytest.approx(pommel.odds("celesia", "crossbow", defense=15).mean * 8 / 5)
    assert row["cost"] == pytest.approx(0.16)


def test_the_verdict_says_where_the_lead_changes():
    line = "compare celesia 'katana --grip two' revolver --bab 6 --str 1 --dex 4 --wis 2 --defense 20 --armor 0..16"
    compared = json_of(line)
    assert [(lead["weapons"], lead["first"]) for lead in compared["leads"]] == [
        (["Katana --grip two"], 0),
        (["Revolver"], 7),
    ]
    assert "leads up to armor 6, then Revolver from 7. Assumed: " in " ".join(text_of(line).split())


def test_a_weapon_out_of_range_has_no_value_there():
    rows = json_of("compare celesia javelin bow --distance 100..200..100 --defense 10")["rows"]
    assert [row["value"] is None for row in rows if row["weapon"] == "Javelin"] == [False, True]


def test_filters_give_reasons_and_single_use_weapons_rank_apart():
    compared = json_of("compare celesia --max-price 10 --max-hands 1")
    reasons = {each["weapon"]: each["reason"] for each in compared["left_out"]}
    assert (reasons["Katana"], reasons["Spear"]) == ("over the price limit", "needs too many hands")
    assert (compared["ranking"][-1]["weapon"], compared["ranking"][-1]["rank"]) == ("Acid", 1)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--by rounds", "--hp"),
        ("--by luck", "sustained"),
        ("--defense 1..5 --armor 1..5", "one option at a time"),
        ("--distance 0..5000", "200 points"),
        ("--defense 100..160", "out of range"),
        ("--distance 90", "No weapon is left"),
        ("--plot x.gif", ".png or .svg"),
    ],
)
def test_refusals(flags, cause):
    assert cause in refusal_of(f"compare celesia katana {flags}")


@pytest.mark.parametrize(
    "line", ["compare celesia katana mace", "compare celesia katana --defense 9", "odds celesia katana --hp 20"]
)
def test_csv_and_charts(line):
    rows = list(csv.DictReader(text_of(f"{line} --csv --plot a.png").splitlines()))
    assert float(rows[0]["value"]) >= 0
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    text_of(f"{line} --plot a.svg")
    assert "Katana" in Path("a.svg").read_text()


FAR_AND_NEAR = {"bab": 6, "str": 3, "dex": 4, "distance": range(5, 101, 5)}


def test_every_average_is_over_the_same_points():
    ranking = pommel.compare("celesia", "revolver", "katana", "bow", **FAR_AND_NEAR).ranking
    katana = ranking[-1]
    assert (katana.weapon, katana.values[1:]) == ("Katana", (None,) * 19)
    assert katana.average == pytest.approx(katana.values[0] / 20)
    assert [each.average for each in ranking] == sorted((each.average for each in ranking), reverse=True)


def test_by_rounds_a_weapon_that_cannot_always_kill_has_no_average_and_ranks_last():
    ranking = pommel.compare("celesia", "revolver", "katana", "bow", by="rounds", hp=40, **FAR_AND_NEAR).ranking
    assert [(each.weapon, each.average) for each in ranking] == [("Bow", 2), ("Revolver", 3), ("Katana", None)]
    assert ranking[-1].never == pytest.approx(19 / 20)


def test_by_rounds_points_where_nothing_kills_are_left_out_for_all():
    compared = pommel.compare(
        "celesia", "katana", "club", by="rounds", hp=40, **FAR_AND_NEAR | {"distance": "5..15..5"}
    )
    assert [each.average for each in compared.ranking] == [each.values[0] for each in compared.ranking]
    assert "at 1 of 3 points" in compared.verdict


def test_top_narrows_every_form_of_output():
    line = "compare phased --by mean --defense 10..11"
    compared = json_of(f"{line} --top 7")
    assert (len(compared["ranking"]), len(compared["rows"])) == (7, 14)
    assert compared["ranking"] == json_of(line)["ranking"][:7]
    assert len(text_of(f"{line} --top 7 --csv").splitlines()) == 1 + 14
    assert len(re.findall(r"^- \*\*\d", text_of(f"{line} --top 7 --markdown"), re.M)) == 7
    assert len(json_of("balance phased --top 3")["weapons"]) == 3


def test_markdown_keeps_tied_ranks():
    builds = ["maul", "mace", "mace --attack-bonus 0", "sword", "dagger"]
    markdown = pommel.to_markdown(pommel.compare("phased", *builds, by="mean"))
    assert re.findall(r"^- \*\*(\d)\*\*", markdown, re.M) == ["1", "2", "2", "2", "5"]


def test_columns_align_under_wide_characters_and_loose_accents():
    Path("wide.csv").write_text("name,damage\n打刀,1d8\ne\u0301pe\u0301e,1d6\nclub,1d4", encoding="utf-8")
    rows = text_of("weapons celesia --catalog wide.csv --replace").splitlines()
    assert {row.partition("melee")[0] for row in rows if "1d" in row} == {
        "打刀    ",
        "e\u0301pe\u0301e    ",
        "club    ",
    }


def test_a_weapon_that_rolls_against_no_defense_still_takes_part_in_its_sweep():
    for sweep in {}, {"defense": "0..10"}:
        compared = pommel.compare("oldschool", "garrote", "dagger", hold="neck", **sweep)
        assert (len(compared.ranking), compared.left_out) == (2, ())


def test_a_sweep_of_a_defense_that_is_outranked_names_the_clash():
    line = "compare starfinder 'corona laser rifle' 'tactical seeker rifle' --eac 18 --kac 20 --defense 10..40"
    assert re.match("pommel: --defense cannot be swept: .*--eac", refusal_of(line))
