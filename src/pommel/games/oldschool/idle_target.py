"""The target's options that have no bearing on an attack, and why."""

from collections.abc import Iterator, Sequence

from pommel.games.oldschool.attack import SHIELD_LOWERED
from pommel.games.oldschool.entangle import needs_roll
from pommel.games.oldschool.situation import Situation
from pommel.games.oldschool.state import Scene
from pommel.games.oldschool.use import Mode, Use
from pommel.kernel import Idle

Aims = Sequence[tuple[Use, Situation]]
"""Each weapon with each target."""


def idle_for_target(aims: Aims, scene: Scene) -> Iterator[Idle]:
    yield from _armor(aims, scene)
    yield from _saves(aims)


def _armor(aims: Aims, scene: Scene) -> Iterator[Idle]:
    """Whatever gives the armor class, and armor defense."""
    nets = all("envelop" in use.weapon.traits for use, _ in aims)
    stopped = any("lash" in use.weapon.traits or (nets and use.situation.fitted) for use, _ in aims)
    given = all(facing.defense is not None for _, facing in aims)
    if not any("envelop" in use.weapon.traits for use, _ in aims):
        yield "contact_ac", "only a net makes a contact attack"
    if nets and all(facing.contact_ac is not None for _, facing in aims):
        yield "defense shield" + " armor" * (not stopped), "--contact-ac gives a net's target outright"
    elif nets and not (given and needs_roll(aims[0][0])):
        yield "shield" + " armor" * (not stopped), "a net ignores armor and shield"
    elif given and not nets:
        if not (stopped or any(use.weapon.armor_defense for use, _ in aims)):
            yield "armor", "--ac gives the armor class, and this weapon has no armor defense"
        adjusted = any(use.weapon.armor_defense and facing.armor for use, facing in aims)
        if not (adjusted or any(each.has(SHIELD_LOWERED) for each in (scene.target, *scene.others))):
            yield "shield", "--ac counts it already, and no armor defense applies"
    if not any(_by_size(use) for use, _ in aims):
        yield "target_size", "the weapon does the same to a target of any size"


def _by_size(use: Use) -> bool:
    weapon = use.arm.weapon if use.arm.printed else use.weapon
    return weapon.dice != weapon.dice_large or "snag" in weapon.traits or use.situation.braced


def _saves(aims: Aims) -> Iterator[Idle]:
    snags = any(_catches(use, "snag") for use, _ in aims)
    necks = snags and any(facing.neck and not facing.headless for _, facing in aims)
    heads = any(use.pummels and not facing.headless for use, facing in aims)
    unseats = any("dismount" in use.weapon.traits and facing.target_charging for use, facing in aims)
    dodges = necks or any(
        "trip" in use.weapon.traits or _catches(use, "envelop") or (unseats and facing.target_mounted)
        for use, facing in aims
    )
    if not snags:
        yield "target_str size_bonus neck", "nothing snags the target"
    elif not necks:
        yield "neck", "the target has no head"
    if not heads:
        yield "helmet", "no pummel can find the head"
    if not any(use.pummels or (snags and facing.neck) for use, facing in aims):
        yield "headless", "nothing aims at the head or neck"
    if not unseats:
        yield "target_mounted", "only a weapon that dismounts can unseat it, and only as it charges"
    if not dodges and all(facing.defense is not None for _, facing in aims):
        yield "target_dex", "--ac counts it already, and the target makes no Dexterity save"
    if not (snags or dodges or (heads and any(facing.helmet for _, facing in aims))):
        yield "target_class target_level save save_bonus", "the target makes no save"
    elif all(facing.save for _, facing in aims):
        yield "target_class target_level", "--save gives the roll outright"


def _catches(use: Use, trait: str) -> bool:
    return trait in use.weapon.traits and use.training.proficient and use.mode is not Mode.MELEE
