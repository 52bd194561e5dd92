"""Dice that are thrown ahead, shared and saved against: the odds of small rules, against rolling every face."""

from collections import defaultdict

import pytest

from pommel.dice.pool import Pool
from pommel.exact.engine import Engine
from pommel.kernel import Check, Damage, House, Play, Reduce, Referee, Term, reused
from tests.support.naive import every_roll

D4, D3 = Term("rule", "own", Pool(1, 4)), Term("rule", "more", Pool(2, 3))
SAVE = Check("rule", "save", (), 2, sides=8, fails_to=1, passes_from=8)


def less(by, *dice):
    return Damage(dice, stages=(Reduce("rule", "armor", by),))


def dealt_twice_to_the_target(play):
    thrown = play.throw(D3, "")
    play.deal(less(0, thrown))
    play.deal(less(3, thrown))


def asked_and_then_shared(play):
    first, second = play.throw(D4, ""), play.throw(D4, "")
    through = play.deal(less(7, first, D3, second), 1).got_through()
    return through, play.deal(less(3, second, first)).got_through()


def shared_and_then_asked(play):
    thrown = play.throw(D4, "")
    play.deal(less(0, thrown, D3))
    return play.deal(less(2, thrown), 1).amount()


def saved_against(play):
    dealt = play.deal(less(3, play.throw(D3, ""), D4))
    return play.resist(SAVE, dealt), dealt.got_through(), play.resist(SAVE, dealt)


def saved_against_by_a_bystander(play):
    thrown = play.throw(D4, "")
    first = play.resist(SAVE, play.deal(less(0, thrown, D3), 1))
    return first, play.resist(SAVE, play.deal(less(0, thrown)))


def past_saving(play):
    return play.resist(Check("rule", "save", (), 30, passes_from=20), play.deal(less(0, D3)))


@reused
def _ask(play: Play, thrown):
    return play.deal(less(2, thrown)).got_through()


def seen_in_another_rule(play):
    thrown = play.throw(D4, "", seen=True)
    return _ask(play, thrown), _ask(play, thrown)


def branches(rule):
    return Engine(Referee(House({}))).branches(rule)


@pytest.mark.parametrize(
    "rule",
    [
        dealt_twice_to_the_target,
        asked_and_then_shared,
        shared_and_then_asked,
        saved_against,
        saved_against_by_a_bystander,
        past_saving,
        seen_in_another_rule,
    ],
)
def test_the_odds_are_those_of_every_roll(rule):
    exact, rolled = defaultdict(float), defaultdict(float)
    for ending, _, share in branches(rule):
        for amount, chance in enumerate(share.blow((), None)[0]):
            exact[ending, amount] += chance
    for ending, play, chance in every_roll(House({}), rule):
        rolled[ending, sum(harm.amount for _, harm in play.unapplied if not harm.to)] += chance
    assert {key: chance for key, chance in exact.items() if chance} == pytest.approx(dict(rolled), abs=1e-12)


def test_dice_that_nobody_asks_about_make_no_branch():
    def shared(play):
        thrown = play.throw(D3, "")
        return [play.deal(less(1, thrown), to) for to in range(3)] and thrown.total

    assert [ending for ending, _, _ in branches(shared)] == [None]


def test_unseen_dice_cannot_be_asked_about_in_another_rule():
    with pytest.raises(AssertionError, match="seen"):
        branches(lambda play: _ask(play, play.throw(D4, "")))
