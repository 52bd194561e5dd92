"""Seeded random play in every game."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

import pommel
from pommel import games
from pommel.kernel import codec
from tests.support.ammunition import shots_of

CHARACTERS = Path(__file__).parents[3] / "docs" / "characters"
GAINS = ("buy", "recharge", "recover")


def seated(path, game, seed):
    table = pommel.Table.create(path, game, seed=seed)
    for name in "a", "b":
        table.add(name, file=CHARACTERS / f"{game}.toml", hp=200)
    table.add("orc", hp=150, defense=games.load(game).sweep[2], attack="cleaver +4 (1d8+2)")
    return table


def random_action(table, game, luck):
    """Does something, and gives the procedure's name and the result if it has one."""
    actor, target = luck.sample(table.show().characters, 2)
    weapon, kind = luck.choice(actor.weapons).id, luck.random()
    if kind < 0.4:
        return "attack", table.attack(actor.name, target.name, weapon=weapon, turn=kind < 0.15)
    if kind < 0.65:
        table.end_turn()
    elif kind < 0.7:
        table.heal(actor.name, 5)
    elif kind < 0.78:
        return "damage", table.damage(actor.name, luck.randint(1, 12), "fire")
    else:
        procedure = luck.choice([*game.procedures, *[each for each in game.procedures if each.name == "reload"] * 5])
        named = weapon if procedure.weapon == "needed" else ""
        return procedure.name, table.resolve(
            procedure.name, actor.name, *[target.name] * procedure.targeted, weapon=named
        )
    return "", None


def ammunition(view, game):
    return sum(shots_of(codec.typed(each.state, game.creature, "state")) for each in view.characters)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", games.names())
def test_reopening_conservation_and_undo(name, seed):
    game, luck, table = games.load(name), Random(seed), seated("t.pommel", name, seed)
    history = [table.show()]
    for _ in range(70):
        with suppress(pommel.Illegal, pommel.Unanswered, pommel.BadInput):
            did, result = random_action(table, game, luck)
            history.append(table.show())
            if did not in GAINS:
                spent = result.ammunition_spent if result else 0
                assert ammunition(history[-2], game) - spent == ammunition(history[-1], game), did
        assert pommel.Table("t.pommel").show() == history[-1]
    assert len(history) > 30
    assert pommel.Table.restore("copy.pommel", table.export()).show() == history[-1]
    for earlier in reversed(history[:-1]):
        table.undo()
        assert table.show() == earlier
