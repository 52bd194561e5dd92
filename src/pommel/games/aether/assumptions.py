"""What an attack's result rests on, and what it had to leave out."""

from pommel.errors import suggestion
from pommel.games.aether.handling import Handling
from pommel.games.aether.harm import BLUNT, KNOWN_TYPES, SHARP
from pommel.games.aether.roll import riders_by_type
from pommel.games.aether.rows import WEAPONS
from pommel.games.aether.weapon import Score, Setup
from pommel.kernel.referee import Referee


def note_assumptions(referee: Referee, setup: Setup, handling: Handling) -> None:
    _note_defaults(referee, handling)
    _note_types(referee, setup, handling)
    if (printed := setup.main.printed) and printed.attack is not None:
        referee.not_applied("stat-line", f"{printed.attack:+} to hit, since this game has no roll to hit")
    if printed and printed.critical:
        referee.not_applied("stat-line", f"the critical {printed.critical}, since this game has none")


def _note_defaults(referee: Referee, handling: Handling) -> None:
    """Each is a note of its own, so that a comparison of many weapons says it once."""
    arm, situation, form = handling.kit.arm, handling.kit.arm.situation, handling.form
    described = situation.armor or situation.natural_armor or situation.agi or situation.target_dex
    if form.scales and situation.proficiency is None and not situation.proficiencies:
        referee.assume("proficiency", "--proficiency 1")
    if situation.strength is None and form.score in (Score.STR, Score.EITHER) and not arm.printed:
        referee.assume("str", "--str 0")
    if situation.defense is None and situation.ranged_defense is None and not described:
        referee.assume("defense", "--armor 0 --agi 0")


def _note_types(referee: Referee, setup: Setup, handling: Handling) -> None:
    listed = setup.situation.resistance + setup.situation.vulnerability
    if setup.situation.blunt or BLUNT in listed or SHARP in listed:
        source = Referee(referee.house)
        setup.figures.get(WEAPONS, setup.main.weapon.name, source)
        if any(note.kind == "stand-in" for note in source.notes):
            referee.stand_in("blunt", "which weapons are Blunt (that edition does not say)")
    for type in listed:
        known = [*KNOWN_TYPES, *riders_by_type(handling)]
        if type not in known and (hint := suggestion(type, known)):
            referee.not_applied("defense", f"the damage type {type}, which this attack does not deal.{hint}")
