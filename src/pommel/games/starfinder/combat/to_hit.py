"""The roll to hit one creature: its modifiers, the armor class that it meets, and concealment."""

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.starfinder.combat.damage import Payload
from pommel.games.starfinder.combat.manners import Manner, increment_ft
from pommel.games.starfinder.combat.prepare import ReadiedWeapon
from pommel.games.starfinder.combat.targets import Foe
from pommel.games.starfinder.combat.wielding import printed_attack
from pommel.games.starfinder.conditions import BLOCKED, CONDITIONS, ENTANGLED, LIT, ON_DEFENSE, PRONE, hampering
from pommel.games.starfinder.state import Fighter
from pommel.kernel import Check, Play, Referee, Roll, Step, counted, reused, total
from pommel.toolkit.d20 import attack_check

_CONCEALMENT = Check("attack-roll", "concealment roll", (), 21, "a miss under", sides=100)


class Strike(Struct, frozen=True, cache_hash=True):
    """An attack whose cost is paid. `hindrances` come from the wielder's conditions, and `blocker` names
    whoever has blocked the wielder: empty for anyone."""

    readied: ReadiedWeapon
    manner: Manner
    payload: Payload
    hindrances: tuple[Step, ...]
    blocker: str | None


def strike_of(referee: Referee, readied: ReadiedWeapon, manner: Manner, actor: Fighter) -> Strike:
    payload, boost = readied.payload, readied.weapon.features.boost
    if manner.boost and boost and payload.portions:
        main, *riders = payload.portions
        payload = replace(payload, portions=(main.plus("boost", "boost", boost), *riders))
    if readied.item(actor).stun:
        payload = replace(payload, lethal=False)
    own = [(each.id, each.attack + each.melee_attack * readied.melee) for each in CONDITIONS.on(actor)]
    hindrances = counted(*[Step("attack-roll", f"wielder {id}", penalty) for id, penalty in own])
    hindrances = referee.decide("condition-penalties", gm=(), automatic=hindrances)
    blocked = BLOCKED.on(actor)
    return Strike(readied, manner, payload, hindrances, blocked.source if blocked else None)


def modifiers(strike: Strike, foe: Foe) -> tuple[tuple[Step, ...], int]:
    """The attack roll's modifiers, and the save DC that its penalties leave."""
    readied, manner = strike.readied, strike.manner
    situation, feet = readied.arm.situation, increment_ft(readied, manner)
    increments = 0 if readied.melee else max((foe.distance_ft - 1) // feet, 0)
    extra = Step("attack-roll", "the GM's bonus", situation.attack_bonus)
    unprinted = manner.full and not (readied.multiattacks and printed_attack(readied.arm))
    penalties = counted(
        *readied.penalties,
        *strike.hindrances,
        Step("full-attack", "full attack", -4 * unprinted),
        Step("attack-roll", "charging", -2 * manner.charge),
        *readied.form.penalties,
        Step("sniper" if manner.aim else "range", f"range increment {increments + 1} of {feet} ft.", -2 * increments),
    )
    flanking = Step("attack-roll", "flanking", 2 * (readied.melee and foe.situation.flanking))
    if (dc := readied.printed_dc) is None:
        ability = situation.dex if readied.is_grenade else readied.form.ability.value
        dc = int(10 + readied.weapon.level // 2 + ability + total(penalties) + min(extra.value, 0))
    return readied.attack + penalties + counted(flanking, extra), dc


def armor_steps(referee: Referee, strike: Strike, foe: Foe, victim: Fighter, which: str) -> tuple[Step, ...]:
    readied, situation = strike.readied, foe.situation
    exposed = ON_DEFENSE.on(victim) + hampering(referee, victim)
    blocked = strike.blocker in ("", situation.target_name) if situation.blocked is None else situation.blocked
    off_guard = any(each.off_guard for each in exposed) if situation.flat_footed is None else situation.flat_footed
    rule = "fusion-damage-type" if _is_fused(readied) else "target-armor-class"
    return Step(rule, which, foe.armor_class(referee, which)), *counted(
        Step("attack-roll", "cover", 4 * situation.cover),
        Step("knockdown", "prone", (-4 if readied.melee else 4) * (PRONE in exposed)),
        Step("attack-roll", "flat-footed", -2 * off_guard),
        Step("entangle", "entangled", ENTANGLED.defense * (ENTANGLED in exposed)),
        Step("block", "block", int(readied.melee and blocked)),
    )


def _is_fused(readied: ReadiedWeapon) -> bool:
    return bool(readied.arm.situation.fusion and readied.payload.portions)


@reused
def check_against(referee: Referee, strike: Strike, foe: Foe, victim: Fighter) -> Check:
    which = strike.readied.armor_class
    armor = armor_steps(referee, strike, foe, victim, which)
    return attack_check(modifiers(strike, foe)[0], which, armor, explain=_is_fused(strike.readied))


def is_concealed(strike: Strike, foe: Foe, victim: Fighter) -> bool:
    if strike.readied.form.ignores_concealment:
        return False
    return foe.situation.concealment or (foe.situation.dim_light and not LIT.on(victim))


def hits(play: Play, roll: Roll, concealed: bool, harder_by: int = 0) -> bool:
    return roll.succeeds(harder_by) and (not concealed or play.check(_CONCEALMENT).succeeds())
