"""What every game owes the rest of the program."""

import json
import re
from pathlib import Path

import pytest

import pommel
from pommel import games
from pommel.app.stage import procedures
from pommel.catalog.library import shipped_library
from pommel.kernel.options import Side, fields
from pommel.kernel.steps import total
from tests.support.shell import pommel_says, text_of

pytestmark = pytest.mark.parametrize("name", games.names())

COMMAND_FLAGS = """also ask attack attacker as by catalog count csv dice form game help json macro markdown max_hands
    max_item_level max_price odds overrule peers plot procedure profile replace rounds ruling rulings seed state table
    template top trait turn type versus vs weapon weapons"""


def sources_of(name):
    return "\n".join(path.read_text() for path in (Path(__file__).parent / name).glob("test_*.py"))


def test_every_rule_has_a_test(name):
    marks = re.findall(r"mark\.rule\(([^)]*)\)", sources_of(name))
    assert {id for mark in marks for id in re.findall(r'"([^"]+)"', mark)} == set(games.load(name).rules)


def test_every_ruling_has_an_alternative_and_a_test(name):
    tests = sources_of(name)
    for ruling in games.load(name).rulings:
        assert len(ruling.choices) > 1
        assert re.search(rf'"{ruling.id}"|{ruling.id}=', tests), ruling.id


def test_every_shipped_row_reads_and_every_trait_is_implemented(name):
    game = games.load(name)
    library = shipped_library(game)
    for table in game.tables:
        assert list(library.values(table))
    for weapon in pommel.weapons(name).weapons:
        assert [trait for trait in weapon.traits if trait.rule not in game.rules] == [], weapon.name
        assert pommel.weapons(name, weapon.name).card.lines


def test_options_are_complete_and_leave_the_commands_their_flags(name):
    game = games.load(name)
    declared = fields(game.situation)
    assert {"attack_bonus", "damage_bonus", "distance"} <= declared.keys()
    assert declared["defense"].option.side is Side.TARGET
    assert {"amount", "harm_type"} <= fields(procedures(game)["damage"].options).keys()
    for procedure in procedures(game).values():
        for field in fields(procedure.options).values():
            assert field.name not in COMMAND_FLAGS.split()
            assert field.kind not in ("whole", "number") or field.option.low < field.option.high


def test_every_weapon_attacks_with_steps_that_add_up_and_a_state_that_reopens(name):
    rules = games.load(name).rules
    for weapon in pommel.weapons(name).weapons:
        for seed in range(4):
            try:
                result = pommel.attack(name, weapon.name, seed=seed, turn=seed % 2, hp=500)
            except (pommel.MissingFigures, pommel.Illegal, pommel.Unanswered):
                assert weapon.damage in ("", "—"), weapon.name
                break
            assert {each.rule for each in result.steps + result.effects} <= rules.keys()
            assert all(total(tally.steps) == tally.total for event in result.events for tally in event.tallies)
            again = pommel.attack(name, weapon.name, dice=result.dice, turn=seed % 2, hp=500)
            assert again == result
            assert pommel.resolve(name, "end-turn", state=json.loads(json.dumps(result.state)), seed=seed).state


def test_the_examples_in_the_help_run(name):
    game = games.load(name)
    assert "Example" in text_of(f"attack {name} --help")
    assert text_of(f"odds {name} {game.example} --turn --hp 30")
    for procedure in procedures(game).values():
        assert procedure.example in text_of(f"resolve {name} {procedure.name} --help")
        ran = pommel_says(f"resolve {name} {procedure.name} {procedure.example} --seed 1")
        assert ran.status == 0 or "--state" in procedure.example, ran.err


def test_a_sweep_of_defenses_gives_what_each_gives_alone(name):
    game = games.load(name)
    defenses = game.sweep[:: len(game.sweep) // 2]
    ranked = pommel.compare(name, by="mean", defense=defenses)
    assert len(ranked.rows) > 10
    for row in ranked.rows[::7]:
        alone = pommel.odds(name, row["weapon"], turn=True, defense=row["defense"])
        assert row["value"] == pytest.approx(alone.mean, abs=1e-12)
