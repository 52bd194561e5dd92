"""Every game has one shape, so that whoever knows one folder finds the same things in the next."""

import ast
from functools import cache
from pathlib import Path

import pytest

from pommel import games
from scripts.where import places

pytestmark = pytest.mark.parametrize("name", games.names())

GAMES = Path(games.__file__).parent
TOP = {"__init__.py", "options.py", "state.py", "conditions.py", "rulings.py", "rules.toml", "data"}
REQUIRED = {
    "equipment": {"weapon", "reading", "card", "check", "outfit"},
    "combat": {"wielding", "prepare", "attack", "damage", "defenses", "criticals", "ammunition", "turn"}
    | {"macro", "unused_options"},
    "encounter": {"initiative"},
    "traits": {"hooks"},
    "procedures": {"equipment", "buying", "harm", "movement"},
}
CLASSES = {
    "options.py": {"Situation"},
    "state.py": {"Item", "Fighter"},
    "equipment/weapon.py": {"Weapon"},
    "combat/prepare.py": {"ReadiedWeapon"},
    "combat/turn.py": {"Matchup"},
    "traits/hooks.py": {"Trait"},
}
RETIRED = {"Blow", "Bout", "Definition", "Handling", "Harm", "Hold", "Stage", "Use"}
WORDING = {"begin", "effect", "report", "tell"}


@cache
def modules(name):
    folder = GAMES / name
    return {path.relative_to(folder).as_posix(): ast.parse(path.read_text()) for path in folder.rglob("*.py")}


def nodes(name, kind):
    return [(path, node) for path, tree in modules(name).items() for node in ast.walk(tree) if isinstance(node, kind)]


def test_the_folders_and_files_have_the_common_names(name):
    found = {each.name for each in (GAMES / name).iterdir()} - {"__pycache__"}
    assert found == TOP | REQUIRED.keys()
    wanted = {f"{folder}/{file}.py" for folder, files in REQUIRED.items() for file in (*files, "__init__")}
    assert wanted - modules(name).keys() == set()


def test_a_file_that_several_games_have_is_in_the_same_folder(name):
    def folders(game):
        paths = [Path(path) for path in modules(game) if not path.startswith("traits/")]
        return {path.name: path.parent.name for path in paths}

    own = folders(name)
    for other in games.names():
        assert {file for file, folder in folders(other).items() if own.get(file, folder) != folder} <= {"__init__.py"}


def test_the_classes_have_the_common_names(name):
    classes = [(path, node.name) for path, node in nodes(name, ast.ClassDef)]
    assert {(path, each) for path, names in CLASSES.items() for each in names} - set(classes) == set()
    assert [each for each in classes if each[1] in RETIRED] == []
    public = [each for _, each in classes if not each.startswith("_")]
    assert len(public) == len(set(public))


def test_the_tests_mirror_the_source(name):
    folder = Path(__file__).parent / name
    assert {each.name for each in folder.iterdir() if each.is_dir()} - {"__pycache__"} == REQUIRED.keys()
    assert {each.name for each in folder.glob("test_*.py")} <= {
        f"test_{each}.py" for each in ("conditions", "examples", "odds", "options", "rulings", "state")
    }


def test_the_code_of_every_rule_and_ruling_can_be_found(name):
    game = games.load(name)
    assert [id for id in (*game.rules, *game.rulings_by_id) if not places(name, id)] == []


def test_conditions_are_named_only_where_they_are_declared(name):
    """The odds learn what a rule reads from the declared types. Anything that went round them would be unseen."""
    by_name = {"conditions", "condition", "without_condition"}
    reached = [
        f"{path}:{node.lineno}"
        for path, node in nodes(name, ast.Attribute)
        if node.attr == "conditions" and ast.unparse(node.value) not in ("self", "GAME") and path != "conditions.py"
    ]
    named = [
        f"{path}:{node.lineno}"
        for path, node in nodes(name, ast.Call)
        if ast.unparse(node.func).rpartition(".")[2] in {*by_name, "Condition"}
        and any(isinstance(each, ast.Constant) for each in node.args)
    ]
    assert reached + named == []


def test_no_trait_is_tested_by_name_outside_its_definition(name):
    ids = {rule.id for rule in games.load(name).trait_rules}
    tests = [
        f"{path}:{node.lineno}"
        for path, node in nodes(name, (ast.Compare, ast.Subscript))
        for code in [ast.unparse(node)]
        if not path.startswith("traits/") and any(word in code for word in ("trait", "TRAITS"))
        if any(f"'{id}'" in code for id in ids) and not any(word in code for word in ("ammo", "bearing()"))
    ]
    assert tests == []


def test_narrating_guards_only_wording(name):
    """What it guards returns nothing, rolls nothing and changes no state."""
    guards = [(path, node) for path, node in nodes(name, ast.If) if ast.unparse(node.test).count(".narrating")]
    assert len(guards) == sum(node.attr == "narrating" for _, node in nodes(name, ast.Attribute))
    for path, guard in guards:
        inside = [each for statement in guard.body for each in ast.walk(statement)]
        called = {ast.unparse(each.func).rpartition(".")[2] for each in inside if isinstance(each, ast.Call)}
        stored = {each.id for each in inside if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
        where = f"{path}:{guard.lineno}"
        assert not guard.orelse and "not " not in ast.unparse(guard.test).partition(".narrating")[0][-14:], where
        assert not any(isinstance(each, ast.Return | ast.Continue | ast.Break) for each in inside), where
        assert called & WORDING and not called & {"check", "roll", "deal", "spend", "verdict", "forbid", "ask"}, where
        assert not stored & {"scene", "actor", "target", "victim", "item"}, where
