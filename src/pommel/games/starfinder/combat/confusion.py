"""What a confused creature does with its turn, and what being attacked does to a clouded mind."""

from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool
from pommel.games.starfinder.combat.targets import Foe
from pommel.games.starfinder.conditions import CONFUSED, FASCINATED, PROVOKED
from pommel.games.starfinder.state import Fighter
from pommel.kernel import Play, Referee, plain_damage, reused
from pommel.toolkit.conditions import Conditions

_CLOUDED = Conditions(CONFUSED, FASCINATED)
_FREE, _IDLE, _SELF_HARM, _NEAREST = _FATES = (
    "acts freely",
    "does nothing",
    "hurts itself",
    "attacks the nearest creature",
)


@reused
def _fate(play: Play) -> str:
    return _FATES[(play.roll(CONFUSED.rule, "confusion", Pool(1, 100)) - 1) // 25]


def must_roll(actor: Fighter) -> bool:
    return bool(CONFUSED.on(actor)) and not (actor.turn.confusion_rolled or PROVOKED.on(actor))


def roll_confusion(play: Play, actor: Fighter, name: str, strength: int, index: int) -> tuple[Fighter, bool]:
    """The creature, which stands at `index`, and whether it has lost its turn."""
    play.begin("Confusion")
    fate, actor = _fate(play), actor.with_turn(confusion_rolled=True)
    play.effect(CONFUSED.rule, f"{name} is confused, and {fate}.")
    if fate == _SELF_HARM:
        play.deal(plain_damage(CONFUSED.rule, "confusion", Formula((Pool(1, 8),), strength)), index)
    lost = fate in (_IDLE, _SELF_HARM)
    return replace(actor, turn=actor.turn.spent()) if lost else actor, lost


def check_target(referee: Referee, actor: Fighter, foe: Foe) -> None:
    provoked = PROVOKED.on(actor)
    if provoked and provoked.source not in ("", foe.situation.target_name):
        referee.forbid(CONFUSED.rule, f"A confused creature attacks its last attacker, who is {provoked.source}.")


def threatened(play: Play, victim: Fighter, name: str) -> Fighter:
    if FASCINATED.on(victim):
        play.effect(FASCINATED.rule, f"{name} is threatened, and no longer fascinated.")
        return FASCINATED.end(victim)
    return victim


def attacked(play: Play, victim: Fighter, foe: Foe) -> Fighter:
    """Whether or not it is hit."""
    if not _CLOUDED.on(victim):
        return victim
    return threatened(play, PROVOKED.inflict(victim) if CONFUSED.on(victim) else victim, foe.name)
