"""What the tests of several files ask, and the parts of the answers that they look at."""

import tomllib
from pathlib import Path

from pommel.app.request import SetupBuilder, house_for
from pommel.app.saved_state import open_state, save_state
from pommel.app.sources import request_for
from pommel.catalog.library import Layer, Library
from pommel.catalog.rows import Row, keyed
from pommel.games.phased import GAME
from pommel.kernel import House, Referee, Scene
from tests.support.shell import json_of

DAGGER = "dagger --primary sword --training blades=2,knives=1 --defense 15"

ROGUE = Path(__file__).parents[3] / "docs" / "characters" / "phased.toml"

SAMPLE = tomllib.loads(GAME.shipped("data", "profile.toml"))
del SAMPLE["weapons"]


def ending(arguments):
    result = json_of(f"attack phased {arguments}")
    return result["outcome"], result["damage"]


def said(line):
    return [effect["text"] for effect in json_of(f"resolve phased {line}")["effects"]]


def library(*weapons, **changes):
    rows = keyed(GAME.weapons, [Row(cells, "mine.toml") for cells in weapons])
    return Library(GAME, (Layer({"weapons": rows}, SAMPLE | changes),))


def outfitted(character, fighter=None):
    request = request_for("phased", "", {"attacker": character})
    builder, carried = SetupBuilder(request, Referee(house_for(request))), request.attacker
    arms = [builder.arm(each.id) for each in carried.weapons]
    return GAME.outfit(
        Referee(House(GAME.rulings_by_id).lenient()),
        fighter or GAME.creature(),
        builder.setup(None),
        arms,
        carried.ammunition,
    )


def state_of(actor, target=None):
    return save_state(GAME, Scene(actor, target or GAME.creature()))


def actor_after(result):
    return open_state(GAME, result.state).actor


def hands_of(fighter):
    return {item.id: item.status()[0] for item in fighter.items if item.status()}
