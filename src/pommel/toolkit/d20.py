"""Rolls of a d20 on which a natural 1 always fails and a natural 20 always succeeds."""

from pommel.kernel import Check, Play, Step, counted, whole_total


def d20_check(rule: str, title: str, modifiers: tuple[Step, ...], against: int, name: str, advantage: int = 0) -> Check:
    return Check(rule, title, modifiers, against, name, advantage=advantage, fails_to=1, passes_from=20)


def attack_check(
    modifiers: tuple[Step, ...], name: str, defense: tuple[Step, ...], advantage: int = 0, *, explain: bool = False
) -> Check:
    """The steps of the defense are shown if there are several, or with `explain`."""
    shown = defense if explain or len(defense) > 1 else ()
    against = whole_total(defense)
    return Check("attack-roll", "attack", modifiers, against, name, shown, advantage, fails_to=1, passes_from=20)


def saves(play: Play, rule: str, save: str, dc: int, bonus: int, *more: Step, advantage: int = 0) -> bool:
    modifiers = counted(Step(rule, save, bonus), *more)
    return play.check(d20_check(rule, f"{save} save", modifiers, dc, "DC", advantage)).succeeds()
