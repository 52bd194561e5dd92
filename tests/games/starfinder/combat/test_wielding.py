"""What a wielder's hands, size, strength and training allow, and what it costs to change hands."""

import pytest

import pommel
from tests.games.starfinder.outfitting import outfitted

RIFLE = "hunting rifle"
LASER = "azimuth laser rifle"
GLOVE = "power battleglove"


@pytest.mark.rule("proficiency", "save-dc")
@pytest.mark.rule("types-and-categories", through="proficiency")
def test_proficiency_lowers_the_attack_and_the_dc(attack):
    def zero_pistol(**options):
        seen = attack("frostbite-class zero pistol", 20, 1, 1, 10, dex=3, fortitude=1, **options)
        return seen.bonus, seen.checks[1].against

    assert zero_pistol() == zero_pistol(proficiencies=["small arms"]) == (3, 15)
    assert zero_pistol(proficiencies=["Frostbite-Class Zero Pistol"]) == (3, 15)
    assert zero_pistol(proficient=False) == zero_pistol(proficiencies=["longarms", "flame pistol"]) == (-1, 11)
    assert zero_pistol(full_attack=True, distance=61) == (-3, 9)


@pytest.mark.rule("heavy-weapon")
@pytest.mark.parametrize(
    ("weapon", "strength", "bonus"),
    [
        ("heavy reaction cannon", 0, -2),
        ("heavy reaction cannon", 1, 0),
        ("medium machine gun", 1, -2),
        ("medium machine gun", 2, 0),
    ],
)
def test_heavy_weapons_need_strength(attack, weapon, strength, bonus):
    assert attack(weapon, 1, str=strength).bonus == bonus


@pytest.mark.rule("weapon-size")
def test_weapon_sizes(attack, refused):
    bonuses = [attack("longsword", 1, weapon_size=size).bonus for size in ("tiny", "small", "medium", "large")]
    assert bonuses == [-4, 0, 0, -4]
    assert attack("longsword", 1, size="small", weapon_size="large").bonus == -4
    assert attack("longsword", 1, size="huge").bonus == 0
    assert {refused(attack, "longsword", weapon_size=size) for size in ("diminutive", "huge")} == {"weapon-size"}
    prices = [
        pommel.weapons("starfinder", "longsword", weapon_size=size).card.lines[-1].text
        for size in ("tiny", "small", "huge")
    ]
    assert prices == ["750 credits", "375 credits", "375 credits"]


@pytest.mark.rule("hands")
def test_a_weapon_needs_its_hands(attack, refused):
    assert refused(attack, RIFLE, grip=1) == refused(attack, RIFLE, hands=1) == "hands"
    assert refused(attack, "longsword", grip=3) == "hands"
    assert attack("azimuth laser pistol", 1, hands=1).outcome == "miss"
    assert not pommel.check("starfinder", RIFLE, "longsword").allowed
    assert pommel.check("starfinder", RIFLE, LASER, hands=4).allowed
    assert not pommel.check("starfinder", RIFLE, LASER, "longsword", hands=4).allowed


@pytest.mark.rule("hands", "changing-grip")
def test_a_battleglove_and_a_longarm_take_turns(attack, resolve, refused):
    state = outfitted(RIFLE, GLOVE)
    assert refused(attack, GLOVE, state=state) == "hands"
    gloved = resolve("wield", GLOVE, state=state)
    assert (gloved.actor["turn"], gloved.actor["held"]) == (
        {"swift": True},
        ("Hunting Rifle", "Battleglove, Power"),
    )
    assert attack(GLOVE, 1, state=gloved.state).outcome == "miss"
    assert refused(attack, RIFLE, state=gloved.state) == "hands"
    assert "new-round" in [note.id for note in resolve("wield", RIFLE, state=gloved.state).notes]
    assert attack(GLOVE, 1, hands=4, state=outfitted(RIFLE, GLOVE, hands=4)).outcome == "miss"


@pytest.mark.rule("changing-grip")
def test_drawing_a_weapon_leaves_no_full_attack(attack):
    seen = attack("longsword", 1, turn=True, state=outfitted(RIFLE, "longsword"))
    assert (seen.bonus, seen.actor["held"]) == (0, ("Hunting Rifle", "Longsword"))
