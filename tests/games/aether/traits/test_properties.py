"""The properties that any weapon may list."""

import pytest


@pytest.mark.rule("ammunition")
@pytest.mark.parametrize(("distance", "dice"), [(2, [4]), (2.5, [4, 4]), (40, [4, 4]), (40.5, [4]), (100, [4])])
def test_a_shot_has_disadvantage_too_near_and_too_far(damage, distance, dice):
    assert damage("shortbow", dice, proficiency=2, distance=distance) == (8 if len(dice) == 2 else 5)


@pytest.mark.rule("ammunition")
@pytest.mark.ruling("melee-range")
def test_range_ends_and_arrows_run_out(fight, damage, refusal):
    assert refusal("shortbow", distance=101) == "ammunition"
    assert damage("shortbow", [4, 4], proficiency=2, distance=2, rulings={"melee-range": "short"}) == 8
    archer = fight("shortbow", dex=3)
    assert archer.attack(turn=True, spares=2).ammunition_spent == 2
    assert archer.refusal() == "ammunition"
    assert "75 change" in archer.do("buy").effects[0].text
    assert archer.actor["stock"] == (("Arrows", 20),)


@pytest.mark.rule("blunt")
def test_blunt_by_nature_or_by_choice(fight, damage, refusal):
    assert damage("mace", [6], resistance="blunt") == damage("sword", [6], resistance="blunt", blunt=True) == 3
    assert damage("sword", [6], resistance="blunt") == 6
    assert refusal("dagger", blunt=True) == refusal("trident", blunt=True, thrown=True) == "blunt"
    result = fight("sword", blunt=True).attack()
    assert "no bleeding" in result.effects[-1].text
    assert ("stand-in", "blunt") in [(note.kind, note.id) for note in result.notes]


@pytest.mark.rule("dex")
@pytest.mark.ruling("either-score")
def test_which_score_is_added(damage, refusal):
    nimble, strong = {"str": 1, "dex": 3}, {"str": 3, "dex": 1}
    assert [damage(weapon, [1], **nimble) for weapon in ("mace", "dagger", "whip")] == [2, 4, 4]
    assert [damage(weapon, [1], **strong) for weapon in ("mace", "dagger", "whip")] == [4, 4, 2]
    assert damage("dagger", [1], **strong, thrown=True) == damage("dagger", [1], **nimble, ability="str") == 2
    assert damage("dagger", [1], **nimble, rulings={"either-score": "strength"}) == 2
    assert refusal("mace", ability="dex") == refusal("whip", ability="str") == "dex"


@pytest.mark.rule("long", "short")
def test_reach(damage, refusal):
    assert damage("glaive", [4], distance=3) == damage("dagger", [4], distance=1) == 4
    assert (refusal("glaive", distance=3.5), refusal("dagger", distance=1.5)) == ("long", "short")
    assert (damage("glaive", [], narrow=True), damage("sword", [4], narrow=True)) == (1, 4)


@pytest.mark.rule("strength-requirement")
@pytest.mark.ruling("greater-than")
def test_a_strength_requirement(fight, damage, refusal):
    assert damage("greatclub", [1], str=3.5) == 4.5
    assert refusal("greatclub", str=3) == "strength-requirement"
    assert refusal("greatclub", str=3.5, rulings={"greater-than": "strict"}) == "strength-requirement"
    assert any("no STR requirement is checked" in note.text for note in fight("greatclub").attack().notes)


@pytest.mark.rule("two-handed")
def test_only_the_big_and_strong_use_one_hand(damage, refusal):
    assert refusal("claymore", str=9, grip="one") == "two-handed"
    assert refusal("claymore", str=3.5, size="big", grip="one") == "two-handed"
    assert damage("claymore", [1], str=4, size="big", grip="one") == 5


@pytest.mark.rule("fixed-damage")
def test_fixed_damage_ignores_skill(damage):
    expert = {"proficiency": 9, "str": 5, "dex": 2}
    assert damage("blunderbuss", [1, 2, 3], **expert) == damage("blunderbuss", [1, 2, 3], proficiency=0) == 6
    assert damage("flamethrower", [1, 2, 3, 4], **expert, vulnerability="burn") == 20
    assert damage("grenade", [10, 9], **expert) == 21


@pytest.mark.rule("throwing-range")
def test_strength_extends_a_throw(damage, refusal):
    throw = {"thrown": True, "str": 3, "proficiency": 2}
    assert damage("dagger", [4, 4], **throw, distance=13) == damage("dagger", [4, 4], **throw, distance=1) == 8
    assert damage("dagger", [4], **throw, distance=13.5) == damage("dagger", [4], **throw, distance=26) == 5
    assert refusal("dagger", **throw, distance=26.5) == "throwing-range"


def test_a_throw_has_its_own_skill_and_time(fight):
    thrower = fight("spear", proficiencies="polearm=1, throwing=2", thrown=True)
    assert (thrower.attack(dice=[5, 6]).damage, thrower.seconds_spent) == (11, 3)
