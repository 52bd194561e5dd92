"""The wielder's options that have no bearing on an attack, and why."""

from collections.abc import Iterator, Sequence

from pommel.games.oldschool import supply
from pommel.games.oldschool.state import Fighter
from pommel.games.oldschool.training import EXACTING_SCORE, WARRIORS_ONLY
from pommel.games.oldschool.use import Mode, Use
from pommel.kernel import House, Idle

PRINTED = "the stat line's totals count it already"


def idle_for_wielder(house: House, uses: Sequence[Use], actor: Fighter, several: bool) -> Iterator[Idle]:
    """`several` says that more than a round's first attack is in question."""
    situation = uses[0].situation
    yield from _class(uses, several)
    yield from _abilities(uses, actor)
    yield from _training(uses)
    gauntlets = house.choice("pommel-in-armor") == "gauntlet"
    if not any(use.pummels and (use.arm.weapon.fist or gauntlets) for use in uses):
        yield "wielder_armor", "it matters only to a pummeling fist"
    if all("precise" in use.weapon.traits and use.training.proficient for use in uses):
        loading = several or not supply.item_of(uses[0], actor).loaded or situation.loaded == 0
        hampered = loading and supply.loads_upright(uses[0])
        yield "prone_penalty" + " prone" * (not hampered), "a crossbow shoots from prone at no penalty"
    elif not supply.is_prone(uses[0], actor):
        yield "prone_penalty", "the wielder is not prone"


def _class(uses: Sequence[Use], several: bool) -> Iterator[Idle]:
    situation, printed = uses[0].situation, all(use.has_total for use in uses)
    if not printed and situation.aac0 is None:
        return
    why = PRINTED if printed else "--aac0 gives the roll outright"
    if not (several and any(use.iteratives.row for use in uses)):
        yield "level", why
    trains = any(use.training.penalty or use.weapon.proficiency in WARRIORS_ONLY for use in uses)
    if not (trains or (several and not printed and situation.level != "1")):
        yield "classes", why


def _abilities(uses: Sequence[Use], actor: Fighter) -> Iterator[Idle]:
    if any("exacting" in use.weapon.traits and not use.arm.printed for use in uses):
        if uses[0].situation.dex < EXACTING_SCORE:
            yield "strength", f"it adds nothing to a shot, and this bow needs Dexterity {EXACTING_SCORE} as well"
        return
    yield "late_slots", "only a long bow takes a second slot"
    modes = {use.mode for use in uses if not use.has_total}
    if modes <= {Mode.SHOT}:
        yield "strength", "it adds nothing to a shot" if modes else PRINTED
    throws_after = uses[-1].mode is Mode.THROWN and (uses[0].mode is Mode.MELEE or actor.turn.made)
    if modes <= {Mode.MELEE} and not (throws_after or any(use.secondary for use in uses)):
        yield "dex", "it adds nothing to a melee attack with one weapon" if modes else PRINTED


def _training(uses: Sequence[Use]) -> Iterator[Idle]:
    situation = uses[0].situation
    if all(use.training.fixed for use in uses):
        yield "proficient proficiencies late_slots", "training makes no difference to this weapon in these hands"
    elif situation.proficient is not None:
        yield "proficiencies late_slots", "--proficient or --no-proficient settles it"
    elif all(use.arm.printed for use in uses):
        yield "proficiencies", PRINTED
    elif situation.late_slots and all("exacting" in use.weapon.traits for use in uses):
        yield "proficiencies", "--late-slots settles it"
