"""What conditions do at a table besides changing rolls: they build up, empty hands, knock out and kill."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import replace

from pommel.errors import BadInput, PommelError
from pommel.games.starfinder.combat.confusion import must_roll, roll_confusion
from pommel.games.starfinder.combat.wielding import can_fall, fitting, let_fall
from pommel.games.starfinder.conditions import (
    ABILITY_DAMAGE,
    CONDITIONS,
    CONFUSED,
    DEAD,
    DYING,
    FALLEN,
    FATIGUED,
    FEARS,
    FRIGHTENED,
    IMMOBILE,
    LOST_ARM,
    NEGATIVE_LEVEL,
    PANICKED,
    PROVOKED,
    UNCONSCIOUS,
    Injury,
)
from pommel.games.starfinder.encounter.dying import hit_points_set
from pommel.games.starfinder.equipment.weapon import Arm, Combatant
from pommel.games.starfinder.options import Ability
from pommel.games.starfinder.state import Fighter
from pommel.kernel import TARGET, Condition, Play, Referee
from pommel.messages import Message, plural

_BY_NAME = {each.id: each for each in CONDITIONS}
_DROPPING = CONDITIONS.where(lambda each: each.drops_held)
_SAPPING = CONDITIONS.where(lambda each: each.ability)
_WATCHED = CONDITIONS.where(lambda each: each in (*_DROPPING, *_SAPPING, LOST_ARM, NEGATIVE_LEVEL, PROVOKED))


def give_condition(referee: Referee, who: Combatant, condition: Condition) -> Fighter:
    """Those that build up do so. Any other takes the place of the old, so that the GM can correct it."""
    kind, creature = _BY_NAME.get(condition.name), who.creature
    if kind is DEAD:
        return creature.slain()
    if kind is DYING:
        return creature.emptied().fallen(DYING)
    if isinstance(kind, Injury) and (kind.ability or kind is NEGATIVE_LEVEL or not condition.dice):
        after = kind.inflict(creature, kind.times(_points(condition), condition.rounds))
        return _with_points(who, after, creature.drained - after.drained) if kind is NEGATIVE_LEVEL else after
    if kind and kind in (*FEARS, FATIGUED):
        return kind.inflict(creature, condition)
    return creature.with_condition(condition)


def _points(condition: Condition) -> int:
    if not (points := condition.dice or "1").isdecimal() or not int(points):
        raise BadInput(Message("{damage}: give the points of {} as a number from 1.", condition.name), field="damage")
    return int(points)


def _with_points(who: Combatant, creature: Fighter, change: int) -> Fighter:
    """With so many more hit points and stamina, within their bounds."""
    if creature.hp is None or creature.down:
        return creature
    hp = Fraction(max(min(creature.hp + change, who.situation.full_hp or 0), 0))
    creature = replace(creature, hp=hp, stamina=max(min(creature.stamina + change, who.situation.stamina), 0))
    return creature if hp else hit_points_set(replace(who, creature=creature.emptied()))


def clear_condition(who: Combatant, name: str) -> Fighter:
    kind, before = _BY_NAME.get(name), who.creature
    if kind is None:
        return before.without_condition(name)
    creature = kind.end(before)
    if kind is NEGATIVE_LEVEL:
        return _with_points(who, creature, before.drained)
    if kind.ability and _is_sapped(who, kind.ability) and not creature.down:
        return UNCONSCIOUS.end(creature)
    return creature.fallen(UNCONSCIOUS) if kind in (DYING, DEAD) and creature.down else creature


def turn_begins(play: Play, who: Combatant) -> Fighter:
    creature = who.creature
    if IMMOBILE.on(creature):
        return creature
    if fear := next((each for each in (PANICKED, FRIGHTENED) if each.on(creature)), None):
        play.effect(fear.rule, f"{who.name} is {fear.id}, and flees if it can.")
    if provoked := PROVOKED.on(creature):
        play.effect(CONFUSED.rule, f"{who.name} is confused, and attacks {provoked.source}.")
    return (
        roll_confusion(play, creature, who.name, who.situation.strength, TARGET)[0] if must_roll(creature) else creature
    )


def reconciled(play: Play, who: Combatant, everyone: Mapping[str, Combatant]) -> Fighter:
    if not _WATCHED.on(who.creature) or DEAD.on(who.creature):
        return who.creature
    for rule in _drop_all, _drop_excess, _succumb:
        who = replace(who, creature=rule(play, who))
    if provoked := PROVOKED.on(who.creature):
        foe = everyone.get(provoked.source)
        if foe is None or foe.name == who.name or foe.creature.down or not CONFUSED.on(who.creature):
            return PROVOKED.end(who.creature)
    return who.creature


def _drop_all(play: Play, who: Combatant) -> Fighter:
    """A stat line's weapon is in no hand, so it is the one last used that falls."""
    creature = who.creature
    for kind in _DROPPING.on(creature)[:1]:
        held = creature.held or ()
        for id in dict.fromkeys((*held, who.weapon)):
            arm = _arm(who, id)
            if arm and (id in held or arm.printed) and can_fall(creature, arm):
                play.effect(kind.rule, f"{who.name} is {kind.id}, and drops {id}.")
                creature = let_fall(creature, arm)
    return creature


def _drop_excess(play: Play, who: Combatant) -> Fighter:
    creature = who.creature
    if not (LOST_ARM.on(creature) and creature.held):
        return creature
    before, kept = creature.held, fitting(creature.held, creature.hands_of(who.situation))
    for id in dict.fromkeys(before):
        if (left := kept.count(id)) < before.count(id):
            fate = f"has {id} in only {plural(left, 'hand')}" if left else f"loses hold of {id}"
            play.effect(LOST_ARM.rule, f"{who.name} is short of an arm, and {fate}.")
            if not left and (arm := _arm(who, id)) and can_fall(creature, arm):
                creature = let_fall(creature, arm)
    return creature if kept == before else replace(creature, held=kept)


def _arm(who: Combatant, id: str) -> Arm | None:
    try:
        return who.setup(id).main if id else None
    except PommelError:
        return None


def _is_sapped(who: Combatant, ability: Ability) -> bool:
    return ABILITY_DAMAGE[ability].times_on(who.creature) >= who.situation.score(ability)


def _succumb(play: Play, who: Combatant) -> Fighter:
    """Nothing kills for want of a figure: the sheet must give the level or the Constitution."""
    creature, situation = who.creature, who.situation
    level = int(Fraction(situation.cr)) if situation.target_level is None and situation.cr else situation.target_level
    if level is not None and NEGATIVE_LEVEL.times_on(creature) >= max(level, 1):
        play.effect(NEGATIVE_LEVEL.rule, f"{who.name} has as many negative levels as levels, and dies.")
        return creature.slain()
    for kind in _SAPPING.on(creature):
        if kind.ability and _is_sapped(who, kind.ability):
            reached = f"{who.name}'s {kind.id} reaches its score of {situation.score(kind.ability)}"
            if kind.ability is not Ability.CONSTITUTION and not FALLEN.on(creature):
                play.effect(kind.rule, f"{reached}, and knocks it out.")
                creature = UNCONSCIOUS.inflict(creature)
            elif kind.ability is Ability.CONSTITUTION and situation.con is not None:
                play.effect(kind.rule, f"{reached}, and kills it.")
                return creature.slain()
    return creature
