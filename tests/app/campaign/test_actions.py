from pathlib import Path

import pytest

import pommel
from pommel import games
from tests.support.shell import json_of, refusal_of, text_of

CHARACTERS = Path(__file__).parents[3] / "docs" / "characters"


@pytest.fixture
def table():
    text_of("table new fight.pommel --game celesia --seed 1")
    text_of(f"table add {CHARACTERS / 'celesia.toml'}")
    text_of(f"table add {CHARACTERS / 'celesia-musketeer.toml'}")
    text_of('table add orc --count 4 --hp 15 --defense 14 --attack "battleaxe +4 (2d4+3/x3)"')
    return pommel.Table("fight.pommel")


def who(name):
    return next(each for each in json_of("table show")["characters"] if each["name"] == name)


def test_a_monster_needs_only_an_attack_line(table):
    assert json_of("table attack 'Orc 1' orc2 --dice 10,2,3")["damage"] == 8
    assert who("orc2")["hp"] == 7


def test_a_refusal_names_its_rule_and_an_overruling_is_logged(table):
    text_of("table attack musketeer orc1 --dice 3")
    before = json_of("table show")
    assert "--overrule firearm-loading" in refusal_of("table attack musketeer orc1")
    assert json_of("table show") == before
    text_of("table attack musketeer orc1 --overrule firearm-loading --dice 3")
    assert "Overruled by the GM, firearm-loading" in text_of("table log")


def test_someone_who_is_down_does_not_act_or_get_a_turn(table):
    text_of("table damage musketeer 99")
    assert "Musketeer is down" in refusal_of("table attack musketeer orc1")
    assert "orc1 is next" in text_of("table end-turn")


def test_odds_start_from_the_table_and_change_nothing(table):
    text_of("table damage orc1 14")
    before = table.export()
    odds = json_of("table odds orc2 orc1")
    assert (odds["hp"], odds["kill_chance"]) == (1, pytest.approx(0.55))
    assert table.export() == before


def test_undo_puts_back_the_ammunition_and_the_dice(table):
    before = json_of("table show")
    first = json_of("table attack musketeer orc1")
    after = json_of("table show")
    text_of("table undo")
    assert json_of("table show") == before != after
    text_of("table redo")
    assert json_of("table show") == after
    text_of("table undo")
    assert json_of("table attack musketeer orc1") == first
    assert "nothing to redo" in refusal_of("table redo")


def test_bleeding_and_durations_tick_and_healing_stops_at_full(table):
    text_of("table condition musketeer bleeding --damage 1d4")
    text_of("table condition rogue dazzled --rounds 1")
    full = who("Musketeer")["hp"]
    assert "takes 3" in text_of("table end-turn --dice 3")
    assert who("Musketeer")["hp"] == full - 3
    text_of("table heal musketeer 50")
    assert (who("Musketeer")["hp"], who("Musketeer")["conditions"]) == (full, [])
    ends = [text_of("table end-turn") for _ in range(5)]
    assert "round 2" in ends[-1] and "Rogue is no longer dazzled" in ends[-1]
    assert "Did you mean prone" in refusal_of("table condition rogue pron")


def test_a_fireball_sets_off_powder(table):
    before = who("Musketeer")
    assert json_of("table damage musketeer 11 fire --area --dc 15 --dice 1,2,3")["damage"] == 16
    assert sum(before["ammunition"].values()) - sum(who("Musketeer")["ammunition"].values()) == 2


def test_outside_damage_may_be_dice(table):
    assert 10 <= json_of("table damage orc1 2d2+8")["damage"] == 15 - who("orc1")["hp"] <= 12


def test_a_spent_turn_is_refused_until_it_ends(table):
    text_of("table attack orc1 orc2 --turn --dice 2,2,2")
    assert "has 0 left" in refusal_of("table attack orc1 orc2")
    text_of("table end-turn")
    assert "the turns went by" in text_of("table attack orc1 orc2 --dice 2")
    assert (table.show().round, table.show().turn) == (2, "orc1")


def test_editing_and_removing(table):
    text_of("table edit orc1 --hp 30 --dr 2 --attack dagger --drop battleaxe")
    orc = who("orc1")
    assert (orc["hp"], [each["id"] for each in orc["weapons"]], "Battleaxe" in str(orc["status"])) == (
        30,
        ["Dagger"],
        False,
    )
    assert json_of("table attack orc2 orc1 --dice 10,1,1")["damage"] == 3
    text_of("table remove orc2 orc3")
    text_of("table order orc4")
    assert [each["name"] for each in json_of("table show")["characters"]] == ["orc4", "Rogue", "Musketeer", "orc1"]
    assert "Did you mean orc4 or orc1" in refusal_of("table heal orc 1")


def test_a_table_keeps_its_own_rulings_and_weapons():
    Path("mine.csv").write_text("name,damage,traits\nSpork,1d4,fatal 1d10\n")
    text_of("table new a.pommel --game celesia --catalog mine.csv --ruling fatal=swap")
    Path("mine.csv").write_text("name,damage\nKnork,1d4\n")
    text_of("table add x --count 2 --hp 50 --defense 20 --attack spork")
    text_of("table new b.pommel --game aether")
    assert json_of("table attack x1 x2 --table a.pommel --dice 20,20")["damage"] == 20
    text_of("table --table a.pommel import mine.csv")
    text_of("table --table a.pommel edit x1 --attack knork")
    assert json_of("table attack x1 x2 knork --table a.pommel --dice 2")["weapon"] == "Knork"
    assert json_of("table show")["game"] == "aether"


def test_a_stale_handle_changes_nothing(table):
    stale = pommel.Table(table.path, version=table.log().version)
    table.heal("orc1", 1)
    with pytest.raises(pommel.Conflict):
        stale.damage("orc1", 5)
    assert who("orc1")["hp"] == 15


def test_each_attack_of_a_pasted_line_is_a_weapon(table):
    text_of('table add troll --hp 63 --attack "bite +8 (1d8+5), 2 claws +8 (1d6+5) or rock +2 (1d4)"')
    assert [each["id"] for each in who("troll")["weapons"]] == ["Bite", "Claw", "rock"]
    assert json_of("table attack troll orc1 claws --turn --dice 6,1,6,1,6,1")["damage"] == 18


def test_a_short_name_means_ones_own_weapon_and_any_other_is_refused(table):
    assert json_of("table attack rogue orc1 crossbow --dice 2")["weapon"] == "Crossbow, hand"
    assert "Musketeer has no Katana" in refusal_of("table attack musketeer orc1 katana --dice 2")
    assert "not among Musketeer's weapons" in text_of("table odds musketeer orc1 katana")
    assert "Overruled" in text_of("table attack musketeer orc1 katana --dice 2 --overrule carried")


def test_a_carried_weapons_state_can_be_set(table):
    text_of("table edit musketeer --weapon musket --broken --loaded 0")
    assert [each["status"] for each in who("Musketeer")["weapons"]] == [["0 loaded", "broken"], []]
    text_of("table repair musketeer")
    assert who("Musketeer")["weapons"][0]["status"] == ["0 loaded"]
    assert "table condition" in refusal_of("table edit rogue --prone")


def test_stamina_and_charges_can_be_set():
    text_of("table new s.pommel --game starfinder")
    text_of("table add soldier --hp 20 --stamina 15 --attack 'azimuth laser rifle'")
    assert "soldier has 5 stamina and 20 hp" in text_of("table damage soldier 10")
    text_of("table edit soldier --stamina 15 --loaded 6")
    assert (who("soldier")["state"]["stamina"], who("soldier")["weapons"][0]["loaded"]) == (15, 6)


def test_removing_whoever_has_the_turn_passes_it_on(table):
    text_of("table end-turn orc1")
    text_of("table remove orc2 orc3")
    assert json_of("table show")["turn"] == "orc4"


def test_amounts_take_typed_dice_and_a_slip_in_the_type_is_caught(table):
    assert "2d6 came to 7 (3, 4)" in text_of("table damage orc1 2d6 --dice 3,4")
    assert "to 11 hp" in text_of("table heal orc1 1d8+1 --dice 2")
    assert "did you mean fire" in refusal_of("table damage orc1 5 fier")


@pytest.mark.parametrize("game", games.names())
def test_damage_may_run_to_thousands(game):
    table = pommel.Table.create("t.pommel", game)
    table.add("wall", hp=2_000)
    assert table.damage("wall", 1_500).damage == 1_500
