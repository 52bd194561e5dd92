from enum import StrEnum

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pommel import TooLarge
from pommel.cli.wording import as_flag
from pommel.messages import Message, worded
from pommel.parsing import cells
from pommel.parsing.documents import Section, key_of, summary


class Moment(StrEnum):
    HIT = "hit"
    NEAR_MISS = "near-miss"


def said(section):
    return [str(mistake) for mistake in section.mistakes]


@pytest.mark.parametrize("name", ["off_hand", "Off-Hand", "OFF  HAND", "--off-hand"])
def test_a_key_reads_in_any_spelling(name):
    section = Section({name: 2})
    assert (key_of(name), section.whole("off_hand", 0, 5), list(section)) == ("off_hand", 2, [name])
    section.close()
    assert said(section) == []


def test_each_reader_gives_its_value_or_its_default():
    section = Section({"dice": [1, 2], "on": "Ｎｅａｒ Miss", "groups": ["Axes, Bows", "Clubs"], "stacks": True})
    assert section.wholes("dice", 1, 2) == (1, 2)
    assert section.choice("on", Moment) is Moment.NEAR_MISS
    assert section.names("groups") == ["Axes", "Bows", "Clubs"]
    assert (section.flag("stacks"), section.flag("other")) == (True, False)
    assert (section.whole("level", 1, 9, 3), section.text("text", "none")) == (3, "none")
    assert said(section) == []


@pytest.mark.parametrize(
    ("value", "reader", "arguments", "mistake"),
    [
        (6, Section.whole, (1, 5), "a whole number from 1 to 5, but found 6"),
        (True, Section.whole, (1, 5), "a whole number from 1 to 5, but found true"),
        (10**30, Section.whole, (1, 5), "a whole number from 1 to 5, but found a far larger number"),
        (None, Section.whole, (1, 5), "a whole number from 1 to 5, but it is missing"),
        ([], Section.wholes, (1, 5), "a list of whole numbers from 1 to 5, such as [1, 2, 3], but found []"),
        ("yes", Section.flag, (), "true or false, but found the text 'yes'"),
        ({}, Section.text, (), "text in quotes, but found a table"),
        ("crit", Section.choice, (Moment,), "one of hit, near-miss, but found the text 'crit'"),
        (3, Section.section, (), "a table, under the heading [outer.key], but found 3"),
    ],
)
def test_a_mistake_has_its_path_and_what_was_expected(value, reader, arguments, mistake):
    top = Section({"Outer": {"key": value}})
    reader(top.section("outer"), "key", *arguments)
    assert said(top) == [f"outer.key: expected {mistake}."]


def test_an_unknown_key_gets_a_suggestion_or_else_every_key():
    section = Section({"atack": 1, "colour": "red", "level": 2})
    section.whole("attack", 0, 5, 0), section.flag("worn")
    section.refuse("level", "it has none")
    section.close()
    assert said(section) == [
        "level: it has none.",
        "atack: there is no such key. Did you mean attack?",
        "colour: there is no such key. Expected one of attack, worn.",
    ]


def test_the_wrong_file_is_not_listed_key_by_key():
    section = Section({f"key{number}": 1 for number in range(10_000)})
    section.close()
    assert len(section.mistakes) == 50


def test_a_key_in_two_spellings_is_a_mistake():
    section = Section({"max hp": 1, "Max-HP": 2})
    assert section.whole("max_hp", 0, 5) == 1
    assert said(section) == ["Max-HP: it is given twice, in different spellings; keep one."]


def test_entries_gather_every_spelling_and_are_placed_by_name_or_number():
    top = Section({"traits": [{"Name": "cruel", "attack": "x"}], "Traits": [{"attack": 9}], "trait": "keen"})
    entries = top.entries("traits", "trait")
    assert [entry.text("name", "") for entry in entries] == ["cruel", "", "keen"]
    for entry in entries:
        entry.whole("attack", 0, 5, 0)
    assert [mistake.partition(":")[0] for mistake in said(top)] == ["traits['cruel'].attack", "traits[2].attack"]


def test_a_parsers_refusal_keeps_its_kind_and_its_mentions():
    def refuse(_):
        raise TooLarge(Message("leave out {grip}"))

    section = Section({"damage": "1d6 fire", "hands": 3})
    assert str(section.read("damage", cells.typed_damage, None)) == "1d6 fire"
    assert section.read("hands", refuse, 1) == 1
    [mistake] = section.mistakes
    assert (type(mistake), mistake.field) == (TooLarge, "hands")
    error = summary("profile", section.mistakes, None)
    assert worded(error.message, as_flag) == "The profile has 1 mistake:\n  hands: leave out --grip."


VALUES = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text() | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@given(VALUES)
def test_no_value_stops_the_reading_or_breaks_a_line(value):
    top = Section({"key": value})
    top.whole("key", 0, 5), top.wholes("key", 0, 5), top.flag("key"), top.text("key"), top.names("key")
    top.choice("key", Moment)
    for section in top.section("key"), *top.entries("key"):
        section.close()
    assert all(mistake.startswith("key") and mistake.isprintable() for mistake in said(top))
