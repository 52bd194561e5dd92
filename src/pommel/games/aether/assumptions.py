"""What an attack's result rests on, and what it had to leave out."""

from pommel.games.aether.defense import final_defense
from pommel.games.aether.handling import Handling
from pommel.games.aether.harm import BLUNT, SHARP, covers, slips
from pommel.games.aether.hold import assume_no_strength
from pommel.games.aether.roll import riders_by_type
from pommel.games.aether.rows import WEAPONS
from pommel.games.aether.weapon import Score, Setup
from pommel.kernel import Referee
from pommel.parsing.statline import StatLine


def note_assumptions(referee: Referee, setup: Setup, handling: Handling) -> None:
    _note_defaults(referee, handling)
    _note_types(referee, setup, handling)
    if setup.main.printed:
        _note_stat_line(referee, setup.main.printed)


def _note_defaults(referee: Referee, handling: Handling) -> None:
    """Those that no option declares. Each is a note of its own, so that a comparison of many weapons says it once."""
    arm, situation, form = handling.kit.arm, handling.kit.arm.situation, handling.form
    parts = situation.armor, situation.natural_armor, situation.shield, situation.dual_wielding
    described = any(parts) or situation.agi or situation.target_dex or final_defense(situation, form.ranged)
    if form.scales and situation.proficiency is None and not situation.proficiencies:
        referee.assume("proficiency", "--proficiency 1")
    if situation.strength is None and form.score in (Score.STR, Score.EITHER) and not arm.printed:
        assume_no_strength(referee)
    if not described:
        referee.assume("defense", "--armor 0 --agi 0")


def _note_stat_line(referee: Referee, line: StatLine) -> None:
    if line.attack is not None:
        referee.not_applied("stat-line", f"{line.attack:+} to hit, since this game has no roll to hit")
    if line.critical:
        referee.not_applied("stat-line", f"the critical {line.critical}, since this game has none")
    if line.count > 1:
        referee.not_applied("stat-line", f"the count of {line.count}, since time alone limits a turn's attacks")


def _note_types(referee: Referee, setup: Setup, handling: Handling) -> None:
    situation, dealt = setup.situation, list(riders_by_type(handling))
    if situation.blunt or not {BLUNT, SHARP}.isdisjoint(situation.resistance + situation.vulnerability):
        source = Referee(referee.house)
        setup.catalog.get(WEAPONS, setup.main.weapon.name, source)
        if any(note.kind == "stand-in" for note in source.notes):
            referee.stand_in("blunt", "which weapons are Blunt (that edition does not say)")
    for listed in situation.resistance, situation.vulnerability:
        # A list that covers nothing is idle as a whole, and its reason has the hint.
        if any(covers(listed, type) for type in dealt):
            for type, hint in slips(listed, dealt).items():
                referee.not_applied("defense", f"the damage type {type}, which this attack does not deal.{hint}")
