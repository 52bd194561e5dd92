"""What a result says of the options that were left out, or that could be used only in part."""

from pommel.errors import quoted, suggestion
from pommel.games.starfinder.cost import Manner
from pommel.games.starfinder.rows import WEAPONS
from pommel.games.starfinder.use import Use
from pommel.games.starfinder.weapon import Kind
from pommel.games.starfinder.wielder import Setup, is_proficient, names_type, printed_attack
from pommel.kernel import Referee


def note_choices(referee: Referee, setup: Setup, use: Use, manner: Manner) -> None:
    arm, situation = use.arm, setup.situation
    note_base_attack(referee, use)
    if situation.proficient is None and not is_proficient(arm.weapon, situation):
        _note_unknown_training(referee, setup)
    if situation.hp is None and not situation.cr and (situation.stamina or situation.temporary):
        referee.not_applied("hit-points", "stamina and temporary points, which are counted only with --hp")
    if setup.others and not (use.explodes or "arc" in use.weapon.criticals):
        if not (use.weapon.form.area or manner.automatic):
            referee.not_applied("also", f"the further targets, since {arm.id} strikes one creature")
        elif any(each.apart != situation.apart for each in setup.others):
            referee.not_applied("also", "apart, for a further target: a cone or a line goes by distance")


def note_base_attack(referee: Referee, use: Use) -> None:
    situation = use.arm.situation
    if situation.bab is None and not printed_attack(use.arm):
        least = f", the least base attack that level {situation.level} can have" * (situation.level > 1)
        referee.assume("bab", f"--bab {situation.base_attack}{least}")


def _note_unknown_training(referee: Referee, setup: Setup) -> None:
    for name in setup.situation.proficiencies:
        if setup.catalog.get(WEAPONS, name) is None and not any(names_type(name, kind) for kind in Kind):
            hint = suggestion(name.lower(), [kind.value for kind in Kind])
            referee.not_applied(
                "proficiency", f"training in {quoted(name)}, which is no weapon or type.{hint}".rstrip(".")
            )
