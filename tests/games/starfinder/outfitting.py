"""A character as a table would seat it."""

from pommel.app.request import SetupBuilder, house_for
from pommel.app.saved_state import save_state
from pommel.app.sources import request_for
from pommel.games.starfinder import GAME
from pommel.games.starfinder.state import Fighter
from pommel.kernel import House, Referee, codec
from pommel.kernel.state import Scene
from tests.support.states import with_conditions


def outfitted(*weapons, stocks=None, **options):
    request = request_for("starfinder", "", options)
    builder = SetupBuilder(request, Referee(house_for(request)))
    actor = GAME.outfit(
        Referee(House(GAME.rulings_by_id).lenient()),
        Fighter(),
        builder.setup(None),
        [builder.arm(each) for each in weapons],
        stocks or {},
    )
    return save_state(GAME, Scene(actor, Fighter()))


def actor_in(state):
    return codec.typed(state["actor"], Fighter, "The actor")


def bearing(actor=(), target=()):
    return with_conditions("starfinder", actor, target)
