"""Traits for making a charge, and for meeting one."""

from msgspec.structs import replace

from pommel.games.oldschool.equipment.sizes import Size
from pommel.games.oldschool.options import Situation
from pommel.games.oldschool.traits.handling import read_weapon_name
from pommel.games.oldschool.traits.hooks import Approach, Borrowing, Form, Trait
from pommel.kernel import Referee
from pommel.messages import Message

_NO_RIVAL = Message("the charger's weapon is the shorter (see {charger_length})")


def meets_charge(referee: Referee, now: Approach) -> bool:
    """Whether the target charges onto a weapon that is longer than its own."""
    rival_ft = now.situation.charger_length
    if not (now.melee and now.opening and now.situation.target_charging):
        return False
    if rival_ft is None:
        referee.assume("charger-length", _NO_RIVAL)
    return rival_ft is None or now.length_ft > rival_ft


def _brace(referee: Referee, now: Approach, large_only: bool) -> bool:
    big_enough = not large_only or now.situation.target_size >= Size.LARGE
    return now.situation.braced and big_enough and meets_charge(referee, now)


def _on_foot(_: Referee, form: Form, spear: str) -> Form:
    return form if form.situation.mounted else replace(form, borrows=Borrowing("lances", "On foot", spear))


def _lance_hands(situation: Situation) -> int | None:
    if situation.size is not Size.MEDIUM:
        return None
    return 1 if situation.mounted or situation.braced else 2


def _covers_lance(referee: Referee, situation: Situation, known: frozenset[str], own: frozenset[str]) -> bool:
    lance, spear = known == own, known == {"spear"}
    return (
        lance if situation.mounted else referee.decide("lance-on-foot", either=lance or spear, lance=lance, spear=spear)
    )


FAMILY = (
    Trait(
        "brace",
        "Set for a charge, it deals double to a charger whose weapon is shorter. Marked (L), it does so only "
        "to a Large one.",
        read=lambda text: text.startswith("l"),
        doubles=_brace,
        trial={"braced": True, "target_charging": True, "target_size": "large"},
    ),
    Trait(
        "lances",
        "On foot it has the figures of the spear or pike in brackets, and takes a man-sized wielder's two hands "
        "unless set for a charge.",
        read=read_weapon_name,
        spellings=("lance",),
        hands=_lance_hands,
        covered_by=_covers_lance,
        shape=_on_foot,
        options=("grip",),
        typical={"mounted": True},
    ),
    Trait(
        "mounted-charge",
        "It deals double when the wielder charges on a mount.",
        doubles=lambda _, now, __: now.melee and now.opening and now.form.situation.mounted and now.situation.charging,
        trial={"mounted": True, "charging": True},
    ),
)
