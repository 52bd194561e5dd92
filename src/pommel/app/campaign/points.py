"""A character's present and full points of each kind: hit points, and any that its game puts before them."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from pommel.app.campaign.session import TableSession
from pommel.errors import BadInput
from pommel.kernel.character import Character
from pommel.kernel.game import AnyCreature, AnyGame
from pommel.kernel.steps import Amount, shown
from pommel.messages import Mention, Message
from pommel.parsing import cells
from pommel.parsing.documents import key_of
from pommel.storage.records import Member

FULL = "max_"


class Points(Struct, frozen=True):
    """What a user has given, by pool. `reserves` are the present points of those that damage does not come off."""

    present: dict[str, Amount]
    full: dict[str, Amount]
    reserves: dict[str, int] = {}

    def said(self) -> list[str]:
        present = [f"{pool} {shown(value)}" for pool, value in {**self.present, **self.reserves}.items()]
        return present + [f"full {pool} {shown(value)}" for pool, value in self.full.items()]


def full_options(game: AnyGame) -> dict[str, str]:
    """The options for full points, each with its pool."""
    return {FULL + pool: pool for pool in (*_lasting_pools(game), *game.reserves)}


def _lasting_pools(game: AnyGame) -> list[str]:
    return [pool for pool in game.pools if pool not in game.temporary_pools]


def take_points(session: TableSession, options: Mapping[str, object]) -> tuple[Points, dict[str, object]]:
    """The points among the options, and the rest."""
    points, rest, fulls = Points({}, {}), dict[str, object](), full_options(session.game)
    for name, value in options.items():
        if value is None:
            continue
        if (key := key_of(name)) in fulls:
            points.full[fulls[key]] = session.fields[fulls[key]].read(value, key.replace("_", " "))
        elif key in session.game.pools:
            points.present[key] = _present(session, key, value)
        elif key in session.game.reserves:
            points.reserves[key] = session.fields[key].read(value)
        else:
            rest[name] = value
    for pool, most in points.full.items():
        if points.present.get(pool, points.reserves.get(pool, 0)) > most:
            raise BadInput(Message("{} is above {}.", Mention(pool), Mention(FULL + pool)), field=pool)
    return points, rest


def _present(session: TableSession, pool: str, value: object) -> Amount:
    """Hit points may have fallen below 0."""
    text = str(value).strip()
    below = pool == "hp" and text.startswith("-") and cells.number(text) < 0
    amount: Amount = session.fields[pool].read(text[1:] if below else value)
    if amount * session.game.points % 1:
        raise BadInput(Message("{}: this game has no such part of a point.", Mention(pool)), field=pool)
    return -amount if below else amount


def with_full_points(session: TableSession, character: Character, points: Points) -> Character:
    """Present points above the full ones raise those too."""
    fresh, options = session.fresh(character), dict(character.options)
    for pool in _lasting_pools(session.game):
        full, present = getattr(fresh, pool), points.present.get(pool)
        if pool in points.full or (present is not None and (full is None or present > full)):
            options[pool] = session.fields[pool].text(points.full.get(pool, max(present or 0, 0)))
    return replace(character, options=options)


def with_present_points(
    session: TableSession, creature: AnyCreature, old: Character, new: Character, points: Points
) -> AnyCreature:
    """Where only the full points change, the unhurt stay unhurt, and the hurt keep what they have."""
    was, now, changes = session.fresh(old), session.fresh(new), {}
    for pool in _lasting_pools(session.game):
        present, before, after = (getattr(each, pool) for each in (creature, was, now))
        changes[pool] = after if present is None or after is None or present == before else min(present, after)
    return replace(creature, **changes | points.present)


def with_reserves(
    session: TableSession, member: Member, creature: AnyCreature, points: Points
) -> tuple[Member, AnyCreature]:
    """They change as hit points do."""
    rules = session.game.encounter
    for pool in session.game.reserves:
        present, full = points.reserves.get(pool), points.full.get(pool)
        left, had = rules.reserves(session.combatant(member, creature)).get(pool, (0, 0))
        if full is not None and present is None:
            present = int(full if left == had else min(left, full))
        elif full is None and (present or 0) > had:
            full = present
        if full is not None:
            options = member.sheet.options | {pool: session.fields[pool].text(full)}
            member = replace(member, sheet=replace(member.sheet, options=options))
        if present is not None:
            creature = rules.reserve_set(session.combatant(member, creature), pool, present)
    return member, creature
