"""The dice of one attack: the roll, the margin, the confirmation and the damage."""

from msgspec import Struct
from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool
from pommel.games.celesia.harm import MINIMUM
from pommel.games.celesia.hold import Mode
from pommel.games.celesia.scale import Quality
from pommel.games.celesia.use import SQUARE_DEFENSE, Numbers
from pommel.kernel.damage import Damage, Scale, Stage, Term, terms
from pommel.kernel.play import Check, Dealt, Play
from pommel.kernel.referee import Referee
from pommel.kernel.steps import Outcome, Step, counted, total

MARGIN = 10


class Circumstances(Struct, frozen=True):
    """What the state adds to an attack."""

    broken: bool = False
    prone: bool = False
    helpless: bool = False
    flat_footed: bool = False
    charging: bool = False
    braced: bool = False
    enfeebled: bool = False
    guard: tuple[Step, ...] = ()
    attack: tuple[Step, ...] = ()
    damage: tuple[Step, ...] = ()


class Strike(Struct, frozen=True, kw_only=True, cache_hash=True):
    """`damage` has all but the weapon's dice. `extras` are riders of energy, each dealt on its own."""

    check: Check
    misfire_value: int
    fragile: bool
    threat: int
    multiplier: int
    dice: Formula
    fatal_sides: int
    pick: bool
    damage_rule: str
    margin_rule: str
    damage: Damage
    extras: tuple[Damage, ...]
    direct: bool


class Landing(Struct, frozen=True):
    """How the dice fell. The margin and the totals are 0 unless something goes on to read them."""

    outcome: Outcome
    natural_one: bool = False
    margin: int = 0
    total: int = 0
    confirmation: int = 0


def strike_of(referee: Referee, numbers: Numbers, now: Circumstances) -> Strike:
    situation = numbers.situation
    weakened = now.broken and referee.ruling("broken") == "pathfinder"
    enfeebled = Step("conditions", "enfeebled", -(now.enfeebled and numbers.mode is not Mode.PROJECTILE))
    rule = f"damage-{numbers.mode}"
    bonuses = numbers.damage + counted(
        *now.damage,
        None if numbers.splash else enfeebled,
        Step("broken", "broken", -2 * weakened),
        Step(rule, "GM's bonus", situation.damage_bonus),
    )
    harmless = numbers.splash and numbers.dice == Formula()
    stages = _braced(referee, numbers.defenses) if now.braced else numbers.defenses
    dice: tuple[Term, ...] = ()
    extras = []
    for rider in numbers.riders:
        if not rider.type:
            dice, bonuses = dice + rider.dice, bonuses + rider.bonuses
        else:
            extras.append(replace(rider, stages=_braced(referee, rider.stages)) if now.braced else rider)
    worse = (2 if situation.gun_training else 4) if now.broken and numbers.misfire_value else 0
    return Strike(
        check=_check(numbers, now, enfeebled),
        misfire_value=numbers.misfire_value + worse,
        fragile=situation.quality is Quality.POOR,
        threat=20 if weakened else numbers.threat,
        multiplier=2 if weakened else numbers.multiplier,
        dice=numbers.dice,
        fatal_sides=numbers.fatal_sides,
        pick=numbers.pick,
        damage_rule=rule,
        margin_rule="splash-margin" if numbers.splash else "margin",
        damage=Damage(dice, bonuses, stages if harmless else (MINIMUM, *stages), lethal=int(numbers.lethal)),
        extras=tuple(extras),
        direct=not (numbers.splash and situation.square),
    )


def _braced(referee: Referee, defenses: tuple[Stage, ...]) -> tuple[Stage, ...]:
    doubled = Scale("brace", "braced, doubled", 2)
    return referee.decide("brace", before=(doubled, *defenses), after=(*defenses, doubled))


def _check(numbers: Numbers, now: Circumstances, enfeebled: Step) -> Check:
    situation, melee = numbers.situation, numbers.mode is Mode.MELEE
    swings = (
        ("advantage", "charging", now.charging),
        ("advantage", "target flanked", situation.flanked),
        ("advantage", "target prone", now.prone * (1 if melee else -1)),
        ("advantage", "target helpless", now.helpless and melee),
        ("advantage", "shooting into melee", -(situation.into_melee and not melee)),
        ("advantage", "fighting defensively", -situation.defensively),
        ("broken", "broken", -now.broken),
        ("advantage", "GM's call", situation.advantage),
        ("advantage", "GM's call", -situation.disadvantage),
        *((rule, why, -1) for rule, why in numbers.disadvantages),
    )
    modifiers = (
        *numbers.attack,
        *counted(*now.attack, enfeebled, Step("attack-roll", "GM's bonus", situation.attack_bonus)),
        *(Step(rule, f"{'dis' * (way < 0)}advantage: {why}", 0) for rule, why, way in swings if way),
    )
    advantage = sum([way for _, _, way in swings])
    square = numbers.splash and situation.square
    if square:
        defense: tuple[Step, ...] = (Step("splash-square", "a square", SQUARE_DEFENSE),)
    elif now.flat_footed and situation.flat_footed_defense is not None:
        defense = (Step("conditions", "flat-footed DV", situation.flat_footed_defense),)
    else:
        defense = (Step("attack-roll", "DV", situation.defense),)
    if not square and (now.guard or numbers.shield_ignored):
        defense += counted(
            *(_guarding(step, numbers) for step in now.guard),
            Step("firearm-penetration", "shield ignored", -(numbers.shield_ignored or 0)),
        )
    against = int(total(defense))
    explained = defense if len(defense) > 1 or defense[0].label != "DV" else ()
    return Check(
        "attack-roll", "attack", modifiers, against, "DV", explained, advantage, 20, 1, 20, not square
    )


def _guarding(step: Step, numbers: Numbers) -> Step:
    """Blocking is a shield bonus, so a firearm ignores it and it adds nothing to a real shield."""
    if step.rule == "blocking" and numbers.shield_ignored is not None:
        return replace(step, why_not="a firearm ignores it at this range")
    if step.rule == "blocking" and numbers.situation.shield:
        return replace(step, why_not="shield bonuses do not stack")
    return step


def land(play: Play, strike: Strike, type: str, detailed: bool) -> Landing:
    """Roll the attack and deal its damage. With `detailed`, the margin and a critical's totals are kept."""
    roll = play.check(strike.check)
    misfired = strike.misfire_value > 0 and not roll.natural_at_least(strike.misfire_value + 1)
    if misfired or not roll.succeeds():
        outcome = Outcome.MISFIRE if misfired else Outcome.MISS
        play.verdict(outcome)
        return Landing(outcome, strike.fragile and not roll.natural_at_least(2))
    margin = 0
    while roll.beats_by(MARGIN * (margin + 1)):
        margin += 1
    confirmation = None
    if strike.direct and roll.natural_at_least(strike.threat):
        confirmation = play.check(replace(strike.check, rule="critical", title="confirmation"))
    critical = confirmation is not None and confirmation.succeeds()
    outcome = Outcome.CRITICAL if critical else Outcome.HIT
    play.verdict(outcome)
    if strike.direct:
        wound(play, strike, type, margin, critical)
    if not detailed:
        return Landing(outcome)
    if confirmation is None or not critical:
        return Landing(outcome, False, margin)
    return Landing(outcome, False, margin, roll.total(), confirmation.total() if play.narrating else 0)


def wound(play: Play, strike: Strike, type: str, margin: int, critical: bool) -> list[Dealt]:
    return [play.deal(damage) for damage in play.recall(damages, strike, type, margin, critical)]


def damages(referee: Referee, strike: Strike, type: str, margin: int, critical: bool) -> tuple[Damage, ...]:
    """The hit's own damage, then each rider of energy."""
    dice, rest = strike.dice, strike.damage
    if critical and strike.fatal_sides and dice.pools:
        dice = Formula((Pool(dice.count, strike.fatal_sides),), dice.flat)
    again = dice.times(margin) if margin else Formula()
    label = f"beat DV by {MARGIN * margin}:"
    rolled = terms(strike.margin_rule, label, again)
    flat = [Step(strike.margin_rule, f"{label} weapon", again.flat)]
    if not critical:
        rolled = terms(strike.damage_rule, "weapon", dice) + rolled
        flat.insert(0, Step(strike.damage_rule, "weapon", dice.flat))
        return Damage(
            rolled + rest.dice, counted(*flat) + rest.bonuses, rest.stages, type, rest.lethal
        ), *strike.extras
    flat.insert(
        0, Step("critical", f"{dice} at its maximum × {strike.multiplier}", dice.maximum * strike.multiplier)
    )
    if strike.fatal_sides:
        extra = referee.decide("fatal", extra_die=strike.fatal_sides, swap=0)
        flat.append(Step("fatal", f"one more d{strike.fatal_sides} at its maximum", extra))
    if strike.pick:
        each = dice.count * (strike.multiplier + margin)
        flat.append(
            Step(
                "group-pick",
                "1 for each die",
                referee.decide("pick-dice", multiplied=each, weapon=dice.count),
            )
        )
    main, *extras = map(_maximised, (rest, *strike.extras))
    return Damage(rolled, counted(*flat) + main.bonuses, rest.stages, type, rest.lethal), *extras


def _maximised(damage: Damage) -> Damage:
    most = [
        Step("critical", f"{term.label} {term.pool} at its maximum", term.pool.maximum)
        for term in damage.dice
    ]
    return replace(damage, dice=(), bonuses=(*most, *damage.bonuses))
