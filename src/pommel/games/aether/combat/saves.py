"""Saves and skill checks: a handful of dice and a score, against a DR."""

from collections.abc import Sequence
from fractions import Fraction

from pommel.dice.pool import Formula, Pool
from pommel.games.aether.combat.damage import fix_dice
from pommel.games.aether.combat.edges import tell_edges
from pommel.games.aether.combat.wounds import HINDERS_SAVES, hindrance, is_under
from pommel.games.aether.options import Save, SaveScore, Situation
from pommel.games.aether.state import Fighter
from pommel.games.aether.traits.hooks import Edge
from pommel.kernel import Amount, Play, Referee, shown
from pommel.messages import Mention, Message

_DIE_FOR_QUARTERS = {1: 3, 2: 6, 3: 8}


def roll_check(play: Play, rule: str, title: str, dice: Formula, edges: Sequence[Edge]) -> Amount:
    """What the dice come to, with those that advantage sets."""
    tell_edges(play, edges)
    pools, fixed = fix_dice(play, dice, 0, sum([each.by for each in edges]))
    rolled: Amount = sum([play.roll(rule, title, pool) for pool in pools])
    for step in fixed:
        play.effect(step.rule, f"{step.label}: {shown(step.value)}.")
        rolled += step.value
    return rolled


def called_edges(situation: Situation) -> list[Edge]:
    return [Edge("advantage", "the GM's call", by) for by in (situation.advantage, -situation.disadvantage) if by]


def save_score(referee: Referee, situation: Situation, save: Save) -> SaveScore:
    given: SaveScore | None = getattr(situation, save)
    if given:
        return given
    if save is Save.REFLEX and (situation.agi or situation.target_dex):
        return SaveScore((situation.agi + situation.target_dex) / 2, max(situation.agi, situation.target_dex))
    referee.assume(save, Message("{}", Mention(save, "0")))
    return SaveScore(Fraction(0), Fraction(0))


def save_dice(score: SaveScore) -> Formula:
    whole, quarters = divmod(int(score.score * 4), 4)
    pools = [Pool(whole, 10)] if whole else []
    return Formula((*pools, Pool(1, _DIE_FOR_QUARTERS[quarters])) if quarters else (*pools,))


def wound_edges(situation: Situation, saver: Fighter) -> list[Edge]:
    return [hindrance(HINDERS_SAVES)] * is_under(HINDERS_SAVES, saver.hp, situation.hp)


def saves(play: Play, situation: Situation, save: Save, dr: Amount, edges: Sequence[Edge]) -> bool:
    """The situation's target makes it."""
    score, title = save_score(play, situation, save), f"{save.capitalize()} save"
    total = roll_check(play, "saves", title, save_dice(score), edges) + score.bonus
    verdict = "succeeds" if total >= dr else "fails"
    play.effect("saves", f"{situation.target_name}'s {title} {verdict}: {shown(total)} against DR {shown(dr)}.")
    return total >= dr
