"""Weapon properties. Each is one entry: its words, and what it changes in the weapon's form or on a hit."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct

from pommel.dice.pool import Formula
from pommel.errors import BadInput, PommelError
from pommel.games.starfinder.bursts import Burst, read_burst
from pommel.games.starfinder.criticals import CRITICALS, Blow, Definition, read_dice, when
from pommel.games.starfinder.state import Fighter
from pommel.kernel import Condition
from pommel.parsing import cells

STRENGTH_ESCAPE = 5
"""How much harder it is to break out of an entanglement than to slip out."""


class Form(Struct, frozen=True):
    """All that a weapon's properties make of it. The rules read this, and never a property's name."""

    technological: bool = True
    archaic: bool = False
    lethal: bool = True
    can_stun: bool = False
    extra_reach_ft: int = 0
    throwable: bool = False
    finesse: bool = False
    automatic: bool = False
    area: str = ""
    burst: Burst | None = None
    boost: Formula | None = None
    disarm: int = 0
    trip: int = 0
    penetrating: bool = False
    powered: bool = False
    quick_reload: bool = False
    aimed_ft: int = 0
    unwieldy: bool = False


def _figure(field: str) -> Callable[[object], Mapping[str, object]]:
    return lambda figure: {field: figure}


def _block(blow: Blow, victim: Fighter, _: None) -> Fighter:
    if not (blow.melee and blow.play.narrating):
        return victim
    blow.tell("block", "is blocked: the wielder has +1 AC against its melee attacks for 1 round")
    return victim.with_condition(Condition("blocked", 1))


def _bright(blow: Blow, victim: Fighter, _: None) -> Fighter:
    blow.tell("bright", "is lit for 1 round")
    matters = blow.play.narrating or blow.foe.situation.dim_light
    return victim.with_condition(Condition("lit", 1)) if matters else victim


def _entangle(blow: Blow, victim: Fighter, rounds: Formula | None) -> Fighter:
    if not blow.hampers:
        return victim
    dc, length = blow.escape_dc, None
    if rounds:
        length = rounds.flat + sum([blow.play.roll("entangle", "rounds entangled", each) for each in rounds.pools])
    blow.tell("entangle", f"is entangled. Escape is Acrobatics DC {dc} or Strength DC {dc + STRENGTH_ESCAPE}", dc)
    return victim.with_condition(Condition("entangled", length, count=dc))


def _inject(blow: Blow, victim: Fighter, _: None) -> Fighter:
    if not blow.play.narrating:
        return victim
    dose, dc = blow.situation.dose, blow.situation.dose_dc
    if blow.dose_bonus:
        blow.play.effect("injection-dc", f"The critical adds {blow.dose_bonus} to the dose's DC.")
    if dc is None:
        blow.tell("injection", f"is injected with {dose or 'whatever dose the weapon carries'}")
        return victim.with_condition(Condition("dosed")) if dose else victim
    dc += blow.dose_bonus
    saved = blow.foe.saves(blow.play, "injection", "Fortitude", dc)
    blow.tell("injection", f"{'resists' if saved else 'succumbs to'} {dose or 'the dose'}", dc)
    return victim if saved else victim.with_condition(Condition("dosed"))


def _power_figures(text: str) -> tuple[str, str]:
    """Capacity and usage, where they are printed with the property and not in columns."""
    capacity, usage = (re.search(rf"{word} ([0-9]+)", text) for word in ("capacity", "usage"))
    return capacity[1] if capacity else "", usage[1] if usage else ""


_MANEUVER = "+2 to the {} maneuver, a melee attack against KAC + 8."

_DEFINITIONS = (
    Definition("analog", "Effects that target technology cannot touch it.", shape=when(technological=False)),
    Definition("archaic", "-5 damage against modern armor.", shape=when(archaic=True), trial=when()),
    Definition(
        "automatic",
        "As a full attack it can spray a cone of half its increment, nearest creature first. Each gets its "
        "own attack roll and costs twice the usage. Damage is rolled once, nothing is a critical, and the "
        "magazine ends empty.",
        shape=when(automatic=True),
    ),
    Definition(
        "blast",
        "It fires a cone of one increment, at -2. Each creature gets its own attack roll, damage is rolled "
        "once, and concealment is no help.",
        shape=when(area="blast"),
    ),
    Definition("block", "After a melee hit, +1 AC against that target's melee attacks for 1 round.", afflict=_block),
    Definition(
        "boost",
        "A move action and a second usage add the listed dice to the attack that follows.",
        read_dice,
        _figure("boost"),
        trial=when(boost=True),
    ),
    Definition(
        "bright",
        "A hit lights the target for 1 round, so that dim light no longer conceals it.",
        afflict=_bright,
        trial=when(dim_light=True),
    ),
    Definition("disarm", _MANEUVER.format("disarm"), shape=when(disarm=2)),
    Definition(
        "entangle",
        "A hit entangles. Escape is Acrobatics DC 10 or Strength DC 15, plus the item level and the "
        "attacker's Dexterity.",
        lambda text: read_dice(text) if text else None,
        afflict=_entangle,
        reads=("dex", "save_dc"),
    ),
    Definition(
        "explode",
        "It is aimed at a point, AC 5, and harms everyone in the radius. A Reflex save halves the damage. "
        "A critical counts only for the creature nearest the point.",
        read_burst,
        lambda burst: {"area": "explode", "burst": burst},
    ),
    Definition(
        "injection", "A hit delivers the drug or poison that it carries.", afflict=_inject, reads=("dose", "dose_dc")
    ),
    Definition(
        "line",
        "One attack roll is compared with every creature in a line of one increment. The line stops at "
        "anything that it hits and does not damage. Only the first creature hit can take a critical.",
        shape=when(area="line"),
    ),
    Definition("nonlethal", "Its damage knocks out, and does not kill.", shape=when(lethal=False)),
    Definition(
        "operative",
        "It can attack with Dexterity. Its damage still adds Strength, and half of specialization.",
        shape=when(finesse=True),
        trial=when(str=0),
    ),
    Definition(
        "penetrating",
        "It ignores hardness up to its item level, but not DR.",
        shape=when(penetrating=True),
        trial=when(hardness=20),
    ),
    Definition(
        "powered",
        "Its usage pays for each started minute, not each attack. With no charge it is an improvised weapon.",
        _power_figures,
        when(powered=True),
    ),
    Definition(
        "quick-reload",
        "Drawing its ammunition or reloading is part of the attack.",
        shape=when(quick_reload=True),
        trial=when(),
    ),
    Definition("reach", "It strikes 5 ft. further: 10 ft. for most.", shape=when(extra_reach_ft=5)),
    Definition(
        "sniper",
        "Aiming with a move action gives the attack that follows the listed range increment.",
        cells.distance_ft,
        _figure("aimed_ft"),
        trial=lambda feet: {"aim": True, "distance": min(feet, 250)},
    ),
    Definition("stun", "A move action sets it to deal nonlethal damage, or back.", shape=when(can_stun=True)),
    Definition(
        "thrown",
        "It can be thrown up to 5 range increments, with Strength to attack and damage.",
        lambda text: cells.distance_ft(text.removeprefix("range ")) if text else 0,
        when(throwable=True),
    ),
    Definition("trip", _MANEUVER.format("trip"), shape=when(trip=2)),
    Definition(
        "unwieldy",
        "One attack a round: no full attack, and no attack of opportunity.",
        shape=when(unwieldy=True),
        trial=when(),
    ),
)
PROPERTIES = {each.id: each for each in _DEFINITIONS}
TRAITS = PROPERTIES | CRITICALS


def form_of(properties: Mapping[str, Any]) -> Form:
    fields: dict[str, Any] = {}
    for id, figure in properties.items():
        if shape := PROPERTIES[id].shape:
            fields |= shape(figure)
    if fields.get("burst"):
        fields["area"] = "explode"
    return Form(**fields)


@lru_cache(maxsize=2048)
def read_trait(text: str, critical: bool) -> tuple[str | None, Any]:
    """A property's or critical effect's id and figure. The id is None if either cannot be read."""
    words = " ".join(re.sub(r"[()\[\]]", " ", cells.plain(text)).split())
    for id, definition in (CRITICALS if critical else PROPERTIES).items():
        if found := re.fullmatch(rf"{id.replace('-', '[ -]?')}(?: (.*))?", words):
            try:
                if definition.read is None and found[1]:
                    raise BadInput("it takes no figure")
                return id, definition.read(found[1] or "") if definition.read else None
            except PommelError:
                break
    return None, None
