"""Seeded random encounters in every game, held to what no rule may ever break."""

import json
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

import pommel
from pommel import games
from pommel.kernel import Outcome, codec
from tests.support.ammunition import shots_of

CHARACTERS = Path(__file__).parents[2] / "docs" / "characters"
GAINS = ("buy", "recharge", "recover")
REFUSALS = pommel.Illegal, pommel.Unanswered, pommel.BadInput
# The orcs' cleaver: a natural 20 on initiative gives a fourth act, and a won tie in `oldschool` up to three blows.
MOST_ATTACKS = {"aether": 2, "celesia": 4, "oldschool": 3, "phased": 2, "starfinder": 2}
LIMITS_REACTIONS = ("aether", "celesia", "phased", "starfinder")
NAMES = "Ann", "Bob", "orc1", "orc2", "orc3"


def seated(path, game, seed):
    table = pommel.Table.create(path, game, seed=seed)
    for name in NAMES[:2]:
        table.add(name, file=CHARACTERS / f"{game}.toml", hp=120, side="party")
    defense = games.load(game).sweep[2]
    table.add("orc", count=3, hp="2d20+60", defense=defense, attack="cleaver +4 (1d8+2)", side="orcs")
    return table


class Gm:
    """Does one thing at random. Each method gives the name of any procedure, and the result if there is one."""

    def __init__(self, table, game, luck):
        self.table, self.game, self.luck = table, game, luck

    def act(self, view):
        actor, self.target = self.luck.sample(view.characters, 2)
        has_turn = [each for each in view.characters if each.name == view.turn != self.target.name]
        self.actor = has_turn[0] if has_turn and self.luck.random() < 0.7 else actor
        self.weapon = self.luck.choice(self.actor.weapons).id
        deeds = {self.attack: 8, self.group: 2, self.react: 4, self.procedure: 6, self.pass_on: 6, self.meddle: 4}
        [deed] = self.luck.choices(list(deeds), list(deeds.values()))
        return deed()

    def attack(self):
        turn = self.luck.random() < 0.4
        return "attack", self.table.attack(self.actor.name, self.target.name, weapon=self.weapon, turn=turn)

    def group(self):
        return "attack", self.table.attack(self.luck.choice(["orc*", "party", self.actor.name]), turn=True)

    def react(self):
        return "react", self.table.attack(self.actor.name, self.target.name, weapon=self.weapon, opportunity=True)

    def procedure(self):
        procedures = self.game.procedures
        found = self.luck.choice([*procedures, *[each for each in procedures if each.name == "reload"] * 5])
        weapon, targets = self.weapon * (found.weapon == "needed"), [self.target.name] * found.targeted
        return found.name, self.table.resolve(found.name, self.actor.name, *targets, weapon=weapon)

    def pass_on(self):
        self.table.end_turn()
        return "", None

    def meddle(self):
        table, name, luck = self.table, self.actor.name, self.luck
        match luck.randrange(7):
            case 0:
                table.heal(name, 9)
            case 1:
                return "damage", table.damage(luck.choice([name, "orc1-2"]), luck.randint(1, 40), "fire")
            case 2:
                table.order(name, after=self.target.name)
            case 3:
                table.set_turn(name)
            case _:
                table.set_condition(name, luck.choice(self.game.conditions.names), rounds=luck.randint(1, 2))
        return "", None


def shots(view, game):
    return sum(shots_of(codec.typed(each.state, game.creature, "state")) for each in view.characters)


def arms(view):
    return {(each.name, weapon.id) for each in view.characters for weapon in each.weapons}


def play(table, game, seed, steps):
    """Each step that is not refused: the view before it, what it was, its result, and the view after it."""
    gm, before = Gm(table, game, Random(seed)), table.show()
    for _ in range(steps):
        try:
            did, result = gm.act(before)
        except REFUSALS:
            assert table.show() == before
            continue
        yield before, did, result, (before := table.show())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", games.names())
def test_nothing_comes_from_nowhere_and_undo_restores_the_start(name, seed):
    game, table = games.load(name), seated("t.pommel", name, seed)
    if seed:
        table.initiative(surprised=["orc1"] * (seed - 1))
    steps = list(play(table, game, seed, 80))
    for before, did, result, after in steps:
        assert all(each.hp <= each.max_hp for each in after.characters)
        assert arms(after) == arms(before) or did == "buy"
        if did not in GAINS:
            assert shots(before, game) - (result.ammunition_spent if result else 0) == shots(after, game), did
    assert len(steps) > 25
    assert pommel.Table.restore("copy.pommel", table.export()).show() == table.show()
    for before, *_ in reversed(steps):
        table.undo()
        assert table.show() == before
    table.redo(len(steps))
    assert table.show() == steps[-1][-1]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", games.names())
def test_no_limit_by_turn_or_round_is_passed(name, seed):
    """A reaction comes back once in a round, so two rounds in a row hold three at most."""
    table, made = seated("t.pommel", name, seed), Counter()
    table.initiative()
    for _, did, result, after in play(table, games.load(name), seed, 120):
        if did in ("attack", "react") and after.fight:
            made.update((did, each.by, after.round) for each in result.events if each.outcome in tuple(Outcome))
    orcs = [count for (did, by, _), count in made.items() if did == "attack" and by.startswith("orc")]
    assert 0 < max(orcs) <= MOST_ATTACKS[name]
    for (did, by, round), count in made.items() if name in LIMITS_REACTIONS else ():
        assert did != "react" or (count <= 2 and count + made[did, by, round + 1] <= 3)


@pytest.mark.parametrize("name", games.names())
def test_a_question_has_one_answer_from_either_side(name):
    """What the target is shown to have is what its attacker meets, and what the odds allow is what the dice do."""
    game, table, asked = games.load(name), seated("t.pommel", name, 4), 0
    for *_, view in play(table, game, 4, 60):
        orc, target = (next(each for each in view.characters if each.name == name) for name in ("orc3", "Ann"))
        with suppress(*REFUSALS):
            odds = table.odds(orc.name, target.name, rounds=1)
            result = table.attack(orc.name, target.name, overrule=["initiative"])
            asked += table.show().round == view.round and table.show().turn == view.turn
            if (table.show().round, table.show().turn) == (view.round, view.turn):
                assert result.damage in dict(odds.distribution)
                met = {each.against for event in result.events for each in event.tallies if each.title == "attack"}
                assert name == "oldschool" or met <= set(target.armor_class.values())
            table.undo()
    assert asked > 5


@pytest.mark.parametrize("name", games.names())
def test_a_new_name_replaces_the_old_one_everywhere(name):
    game, table = games.load(name), seated("t.pommel", name, 5)
    table.initiative()
    for step, _ in enumerate(play(table, game, 5, 60)):
        old = NAMES[step % len(NAMES)]
        table.rename(old, "Zed")
        assert f'"{old}"' not in json.dumps(json.loads(table.export())["records"])
        table.undo()
