"""Taking the damage that has been dealt off hit points."""

from collections.abc import Mapping

from msgspec.structs import replace

from pommel.kernel.encounter import AnyCombatant, DamageTaken
from pommel.kernel.game import AnyGame, AnyScene
from pommel.kernel.rolling import Harm, Rolling
from pommel.kernel.steps import TARGET

Cast = Mapping[int, AnyCombatant]
"""Who stands at each position of a scene. Dying needs a sheet, so it applies only to these."""


def settled(game: AnyGame, scene: AnyScene, play: Rolling, cast: Cast | None = None) -> AnyScene:
    """The scene once all that has been dealt so far has come off, one attack at a time."""
    while play.unapplied:
        by_cause: dict[tuple[int, int], list[Harm]] = {}
        for event, harm in play.unapplied:
            by_cause.setdefault((event, harm.to), []).append(harm)
        play.unapplied.clear()
        for (_, to), harms in by_cause.items():
            before = after = scene.who(to)
            if before.hp is None:
                continue
            for harm in harms:
                after = after.harmed(harm.amount, harm.nonlethal)
            if cast and to in cast and (taken := _taken(harms)).amount:
                play.focus = to
                after = game.encounter.wounded(play, replace(cast[to], creature=after), before, taken)
                play.focus = TARGET
            scene = scene.with_target(after, to)
    return scene


def _taken(harms: list[Harm]) -> DamageTaken:
    types = tuple([harm.type for harm in harms if harm.amount])
    return DamageTaken(sum([harm.amount for harm in harms]), sum([harm.nonlethal for harm in harms]), types)
