"""Imports that last, and a user's own figures in place of ours."""

from pathlib import Path

import pommel
from tests.support.shell import json_of, refusal_of, text_of


def names():
    return [each["name"] for each in json_of("weapons celesia")["weapons"]]


def test_imports_are_kept_listed_replaced_and_removed():
    Path("mine.csv").write_text("name,damage\nSpork,1d4\n")
    text_of("import celesia mine.csv")
    assert "Spork" in names()
    Path("mine.csv").write_text("name,damage\nKnork,1d4\n")
    text_of("import celesia mine.csv")
    assert [name for name in names() if name.endswith("ork") and " " not in name] == ["Knork"]
    assert [each["name"] for each in json_of("import celesia --list")["imports"]] == ["mine.csv"]
    text_of("import celesia --remove mine")
    assert "Knork" not in names()
    assert "no one import" in refusal_of("import celesia --remove mine")


def test_the_library_reads_kept_imports_only_when_asked():
    Path("mine.csv").write_text("name,damage\nSpork,1d4\n")
    pommel.import_files("celesia", "mine.csv", replace=True)
    assert len(pommel.weapons("celesia").weapons) > 100
    assert len(pommel.weapons("celesia", catalog=pommel.load_catalog("celesia", kept=True)).weapons) == 1


def test_a_shipped_name_is_overridden_visibly_and_an_edited_file_is_read_again():
    for dice, most in ("1d4", 4), ("1d12", 12):
        Path("mine.csv").write_text(f"name,damage\nkatana,{dice}\n")
        result = pommel.attack("celesia", "katana", catalog="mine.csv", dice=[15, most])
        assert result.damage == most
    assert any("katana comes from mine.csv, line 2" in note.text for note in result.notes)


def test_stand_ins_go_out_and_come_back_as_the_users_own():
    assert json_of("rules oldschool")["stand_ins"]
    text_of("export oldschool --stand-ins book")
    assert "--force" in refusal_of("export oldschool --stand-ins book")
    before = json_of("odds oldschool 'long sword'")
    assert json_of("import oldschool book")["problems"] == []
    after = json_of("odds oldschool 'long sword'")
    assert after["distribution"] == before["distribution"]
    assert json_of("rules oldschool")["stand_ins"] == []
    assert [note for note in after["notes"] if note["kind"] == "stand-in"] == []


def test_a_profile_goes_out_and_comes_back():
    text_of("export phased --stand-ins book")
    assert json_of("import phased book/profile.toml")["profile"]
    assert "sample" not in text_of("attack phased sword")


def test_a_result_says_what_was_assumed_about_a_row():
    Path("mine.csv").write_text("name,damage\nSpork,1d4\nSpork,1d6\n")
    said = " ".join(note.text for note in pommel.attack("celesia", "spork", catalog="mine.csv").notes)
    assert "size medium" in said and "numbered" in said
