import pytest

from tests.games.phased.asking import ending


@pytest.mark.rule("weapon-groups", "non-proficient")
def test_training_holds_for_its_own_group_only():
    fighter = "--training blades=2 --combat-bonus 5 --defense 15"
    assert ending(f"'short sword' {fighter} --dice 10,3,4") == ("hit", 7)
    assert ending(f"mace {fighter} --dice 14") == ("miss", 0)
    assert ending(f"mace {fighter} --dice 15,8") == ("hit", 8)


@pytest.mark.rule("cross-training", "non-proficient")
@pytest.mark.parametrize("training", ["--training blades=4", "--cross-trained"])
def test_cross_training_gives_the_combat_bonus_one_die_and_no_features(training):
    knife = f"'hook knife' {training} --combat-bonus 5 --defense 15"
    assert ending(f"{knife} --dice 10,4") == ("hit", 4)
    assert ending(f"{knife} --dice 9") == ("miss", 0)


@pytest.mark.rule("cross-training")
def test_cross_training_runs_only_the_way_that_the_table_lists():
    assert ending("'stirrup crossbow' --training bows --combat-bonus 5 --dice 10,4") == ("hit", 4)
    assert ending("'war bow' --training crossbows --combat-bonus 5 --dice 10") == ("miss", 0)
    assert ending("'stirrup crossbow' --training bows=0 --combat-bonus 5 --dice 10") == ("miss", 0)


@pytest.mark.ruling("exotic-cross-training")
@pytest.mark.rule("exotic-weapons")
def test_an_exotic_weapon_is_learned_by_itself():
    ribbon = "'ribbon sword' --combat-bonus 5 --defense 15"
    assert ending(f"{ribbon} --training blades=4 --dice 14") == ("miss", 0)
    assert ending(f"{ribbon} --training blades=4 --dice 15,3") == ("hit", 3)
    assert ending(f"{ribbon} --training 'Ribbon Sword=2' --dice 9,3,4") == ("hit", 7)
    assert ending(f"{ribbon} --training blades=4 --ruling exotic-cross-training=related --dice 10,3") == (
        "hit",
        3,
    )
