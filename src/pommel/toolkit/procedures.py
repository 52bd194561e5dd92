"""Declaring a procedure, and the stock ones. A game decides what they cost and when they are refused."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, get_args

from pommel.kernel import Amount, Play, Procedure, Scene, Setup, shown
from pommel.kernel.state import C

Run = Callable[[Setup[Any, Any], Scene[C], Play], Scene[C]]


def procedure(
    summary: str,
    example: str,
    *,
    weapon: Literal["needed", "optional", "none"] = "needed",
    targeted: bool = False,
    by_target: bool = False,
    follows: bool = False,
    lead_in: str = "",
    off_turn: bool = False,
    any_weapon: bool = False,
    is_free: Callable[[Setup[Any, Any], Scene[Any]], bool] | None = None,
) -> Callable[[Run[C]], Procedure[C]]:
    """Make a function a `Procedure`. It has the function's name, and the options that its `setup` is typed with."""

    def declared(run: Run[C]) -> Procedure[C]:
        name, options = run.__name__.replace("_", "-"), get_args(run.__annotations__["setup"])[1]
        roles = targeted or by_target, by_target
        return Procedure(
            name, summary, run, options, example, weapon, *roles, follows, lead_in, off_turn, any_weapon, is_free
        )

    return declared


def report(play: Play, title: str, rule: str, text: str, outcome: str) -> None:
    """All that there is to tell of something done without dice."""
    play.begin(title)
    play.effect(rule, text)
    play.verdict(outcome)


def priced(price: Amount | None, money: str = "gp") -> str:
    return "at a price that the GM sets" if price is None else f"for {shown(price)} {money}"


def buy(play: Play, rule: str, actor: C, goods: Mapping[str, int], price: str) -> C:
    """Add so many of each to the stock. `price` is as `priced` words it."""
    for name, count in goods.items():
        actor = actor.with_more_stock(name, count)
    bought = " and ".join([f"{name} ({count})" for name, count in goods.items()])
    owned = " and ".join([str(actor.spares(name)) for name in goods])
    report(play, f"Buy {next(iter(goods))}", rule, f"{bought} bought {price}. That makes {owned}.", "bought")
    return actor


def recover(play: Play, rule: str, actor: C, stock: str, found: int, spare: int | None = None) -> C:
    """Pick up what was thrown or shot. So many of those `found` are `spare` and go to the stock; else all do."""
    report(play, f"Recover {stock}", rule, f"{found} picked up.", "recovered")
    spare = found if spare is None else spare
    return actor.with_more_stock(stock, spare) if spare else actor


def nothing_to_recover(play: Play, rule: str, name: str) -> None:
    play.forbid(rule, f"No {name} is lying where it was thrown.")


def repair(play: Play, rule: str, name: str) -> None:
    report(play, f"Repair {name}", rule, f"{name[:1].upper()}{name[1:]} is sound again.", "repaired")
