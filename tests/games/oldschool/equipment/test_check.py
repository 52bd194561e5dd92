"""Who can wield what."""

import pytest

from tests.games.oldschool.playing import card, check, findings, needs, odds, refused

PRIMARY, EITHER, TWO = "the primary hand", "either hand", "two hands"


def of_class(name, **options):
    return {"class": name} | options


@pytest.mark.rule("weapon-size")
@pytest.mark.parametrize(
    ("wielder", "expected"),
    [
        ("small", [PRIMARY, TWO, "too big", "too big", "too big"]),
        ("medium", [EITHER, PRIMARY, TWO, "too big", "too big"]),
        ("large", [EITHER, EITHER, PRIMARY, TWO, "too big"]),
        ("huge", [EITHER, EITHER, EITHER, PRIMARY, TWO]),
    ],
)
def test_sizes_and_hands(wielder, expected):
    for size, hands in zip(("small", "medium", "large", "huge", "colossal"), expected, strict=True):
        found = findings("club", size=wielder, weapon_size=size)["weapon-size"]
        assert (hands in found.text, found.allowed) == (True, hands != "too big")


@pytest.mark.rule("off-hand")
def test_the_secondary_hand():
    assert check("short sword", "dagger", size="small").allowed
    assert not findings("dagger", "short sword", size="small")["off-hand"].allowed
    assert check("club", "short sword").allowed
    assert not check("club", "long sword").allowed
    assert not check("halberd", "dagger").allowed


@pytest.mark.rule("length")
def test_lengths():
    lengths = [card(name)["Length"].split()[0] for name in ("guisarme", "awl pike", "long spear", "halberd")]
    assert lengths == ["8", "18", "13", "5"]
    assert card("guisarme", length=6)["Length"].startswith("6 ft.")
    assert needs("awl pike", distance=18) == needs("long sword", distance=10) == 10
    assert refused(odds, "awl pike", distance=19) == refused(odds, "long sword", distance=11) == "length"


@pytest.mark.rule("space")
def test_space_beside_an_ally():
    assert [check(name, corridor=10, ally=True).allowed for name in ("battle axe", "morning star")] == [
        True,
        False,
    ]
    assert "no ally" in findings("morning star", corridor=10)["space"].text
    assert needs("morning star", corridor=5) == 10
    assert refused(odds, "two-handed sword", corridor=5) == "space"


@pytest.mark.rule("gear-bulk")
def test_a_long_weapon_may_be_bulky():
    assert ["gear-bulk" in findings("spear", height=feet) for feet in (6, 5.5)] == [False, True]


@pytest.mark.rule("body-limits")
def test_short_and_light_bodies(tmp_path):
    for weapon in "long bow", "long spear":
        assert [check(weapon, height=feet).allowed for feet in (4.9, 5)] == [False, True]
    assert check("composite long bow", height=4).allowed
    assert check("long spear", length=12, height=4).allowed
    for weapon in "heavy crossbow", "two-handed sword":
        assert [check(weapon, weight=pounds).allowed for pounds in (99, 100)] == [False, True]
    poles = tmp_path / "poles.csv"
    poles.write_text("name,damage,weight,traits\nPole,1d8,20,polearm\nBeam,1d8,21,polearm\n")
    assert [check(name, weight=99, catalog=poles).allowed for name in ("pole", "beam")] == [True, False]


@pytest.mark.rule("non-proficient", "multi-class", "classless")
@pytest.mark.parametrize(
    ("classes", "penalty", "rule"),
    [("magic-user", -5, "non-proficient"), ("druid/thief", -3, "multi-class"), ("none", -2, "classless")],
)
def test_the_penalty_without_proficiency(classes, penalty, rule):
    assert needs("club", **of_class(classes, aac0=20, proficiencies="dagger")) == 10 - penalty
    assert findings("club", **of_class(classes, proficient=False))[rule].penalty == penalty


@pytest.mark.rule("proficiency-slots", "multi-class")
@pytest.mark.parametrize(
    ("classes", "level", "slots"),
    [("fighter", 2, 4), ("fighter", 3, 5), ("thief", 6, 3), ("cleric/thief", "4/5", 5)],
)
def test_slots(classes, level, slots):
    names = ["club", "dagger", "sling", "staff", "dart", "spear"]
    allowed = [
        check(**of_class(classes, level=level, proficiencies=names[:count])).allowed for count in (slots, slots + 1)
    ]
    assert allowed == [True, False]


def test_a_misspelt_proficiency_is_pointed_out():
    assert not check(proficiencies="long swrod").allowed


@pytest.mark.rule("similar-weapons")
@pytest.mark.parametrize(
    ("trained", "covered", "other"),
    [
        ("short bow", "composite short bow", "long bow"),
        ("long bow", "composite long bow", "short bow"),
        ("club", "heavy club", "staff"),
        ("flail", "heavy flail", "morning star"),
        ("hammer", "maul", "lucern hammer"),
        ("lance", "heavy lance", "spear"),
        ("light mace", "heavy mace", "club"),
        ("pick", "pick axe", "battle axe"),
        ("spear", "awl pike", "javelin"),
    ],
)
def test_similar_weapons(trained, covered, other):
    assert [needs(name, proficiencies=trained, str=12, dex=12) for name in (covered, other)] == [10, 12]
    assert "similar-weapons" in findings(covered, proficiencies=trained, str=12, dex=12)


@pytest.mark.ruling("crossbow-proficiency")
def test_crossbows_share_a_proficiency_unless_ruled_otherwise():
    rulings = [{"crossbow-proficiency": choice} for choice in ("shared", "separate")]
    assert [needs("heavy crossbow", proficiencies="light crossbow", rulings=each) for each in rulings] == [
        10,
        12,
    ]


@pytest.mark.rule("thrown-proficiency")
def test_one_proficiency_strikes_and_throws():
    assert [needs("dagger", thrown=each, proficiencies="dagger") for each in (False, True)] == [10, 10]
    assert needs("dagger", thrown=True, proficiencies="dart") == 12
    assert ["thrown-proficiency" in findings(name) for name in ("dagger", "dart")] == [True, False]


@pytest.mark.rule("extra-proficiencies")
def test_proficiencies_for_warriors_only():
    def allowed(name, proficiencies):
        return check(**of_class(name, proficiencies=proficiencies)).allowed

    assert [allowed(name, "pummeling, shield") for name in ("paladin", "cleric")] == [True, False]
    assert [allowed(name, "light catapult") for name in ("fighter", "ranger")] == [True, False]
    assert not allowed("fighter", "catapult, ballista")
    assert [needs("spiked buckler", **of_class(name)) for name in ("ranger", "cleric")] == [10, 13]


@pytest.mark.rule("polearm")
def test_a_monk_learns_polearms_one_by_one():
    assert "polearm" in findings("glaive", **of_class("monk")).keys() - findings("staff", **of_class("monk")).keys()
    assert not check(**of_class("monk", proficiencies="glaive, voulge")).allowed


@pytest.mark.rule("similar-weapons")
@pytest.mark.parametrize(
    ("weapon", "proficiency"),
    [
        ("staff", "quarterstaff"),
        ("quarterstaff", "Quarter Staff"),
        ("maul", "war hammer"),
        ("light warhammer", "heavy war hammer"),
        ("composite shortbow", "shortbow"),
        ("short sword", "shortsword"),
        ("battleaxe", "battleaxe"),
        ("heavy pick", "pickaxe"),
        ("awl pike", "pike"),
    ],
)
def test_a_proficiency_is_known_as_players_write_it(weapon, proficiency):
    assert findings(weapon, proficiencies=proficiency)["proficiency-slots"].allowed
    assert needs(weapon, proficiencies=proficiency) == 10


def test_a_misspelt_proficiency_gets_a_suggestion():
    assert "Did you mean long sword" in findings(proficiencies="long swrod")["proficiency-slots"].text
