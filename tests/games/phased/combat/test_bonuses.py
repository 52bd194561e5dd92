import pytest

import pommel
from tests.games.phased.asking import DAGGER, ending, library
from tests.support.shell import refusal_of, text_of


@pytest.mark.rule("two-weapon-choice")
def test_the_other_weapon_adds_nothing():
    sabre = "--training blades=2,knives=1 --defense 15"
    assert ending(f"dagger --primary 'basket sabre' {sabre} --dice 14") == ("miss", 0)
    assert ending(f"'basket sabre' --secondary dagger {sabre} --dice 14,1,2") == ("hit", 3)
    assert ending(f"{DAGGER} --dice 15,4") == ("hit", 4)
    assert "reaches 5 ft." in refusal_of("attack phased sword --secondary dagger --distance 10")


@pytest.mark.rule("wielded-features")
def test_a_wielded_feature_helps_the_other_weapon_once():
    feint = "--secondary 'parrying dagger' --training knives=2,blades=1"
    assert ending(f"sword {feint} --dice 14,3") == ("hit", 3)
    assert ending(f"'parrying dagger' {feint} --dice 13") == ("miss", 0)
    assert "+1 defense, from Parry (Sword)." in text_of("check phased sword 'parrying dagger'")


def test_a_benefit_stacks_if_the_profile_says_so():
    own = library(features={"Parry": {"level": 1, "defense": 1, "stacks": True}})
    target = {"target_primary": "sword", "target_secondary": "short sword"}
    assert pommel.odds("phased", "mace", catalog=own, **target).hit_chance == pytest.approx(0.2)
