"""A stat line of several attacks, which a turn goes through in order."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from pommel.games.aether.combat.attack import Attack, has_begun, strike
from pommel.games.aether.combat.prepare import own, ready, undefended
from pommel.games.aether.combat.targets import targets_of
from pommel.games.aether.equipment.stat_lines import note_unused_figures
from pommel.games.aether.equipment.weapon import Setup
from pommel.games.aether.state import Fighter, Scene
from pommel.kernel import Play, Referee
from pommel.toolkit.routines import further_attacks, times_made


def routine_of(referee: Referee, setup: Setup, main: Attack) -> tuple[Attack, ...]:
    """Each attack as often as the line has it. There are none unless it has several that can be made."""
    unusual = setup.situation.opportunity or setup.situation.off_hand or main.readied.form.after_stab
    barred = "only the usual turn with one weapon makes it" if unusual else ""
    further = list(further_attacks(referee, setup.main.printed, partial(_attack, referee, setup), barred))
    line = [each for each in (main, *further) for _ in range(times_made(each.readied.arm.printed))]
    return tuple(line) if further else ()


def _attack(referee: Referee, setup: Setup, text: str) -> Attack:
    readied = ready(referee, own(referee, undefended(referee, setup.other_arm(text)), setup.catalog), None)
    if readied.arm.printed:
        note_unused_figures(referee, readied.arm.printed, in_routine=True)
    return Attack(readied, None, tuple(targets_of(referee, setup, readied)))


def places_from_next(routine: Sequence[Attack], actor: Fighter) -> list[int]:
    """Each place of the routine once, from the one that is due. An attack that was begun comes first."""
    places = [(actor.routine_at + ahead) % len(routine) for ahead in range(len(routine))]
    return sorted(places, key=lambda at: not has_begun(actor, routine[at])) if actor.task else places


def strike_in_routine(routine: Sequence[Attack], at: int, scene: Scene, play: Play) -> Scene:
    scene = strike(routine[at], scene, play)
    following = at if scene.actor.task else (at + 1) % len(routine)
    return scene.with_actor(replace(scene.actor, routine_at=following))
