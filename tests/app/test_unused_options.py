"""What is given either counts, is refused, or is named beside the verdict as having no bearing."""

from pathlib import Path

import pytest

import pommel
from tests.support.shell import json_of, pommel_says, refusal_of, text_of


def unapplied(result):
    return {note.id: note.text for note in result.notes if note.kind == "not-applied"}


def test_an_idle_option_is_named_with_its_reason():
    assert unapplied(pommel.attack("phased", "sword +5 (1d8)", combat_bonus=3, defense=12, seed=1)) == {
        "combat_bonus": "combat_bonus=3: the stat line's attack bonus counts it already"
    }


def test_an_option_bears_if_it_moves_the_one_attack_or_the_rounds_to_kill():
    def odds(**more):
        return pommel.odds("starfinder", "survival flare gun", defense=10, hp=9, full_attack=True, **more)

    assert odds().hit_chance == pytest.approx(0.35) and not unapplied(odds())
    assert list(unapplied(odds(turn=True))) == ["full_attack"]
    assert not unapplied(pommel.odds("oldschool", "long sword", multi_attack=1, hp=9))


def test_only_defaults_that_move_the_answer_are_assumed():
    def assumed(weapon):
        return next(note.text for note in pommel.odds("phased", weapon).notes if note.id == "defaults")

    assert assumed("sword") == "combat_bonus=0 defense=15"
    assert assumed("sword +5 (1d8)") == "defense=15"
    assert assumed("sword --defense 12") == "combat_bonus=0"


def test_a_characters_figures_need_not_all_count_but_its_weapons_options_must():
    hero = {"ep_limit": 9, "weapons": [{"name": "mace", "grip": "two"}]}
    assert unapplied(pommel.odds("phased", attacker=hero)) == {
        "grip": "grip='two' for Mace: nothing about this weapon depends on its grip"
    }


def test_a_build_that_outranks_a_flag_says_so():
    odds = pommel.odds("phased", "sword --defense 20", defense=2)
    assert odds.hit_chance == pytest.approx(0.05)
    assert unapplied(odds) == {"defense": "defense=2: Sword has its own defense=20"}


def test_a_saved_target_that_outranks_hp_says_so():
    first = pommel.attack("phased", "sword", hp=20, dice=[15, 5])
    second = pommel.attack("phased", "sword", hp=20, dice=[15, 3], state=first.state)
    assert (first.hp_left, unapplied(first)) == (15, {})
    assert (second.hp_left, list(unapplied(second))) == (12, ["hp"])


def test_hit_points_show_in_a_rolled_attack():
    assert "Orc can take 15 more damage." in text_of("attack phased sword --hp 20 --target-name orc --dice 15,5")
    assert "Target is down." in text_of("attack phased sword --hp 5 --dice 15,5")


def test_a_comparison_names_only_what_is_idle_for_every_weapon():
    assert unapplied(pommel.compare("phased", "sword", "sword +5 (1d8)", combat_bonus=3)) == {}
    assert list(unapplied(pommel.compare("phased", "mace +4 (1d8)", "sword +5 (1d8)", combat_bonus=3))) == [
        "combat_bonus"
    ]


def test_a_sweep_of_an_idle_option_is_refused():
    assert "--ep-limit cannot be swept" in refusal_of("compare phased sword dagger --ep-limit 1..5")


@pytest.mark.parametrize(
    ("line", "idle"),
    [
        ("odds phased sword --rounds 3", ["rounds"]),
        ("odds phased sword --rounds 3 --hp 9", []),
        ("compare phased sword --by mean --rounds 3 --hp 9", ["rounds", "hp"]),
        ("compare phased sword --by kill-chance --rounds 3 --hp 9", ["rounds"]),
        ("compare phased sword --by rounds --rounds 3 --hp 9", []),
        ("balance phased --hp 9 --ep-limit 3 --combat-bonus 2", ["ep_limit", "hp"]),
        ("resolve phased buy sling --shots 3 --combat-bonus 2", ["combat_bonus"]),
        ("resolve phased damage --amount 2d6 --defense 3 --odds", ["defense"]),
        ("resolve phased buy sling --also name=orc", ["also"]),
        ("resolve phased buy sling --vs orc.toml", ["versus"]),
        ("weapons celesia katana --quality expert --flanked", ["flanked"]),
        ("check phased sword --combat-bonus 2 --defense 3", ["defense"]),
    ],
)
def test_each_command_names_what_it_had_no_use_for(line, idle):
    Path("orc.toml").write_text("defense = 12")
    assert [
        name for note in json_of(line)["notes"] if note["kind"] == "not-applied" for name in note["options"]
    ] == idle


def test_a_macro_lists_the_options_that_it_does_not_carry():
    lost = pommel.macro("phased", "sword", "roll20", combat_bonus=2, defense=3).lost
    assert [each for each in lost if "=" in each] == ["defense=3"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds phased sword --json --csv", "--json and --csv"),
        ("attack phased sword --markdown --json", "--json and --markdown"),
        ("roll 1d6 --odds --seed 1", "--odds and --seed"),
        ("roll 1d6 --odds --dice 1", "--odds and --dice"),
        ("resolve phased buy sling --odds --ask", "--odds and --ask"),
        ("attack phased sword --ask --seed 1", "--ask and --seed"),
        ("weapons celesia --size large", "--size is for one weapon's card"),
        ("weapons celesia 'katana --quality expert' --max-price 5", "Filters narrow a list"),
        ("weapons celesia sword --trait sweeep", "Did you mean sweep"),
        ("attack celesia 'katana --grip one --grip two'", "--grip is given twice"),
        ("attack celesia 'katana --no-bab 3'", "use --bab"),
        ("attack celesia acid --also 'name=orc bab=3'", "bab is about the wielder"),
        ("rules phased --ruling drawing=extra --ruling drawing=included", "given twice"),
    ],
)
def test_what_cannot_be_meant_is_refused(line, cause):
    assert cause in refusal_of(line)


@pytest.mark.parametrize("function", [pommel.rules, pommel.export, pommel.stand_ins])
def test_a_function_of_the_figures_alone_refuses_a_fight(function):
    with pytest.raises(pommel.BadInput, match=r"same in any fight|bab= means nothing"):
        function("celesia", bab=3)


def test_a_repeated_flag_is_pointed_out():
    ran = pommel_says("odds phased sword --defense 20 --defense 11")
    assert "hit 50%" in ran.out
    assert ran.err == "pommel: --defense is given more than once, and the last one counts.\n"


def test_a_list_repeated_in_a_build_adds_up():
    assert pommel.attack("phased", "sword --damage-dice 1d4 --damage-dice 1d6", dice=[15, 1, 2, 3]).damage == 6


def test_a_filter_with_a_weapons_name_searches():
    assert [each.name for each in pommel.weapons("celesia", "dagger", max_price="0.5").weapons] == ["Dagger"]
    assert pommel.weapons("celesia", "katana", max_price=5).weapons == ()


def test_a_typed_defense_displaces_a_characters_own():
    ogre = {"eac": 30, "kac": 30}
    assert pommel.odds("starfinder", "longsword", versus=ogre, bab=0, defense=11).hit_chance == pytest.approx(0.5)
    assert pommel.odds("starfinder", "longsword --defense 11", versus=ogre, bab=0).hit_chance == pytest.approx(0.5)


@pytest.mark.parametrize("command", ["attack phased sword --seed 1", "odds phased sword", "compare phased sword"])
@pytest.mark.parametrize("form", ["", "--markdown"])
def test_what_was_assumed_and_left_out_stands_under_the_verdict(command, form):
    _, assumed, left_out, *_ = text_of(f"{command} --defense 12 --ep-limit 3 {form}").splitlines()
    assert "Assumed:" in assumed and "--combat-bonus 0" in assumed
    assert "Not applied:" in left_out and "--ep-limit 3" in left_out


def test_csv_leaves_its_notes_on_standard_error():
    ran = pommel_says("odds phased sword --ep-limit 3 --csv")
    assert ran.out.startswith("damage,chance\n")
    assert "Not applied: --ep-limit 3" in ran.err


def test_odds_refuse_a_state_that_is_not_there():
    assert "no file 'fihgt.json'" in refusal_of("odds phased sword --state fihgt.json")


def test_options_with_one_reason_share_a_note():
    bought = pommel.resolve("phased", "buy", "sling", combat_bonus=2, defense=3)
    assert unapplied(bought) == {"combat_bonus": "combat_bonus=2, defense=3: no bearing on this result"}
    assert bought.notes[-1].options == ("combat_bonus", "defense")


def test_an_option_that_starts_a_saved_weapon_afresh_says_so():
    def restarted(result):
        return [note.options for note in result.notes if note.id == "state"]

    first = pommel.attack("phased", "sling", spares=2, dice=[2])
    again, carried_on = (
        pommel.attack("phased", "sling", spares=each, dice=[2], state=first.state) for each in (2, None)
    )
    assert [restarted(each) for each in (first, again, carried_on)] == [[], [("spares",)], []]


def test_odds_name_a_defense_that_is_passed_by():
    assert "firearm" in " ".join(unapplied(pommel.odds("celesia", "revolver", armor=4)).values())
    assert unapplied(pommel.odds("celesia", "katana", armor=4)) == {}


def test_a_comparison_of_damage_says_that_it_leaves_out_what_lingers():
    assert "lingering" in {note.id for note in pommel.compare("celesia", "dagger").notes}
    assert "lingering" not in {note.id for note in pommel.compare("celesia", "katana").notes}


def test_a_type_given_as_a_trait_is_pointed_out():
    assert "give --type exotic" in refusal_of("weapons aether --trait exotic")
