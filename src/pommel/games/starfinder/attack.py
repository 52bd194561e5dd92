"""An attack's course among the creatures that it can touch: one, a cone, a line or an explosion."""

from fractions import Fraction

from pommel.games.starfinder.cost import farthest
from pommel.games.starfinder.damage import Payload, SharedRoll, deal
from pommel.games.starfinder.foes import Foe
from pommel.games.starfinder.scatter import ON_THE_POINT, scattered
from pommel.games.starfinder.state import Fighter, plural
from pommel.games.starfinder.strike import (
    Volley,
    afflicted,
    check_against,
    engulfed,
    is_concealed,
    modifiers,
    outcome_of,
)
from pommel.kernel import Check, Outcome, Play, total

Crowd = tuple[Fighter, ...]
"""The target and the further targets."""

POINT_AC = 5


def fire(
    play: Play, volley: Volley, spent: tuple[tuple[int, Fraction | None], ...], reached: int, crowd: Crowd
) -> Crowd:
    for count, price in spent:
        play.spend(count, price)
    area = "" if volley.use.melee else volley.use.weapon.form.area
    if volley.manner.automatic or area == "blast":
        return _cone(play, volley, reached, crowd)
    if area == "explode":
        return _explosion(play, volley, crowd)
    if area == "line" and len(volley.use.foes) > 1:
        return _line(play, volley, crowd)
    return _strike(play, volley, volley.use.foes[0], crowd[0], None), *crowd[1:]


def _payload(play: Play, volley: Volley, shared: SharedRoll | None) -> Payload:
    return shared.of(play, volley.payload) if shared else volley.payload


def _shared(play: Play, volley: Volley) -> SharedRoll | None:
    """The odds give each creature's damage by itself, which a shared roll would not change."""
    return SharedRoll() if play.narrating and len(volley.use.foes) > 1 else None


def _strike(play: Play, volley: Volley, foe: Foe, victim: Fighter, shared: SharedRoll | None) -> Fighter:
    check = play.recall(check_against, volley, foe, victim)
    outcome = play.part(_land, volley, foe, check, is_concealed(volley, foe, victim), shared)
    return victim if outcome is Outcome.MISS else afflicted(play, volley, foe, victim, outcome is Outcome.CRITICAL)


def _land(play: Play, volley: Volley, foe: Foe, check: Check, concealed: bool, shared: SharedRoll | None) -> Outcome:
    outcome = outcome_of(play, play.check(check), concealed, not volley.manner.automatic)
    play.verdict(outcome, foe.index)
    if outcome is not Outcome.MISS:
        deal(play, _payload(play, volley, shared), foe, outcome is Outcome.CRITICAL)
    return outcome


def _within(play: Play, volley: Volley) -> list[Foe]:
    """Those whom a cone or line covers, nearest first. The first target was vetted with the options."""
    rule, limit = farthest(volley.use, volley.manner)
    foes = sorted(volley.use.foes, key=lambda each: each.distance_ft)
    beyond = [foe for foe in foes if foe.index and foe.distance_ft > limit]
    for foe in beyond:
        play.effect(rule, f"{foe.name} is past the {limit} ft. that the attack covers.")
    return [foe for foe in foes if foe not in beyond]


def _spared(play: Play, foe: Foe, rule: str, why: str) -> None:
    play.begin(rule.capitalize())
    play.effect(rule, why)
    play.verdict(Outcome.MISS, foe.index)


def _cone(play: Play, volley: Volley, reached: int, crowd: Crowd) -> Crowd:
    after, shared = list(crowd), _shared(play, volley)
    for place, foe in enumerate(_within(play, volley)):
        if reached and place >= reached:
            _spared(play, foe, "automatic", f"The ammunition ran out after {plural(reached, 'creature')}.")
            continue
        if place:
            play.begin("Automatic" if reached else "Blast")
        after[foe.index] = play.part(_strike, volley, foe, crowd[foe.index], shared)
    return tuple(after)


def _line(play: Play, volley: Volley, crowd: Crowd) -> Crowd:
    after, foes = list(crowd), _within(play, volley)
    guarded = any(foe.guard.alters(each.types) for foe in foes[:-1] for each in volley.payload.portions)
    may_stop = guarded or volley.payload.archaic or not volley.payload.portions
    shared = SharedRoll() if play.narrating or may_stop else None
    first = play.recall(check_against, volley, foes[0], crowd[foes[0].index])
    roll, struck, stopper = play.check(first), False, None
    for foe in foes:
        victim = crowd[foe.index]
        if stopper:
            _spared(play, foe, "line", f"{stopper.name} took no damage, and stopped the line.")
            continue
        check = play.recall(check_against, volley, foe, victim)
        if foe is not foes[0] and play.narrating:
            play.begin("Line")
            play.effect("line", f"The same roll of {roll.total()} meets {check.against_name} {check.against}.")
        harder_by = check.against - first.against + int(total(first.modifiers) - total(check.modifiers))
        outcome = outcome_of(play, roll, is_concealed(volley, foe, victim), not struck, harder_by)
        play.verdict(outcome, foe.index)
        if outcome is not Outcome.MISS:
            struck, critical = True, outcome is Outcome.CRITICAL
            dealt = deal(play, _payload(play, volley, shared), foe, critical)
            if may_stop and not any(each.got_through() for each in dealt):
                stopper = foe
            after[foe.index] = afflicted(play, volley, foe, victim, critical)
    return tuple(after)


def _explosion(play: Play, volley: Volley, crowd: Crowd) -> Crowd:
    """The first target stands at the point aimed at, so it is the one that a critical reaches."""
    foes, burst = volley.use.foes, volley.use.weapon.form.burst
    assert burst is not None
    steps, dc = modifiers(volley, foes[0])
    roll = play.check(Check("attack-roll", "attack", steps, POINT_AC, "the point's AC", fails_to=1, passes_from=20))
    outcome = outcome_of(play, roll, False, True)
    play.verdict(outcome)
    landing = play.part(scattered, len(foes) > 1, burst.radius_ft, dc) if outcome is Outcome.MISS else ON_THE_POINT
    if burst.smoke:
        play.effect("grenade-effects", f"A radius of {burst.radius_ft} ft. fills with {burst.smoke}.")
        if not (volley.payload.portions or burst.timed):
            return crowd
    caught = [foe for foe in foes if landing.feet_to(foe) <= burst.radius_ft]
    critical = outcome is Outcome.CRITICAL
    payload = volley.payload.thrown(play, critical) if caught and play.narrating else volley.payload
    after = list(crowd)
    for foe in foes:
        if foe in caught:
            if foe.index:
                play.begin("Explode")
                play.verdict(Outcome.HIT, foe.index)
            after[foe.index] = play.part(
                _caught, volley, payload, foe, crowd[foe.index], critical and not foe.index, dc
            )
        elif foe.index:
            _spared(play, foe, "explode", f"It is {landing.feet_to(foe)} ft. from the explosion, outside the radius.")
    return tuple(after)


def _caught(
    play: Play, volley: Volley, payload: Payload, foe: Foe, victim: Fighter, critical: bool, dc: int
) -> Fighter:
    saved = play.part(_saved, payload, foe, critical, dc)
    if not saved:
        victim = engulfed(play, volley, foe, victim, dc)
    return afflicted(play, volley, foe, victim, critical, dc)


def _saved(play: Play, payload: Payload, foe: Foe, critical: bool, dc: int) -> bool:
    saved = foe.saves(play, "explode", "Reflex", dc)
    deal(play, payload, foe, critical, saved)
    return saved
