"""A turn's Actions."""

from collections.abc import Sequence

from msgspec.structs import replace

from pommel.games.phased.combat.wielding import Wielding
from pommel.games.phased.conditions import SURPRISED
from pommel.games.phased.equipment.profile import Profile
from pommel.games.phased.state import Fighter, Location
from pommel.kernel import Referee
from pommel.messages import plural


def acting(referee: Referee, actor: Fighter, actions: int, profile: Profile, rule: str, doing: str) -> Fighter:
    _check_aware(referee, actor)
    left = profile.actions_per_turn - actor.actions
    if actions and actions > left:
        short = f"{doing} takes {plural(actions, 'Action')}, with {max(left, 0)} left of {profile.actions_per_turn}."
        referee.forbid(rule, f"{short} End the turn first.")
    return replace(actor, actions=actor.actions + actions)


def reacting(referee: Referee, actor: Fighter, profile: Profile) -> Fighter:
    _check_aware(referee, actor)
    if actor.reactions >= profile.reactions_per_round:
        referee.forbid("reactions", f"A round has {plural(profile.reactions_per_round, 'Reaction')}, and none is left.")
    return replace(actor, reactions=actor.reactions + 1)


def _check_aware(referee: Referee, actor: Fighter) -> None:
    if SURPRISED.on(actor):
        referee.forbid("surprise", "A surprised creature has no Actions and no Reaction.")


def wielding_cost(referee: Referee, actor: Fighter, wielded: Sequence[Wielding]) -> int:
    """An Action for each weapon that is not yet wielded."""
    places = [actor.place_of(each.arm.id) for each in wielded]
    actions = len(places) - places.count(Location.WIELDED)
    return referee.decide("drawing", included=actions, extra=actions + places.count(Location.STOWED))
