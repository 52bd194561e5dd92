"""A round's actions, and the routine that a stat line prints."""

import pytest

import pommel
from pommel import games
from pommel.app.prepared import start_of
from pommel.app.sources import request_for
from pommel.parsing.statline import read_stat_line
from tests.games.oldschool.playing import attack, odds, rules_of, swings, unapplied
from tests.support.shell import refusal_of, text_of

BEAR = "claw/claw/bite (1d4/1d4/1d8)"


@pytest.mark.rule("routine")
def test_claw_claw_bite_is_three_attacks():
    result = attack(BEAR, turn=True, dice=[10, 4, 9, 10, 8])
    assert [(event.title, event.outcome) for event in result.events] == [
        ("claw", "hit"),
        ("claw", "miss"),
        ("bite", "hit"),
    ]
    assert (result.damage, rules_of(result), unapplied(BEAR, turn=True)) == (12, {"routine"}, [])
    assert odds(BEAR, turn=True).mean == pytest.approx(0.55 * 9.5)


@pytest.mark.parametrize(
    ("line", "attacks", "most"),
    [
        ("2 claws (1d4)", 2, 8),
        ("2 × claw (1d4), 1 × bite (1d8)", 3, 16),
        ("claw x2 (1d4) and bite (1d8)", 3, 16),
        ("10 tentacles (1-2)", 10, 20),
        ("claw/claw/bite +3 (1-4/1-4/1-8)", 3, 16),
        ("claw / claw / bite (1–3 / 1–3 / 2–12)", 3, 18),
        ("claw/claw/bite (1/1/2-5)", 3, 7),
        ("claw/claw (1d4)", 2, 8),
        ("claw/claw/bite (1d4/1d8)", 3, 16),
        ("claws/bite (1d4/1d4/1d8)", 3, 16),
        ("2 claws/bite (1d4/1d8)", 3, 16),
        ("2 claws/bite (1d4/1d4/1d8)", 3, 16),
        ("bite (1d4/1d6/1d8)", 3, 18),
        ("long sword/long sword (1d8/1d8)", 2, 16),
        ("short bow/short bow/short bow (1d6)", 3, 18),
    ],
)
def test_every_printed_attack_is_made(line, attacks, most):
    assert (len(swings(line)), odds(line, turn=True).maximum, unapplied(line, turn=True)) == (attacks, most, [])


@pytest.mark.parametrize(
    ("printed", "dice"),
    [("1-4", "1d4"), ("2-8", "2d4"), ("2-7", "1d6+1"), ("3-12", "3d4"), ("3-9", "2d4+1"), ("0-3", "1d4-1")],
)
def test_a_range_is_the_usual_dice(printed, dice):
    assert str(read_stat_line(f"bite ({printed})").damage) == dice


def test_each_attack_has_its_bonus():
    assert [bonus for _, bonus in swings("claw/claw/bite +3 (1-4/1-4/1-8)")] == [3, 3, 3]
    assert [bonus for _, bonus in swings("claw/claw/bite +3/+3/+1 (1d4/1d4/1d8)")] == [3, 3, 1]


def test_a_weapons_usual_pair_of_dice_goes_by_size():
    line = "long sword (1-8/1-12)"
    assert [odds(line, turn=True, target_size=size).maximum for size in ("medium", "large")] == [8, 12]


@pytest.mark.parametrize(
    "line",
    [
        "bite (1d8) or tail (2d6)",
        "long sword (1d8), short bow (1d6)",
        "bite/gaze (1d8/petrify)",
        "long sword (1d8/19-20)",
    ],
)
def test_what_is_not_made_is_named(line):
    assert (odds(line, turn=True).maximum, unapplied(line, turn=True)) == (8, ["stat-line"])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("claw/horn/bite (1d4/1d8)", "dice for 2 of 3"),
        ("claw/claw/bite +3/+1 (1d4/1d4/1d8)", "2 attack bonuses for 3"),
        ("bite (8-1)", "not a range"),
    ],
)
def test_a_line_that_does_not_add_up_is_refused(line, words):
    assert words in refusal_of(["attack", "oldschool", line])


def test_a_routine_is_shared_out_among_foes():
    split = odds("2 claws/bite/tail (1d2/1d4/1d6)", also=[{}, {}, {}])
    assert [split.mean, *split.bystanders.values()] == pytest.approx([0.55 * mean for mean in (1.5, 1.5, 2.5, 3.5)])


def test_a_routine_at_a_table():
    text_of("table new fight.pommel --game oldschool")
    text_of(["table", "add", "bear", "--hp", "30", "--attack", BEAR])
    text_of("table add orc --hp 50")
    assert "16 damage" in text_of("table attack bear orc --turn --dice 10,4,10,4,10,8")
    text_of("table end-turn")
    text_of("table end-turn")
    assert ["bite" in text_of(f"table attack bear orc --dice 10,{face}") for face in (4, 4, 8)][2]
    assert "no attack left" in refusal_of("table attack bear orc")


@pytest.mark.parametrize("game", [name for name in games.names() if name != "oldschool"])
def test_other_games_make_the_further_attacks_or_name_them(game):
    result = pommel.attack(game, "claw/bite +3 (1d4/1d8)", turn=True, seed=1)
    named = [note.text for note in result.notes if note.kind == "not-applied"]
    assert "bite" in " ".join([*named, *(event.title for event in result.events)]).lower()


def legal(weapon, **options):
    start = start_of(request_for("oldschool", weapon, options))
    return [action.name for action in start.prepared.matchup.legal_actions(start.scene)]


def test_each_hand_may_attack_once():
    assert legal("long sword", off_hand="dagger") == ["attack", "off-hand"]
    assert legal("long sword", off_hand="dagger", state=attack("long sword", dice=[2]).state) == ["off-hand"]
    assert legal("long sword", state=attack("long sword", dice=[2]).state) == []


def test_a_crossbow_may_be_loaded_only_when_empty():
    assert legal("heavy crossbow") == ["attack"]
    assert legal("heavy crossbow", loaded=0) == ["load"]
    assert legal("light crossbow", loaded=0) == ["attack", "load"]
    assert legal("light crossbow", loaded=0, spares=0) == []


def test_a_line_that_holds_must_be_shaken_loose():
    snagged = pommel.resolve("oldschool", "end-turn", state=attack("whip", dice=[19, 1, 2]).state).state
    assert legal("whip") == ["attack"]
    assert legal("whip", state=snagged) == ["shake loose and attack"]


def test_a_garrote_has_one_action_a_round():
    assert legal("garrote") == ["garrote"]
    assert legal("garrote", state=attack("garrote", hold="failed").state) == []


def test_an_overruled_range_holds_for_the_whole_round():
    assert odds("dart", distance=100, turn=True, overrule=["range"]).maximum == 9
