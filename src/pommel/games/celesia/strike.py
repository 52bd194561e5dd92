"""The dice of one attack: the roll, the margin and the confirmation."""

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.celesia.blow import MARGIN, Blow, wound
from pommel.games.celesia.hold import Mode
from pommel.games.celesia.scale import Quality
from pommel.games.celesia.use import SQUARE_DEFENSE, Numbers
from pommel.kernel.damage import Damage, DamageStage, Scale, Term
from pommel.kernel.play import Check, Play
from pommel.kernel.referee import Referee
from pommel.kernel.steps import Outcome, Step, counted, total


class Circumstances(Struct, frozen=True, gc=False):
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
    sparks: tuple[str, ...] = ()


class Aim(Struct, frozen=True, gc=False, cache_hash=True):
    """All that the attack roll and its confirmation depend on. A splash at a square is not `direct`."""

    check: Check
    misfire_value: int
    fragile: bool
    threat: int
    direct: bool


class Strike(Struct, frozen=True, gc=False, cache_hash=True):
    """In parts, so that weapons which share any of them share its odds. `sparks` are the damage types
    that would set off the target's powder."""

    aim: Aim
    hit: Blow
    critical: Blow
    sparks: tuple[str, ...]


class Landing(Struct, frozen=True, gc=False):
    """How the dice fell. The margin and the totals are 0 unless something goes on to read them.
    `sparks` has each helping of damage that threatens powder, with its type."""

    outcome: Outcome
    natural_one: bool = False
    margin: int = 0
    total: int = 0
    confirmation: int = 0
    sparks: tuple[tuple[str, int], ...] = ()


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
    stages = _braced(referee, numbers.defenses) if now.braced else numbers.defenses
    dice: tuple[Term, ...] = ()
    extras = []
    for rider in numbers.riders:
        if not rider.type:
            dice, bonuses = dice + rider.dice, bonuses + rider.bonuses
        else:
            extras.append(replace(rider, stages=_braced(referee, rider.stages)) if now.braced else rider)
    worse = (2 if situation.gun_training else 4) if now.broken and numbers.misfire_value else 0
    aim = Aim(
        _check(numbers, now, enfeebled),
        numbers.misfire_value + worse,
        situation.quality is Quality.POOR,
        20 if weakened else numbers.threat,
        not (numbers.splash and situation.square),
    )
    rest = Damage(dice, bonuses, numbers.floor + stages, lethal=int(numbers.lethal))
    hit = Blow(numbers.dice, rest, tuple(extras), numbers.dice_rule, "splash-margin" if numbers.splash else "margin")
    multiplier = 2 if weakened else numbers.multiplier
    critical = replace(hit, multiplier=multiplier, fatal_sides=numbers.fatal_sides, pick=numbers.pick)
    return Strike(aim, hit, critical, now.sparks)


def _braced(referee: Referee, defenses: tuple[DamageStage, ...]) -> tuple[DamageStage, ...]:
    doubled = Scale("brace", "braced, doubled", 2)
    return referee.decide("brace", before=(doubled, *defenses), after=(*defenses, doubled))


def _check(numbers: Numbers, now: Circumstances, enfeebled: Step) -> Check:
    situation, melee = numbers.situation, numbers.mode is Mode.MELEE
    square = numbers.splash and situation.square
    swings = (
        ("advantage", "charging", now.charging),
        ("advantage", "target flanked", situation.flanked and not square),
        ("advantage", "target prone", (now.prone and not square) * (1 if melee else -1)),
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
    return Check("attack-roll", "attack", modifiers, against, "DV", explained, advantage, 20, 1, 20, not square)


def _guarding(step: Step, numbers: Numbers) -> Step:
    """Blocking is a shield bonus, so a firearm ignores it and it adds nothing to a real shield."""
    if step.rule == "blocking" and numbers.shield_ignored is not None:
        return replace(step, why_not="a firearm ignores it at this range")
    if step.rule == "blocking" and numbers.situation.shield:
        return replace(step, why_not="shield bonuses do not stack")
    return step


def land(play: Play, strike: Strike, type: str, detailed: bool) -> Landing:
    """Roll the attack and deal its damage. With `detailed`, the margin and a critical's totals are kept."""
    landing = play.part(_rolled, strike.aim, detailed)
    if landing.outcome in (Outcome.MISS, Outcome.MISFIRE) or not strike.aim.direct:
        return landing
    blow = strike.critical if landing.outcome is Outcome.CRITICAL else strike.hit
    sparks = play.part(wound, blow, type, landing.margin, strike.sparks)
    if sparks:
        return replace(landing, sparks=sparks)
    return landing if detailed else Landing(landing.outcome)


def _rolled(play: Play, aim: Aim, detailed: bool) -> Landing:
    roll = play.check(aim.check)
    misfired = aim.misfire_value > 0 and not roll.natural_at_least(aim.misfire_value + 1)
    if misfired or not roll.succeeds():
        outcome = Outcome.MISFIRE if misfired else Outcome.MISS
        play.verdict(outcome)
        return Landing(outcome, aim.fragile and not roll.natural_at_least(2))
    margin = 0
    while roll.beats_by(MARGIN * (margin + 1)):
        margin += 1
    if aim.direct and roll.natural_at_least(aim.threat):
        confirmation = play.check(replace(aim.check, rule="critical", title="confirmation"))
        if confirmation.succeeds():
            play.verdict(Outcome.CRITICAL)
            totals = roll.total() if detailed else 0, confirmation.total() if play.narrating else 0
            return Landing(Outcome.CRITICAL, False, margin, *totals)
    play.verdict(Outcome.HIT)
    return Landing(Outcome.HIT, False, margin)
