"""One attack against one creature: its roll, the armor class that it meets, and what a hit does."""

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.starfinder.bursts import caught
from pommel.games.starfinder.cost import Manner, increment_ft
from pommel.games.starfinder.criticals import Blow
from pommel.games.starfinder.damage import Payload
from pommel.games.starfinder.foes import Foe
from pommel.games.starfinder.state import Fighter
from pommel.games.starfinder.use import Use, with_dice
from pommel.games.starfinder.wielder import printed_attack
from pommel.kernel import Check, Outcome, Play, Referee, Roll, Step, counted, total, whole_total

_CONCEALMENT = Check("attack-roll", "concealment roll", (), 21, "a miss under", sides=100)
_OFF_GUARD = ("blinded", "flat-footed", "stunned")


class Volley(Struct, frozen=True, cache_hash=True):
    """An attack whose cost is paid. `hindrances` come from the wielder's conditions, and `blocker` names
    whoever has blocked the wielder: empty for anyone."""

    use: Use
    manner: Manner
    payload: Payload
    hindrances: tuple[Step, ...]
    blocker: str | None


def volley_of(referee: Referee, use: Use, manner: Manner, actor: Fighter) -> Volley:
    payload, boost = use.payload, use.weapon.form.boost
    if manner.boost and boost and payload.portions:
        main, *riders = payload.portions
        payload = replace(payload, portions=(with_dice(main, "boost", "boost", boost), *riders))
    if use.item(actor).stun:
        payload = replace(payload, lethal=False)
    hindrances = counted(
        Step("attack-roll", "wielder entangled", -2 * bool(actor.condition("entangled"))),
        Step("attack-roll", "wielder prone", -4 * bool(use.melee and actor.condition("prone"))),
    )
    if hindrances and referee.ruling("condition-penalties") == "gm":
        hindrances = ()
    blocked = actor.condition("blocked")
    return Volley(use, manner, payload, hindrances, blocked.source if blocked else None)


def modifiers(volley: Volley, foe: Foe) -> tuple[tuple[Step, ...], int]:
    """The attack roll's modifiers, and the save DC that its penalties leave."""
    use, manner = volley.use, volley.manner
    situation, feet = use.arm.situation, increment_ft(use, manner)
    increments = 0 if use.melee else max((foe.distance_ft - 1) // feet, 0)
    extra = Step("attack-roll", "the GM's bonus", situation.attack_bonus)
    penalties = counted(
        *use.penalties,
        *volley.hindrances,
        Step("full-attack", "full attack", -4 * (manner.full and not (use.multiattacks and printed_attack(use.arm)))),
        Step("attack-roll", "charging", -2 * manner.charge),
        Step("blast", "blast", -2 * (use.weapon.form.area == "blast")),
        Step(
            "sniper" if manner.aim else "range",
            f"range increment {increments + 1} of {feet} ft.",
            -2 * increments,
        ),
    )
    flanking = Step("attack-roll", "flanking", 2 * (use.melee and foe.situation.flanking))
    dc = use.dc + int(total(penalties) + min(extra.value, 0)) if use.printed_dc is None else use.printed_dc
    return use.attack + penalties + counted(flanking, extra), dc


def armor_steps(referee: Referee, volley: Volley, foe: Foe, victim: Fighter, which: str) -> tuple[Step, ...]:
    use, situation = volley.use, foe.situation
    has = {each.name for each in victim.conditions}
    hampered = not has.isdisjoint(("blinded", "entangled", "stunned"))
    if hampered and referee.ruling("condition-penalties") == "gm":
        has -= {"blinded", "entangled", "stunned"}
    blocked = volley.blocker in ("", situation.target_name) if situation.blocked is None else situation.blocked
    off_guard = not has.isdisjoint(_OFF_GUARD) if situation.flat_footed is None else situation.flat_footed
    rule = "fusion-damage-type" if use.fused else "target-armor-class"
    return Step(rule, which, foe.armor_class(referee, which)), *counted(
        Step("attack-roll", "cover", 4 * situation.cover),
        Step("knockdown", "prone", (-4 if use.melee else 4) * ("prone" in has)),
        Step("attack-roll", "flat-footed", -2 * off_guard),
        Step("entangle", "entangled", -2 * ("entangled" in has)),
        Step("block", "block", int(use.melee and blocked)),
    )


def check_against(referee: Referee, volley: Volley, foe: Foe, victim: Fighter) -> Check:
    which = volley.use.armor_class
    armor = armor_steps(referee, volley, foe, victim, which)
    shown = armor if len(armor) > 1 or volley.use.fused else ()
    steps = modifiers(volley, foe)[0]
    return Check("attack-roll", "attack", steps, whole_total(armor), which, shown, 0, 20, 1, 20)


def is_concealed(volley: Volley, foe: Foe, victim: Fighter) -> bool:
    situation = foe.situation
    hidden = situation.concealment or (situation.dim_light and not victim.condition("lit"))
    return hidden and volley.use.weapon.form.area != "blast"


def outcome_of(play: Play, roll: Roll, concealed: bool, may_be_critical: bool, harder_by: int = 0) -> Outcome:
    if not roll.succeeds(harder_by) or (concealed and not play.check(_CONCEALMENT).succeeds()):
        return Outcome.MISS
    if not (may_be_critical and roll.natural_at_least(20)):
        return Outcome.HIT
    if roll.beats_by(harder_by):
        return Outcome.CRITICAL
    play.effect("critical", "The natural 20 hits, but its total is short of the armor class: no critical.")
    return Outcome.HIT


def afflicted(play: Play, volley: Volley, foe: Foe, victim: Fighter, critical: bool, dc: int | None = None) -> Fighter:
    """The victim with all that a hit does besides damage."""
    use = volley.use
    hooks = use.on_hit + use.on_critical if critical else use.on_hit
    if hooks:
        blow = _blow(play, volley, foe, critical, dc)
        for afflict, figure in hooks:
            victim = afflict(blow, victim, figure)
    return victim


def engulfed(play: Play, volley: Volley, foe: Foe, victim: Fighter, dc: int) -> Fighter:
    """The victim of an explosion, once it has failed its save."""
    burst = volley.use.weapon.form.burst
    return caught(_blow(play, volley, foe, False, dc), victim, burst) if burst else victim


def _blow(play: Play, volley: Volley, foe: Foe, critical: bool, dc: int | None) -> Blow:
    use = volley.use
    return Blow(
        play,
        use.arm.situation,
        foe,
        use.foes,
        volley.payload,
        use.melee,
        modifiers(volley, foe)[1] if dc is None else dc,
        _escape_dc(use),
        use.weapon.criticals.get("injection-dc", 0) * critical,
    )


def _escape_dc(use: Use) -> int:
    """For Acrobatics. A printed save DC already has the 10, the Dexterity and half the level."""
    level = use.weapon.level
    return 10 + level + use.arm.situation.dex if use.printed_dc is None else use.printed_dc + level - level // 2
