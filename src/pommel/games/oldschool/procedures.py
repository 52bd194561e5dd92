"""Everything besides an attack that `resolve` and a table can do."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pommel.games.oldschool import escape, garrote, initiative, maneuvers, pulling, struggle, upkeep
from pommel.games.oldschool.situation import Situation
from pommel.games.oldschool.state import Fighter
from pommel.kernel import ACTOR, TARGET, Procedure

_Maker = Callable[..., Procedure[Any]]
_aimed: _Maker = partial(Procedure, targeted=True)
_open: _Maker = partial(_aimed, weapon="optional")
_wielders: _Maker = partial(_open, follows=True)
_targets: _Maker = partial(_wielders, by_target=True)

_HAULING = "lasso --distance 20 --str 16 --weight 200 --target-weight 150"
_HAULED = "lasso --distance 20 --target-str 18 --weight 150 --target-weight 600"

PROCEDURES: tuple[Procedure[Fighter], ...] = (
    _open(
        "initiative",
        "See who acts first.",
        initiative.initiative,
        initiative.Racing,
        "dagger --against halberd --initiative tied",
    ),
    _open(
        "speed-tie",
        "Break a tied initiative by speed factor.",
        initiative.speed_tie,
        initiative.Racing,
        "dagger --against 7",
    ),
    _aimed(
        "strike",
        "Attack, for the chance of a trip, a dismount or a knock-out.",
        maneuvers.strike,
        Situation,
        "guisarme --ac 6",
    ),
    _open("pummel", "Strike to subdue, with a fist or a pommel.", maneuvers.pummel, Situation, "--str 17 --ac 8"),
    _aimed("disarm", "Try to disarm.", maneuvers.disarm, struggle.Judged, "ranseur --result success"),
    _aimed(
        "snag",
        "Catch a target with a bola, chain, harpoon, lasso or whip.",
        maneuvers.snag,
        Situation,
        "lasso --ac 8 --distance 20",
    ),
    _open("envelop", "Throw a net.", maneuvers.envelop, Situation, "--contact-ac 9 --distance 20"),
    _targets(
        "cut-line",
        "The target cuts the line, or untangles one that no one holds.",
        escape.cut_line,
        escape.Cutting,
        "lasso --blade scimitar --target-str 18/51",
    ),
    _targets("cut-net", "The target saws at the net.", escape.cut_net, escape.Sawing, "net --helpers 1"),
    _targets("remove-net", "The target lifts the net off.", escape.remove_net, Situation, "net"),
    _targets(
        "fight-pull",
        "The target digs in against the next pull.",
        partial(pulling.fight_pull, TARGET),
        Situation,
        _HAULING,
    ),
    _targets(
        "pull-wielder", "The target drags the wielder closer.", partial(pulling.pull, TARGET), pulling.Pulling, _HAULED
    ),
    _wielders("pull", "The wielder drags the target closer.", partial(pulling.pull, ACTOR), pulling.Pulling, _HAULING),
    _wielders(
        "hold-fast",
        "The wielder digs in against the next pull.",
        partial(pulling.fight_pull, ACTOR),
        Situation,
        _HAULED,
    ),
    _wielders("let-go", "The wielder drops the line.", pulling.let_go, Situation, "lasso"),
    _open(
        "garrote",
        "Garrote a helpless, surprised or fighting target.",
        garrote.garrote,
        Situation,
        "--hold neck --str 17",
    ),
    _wielders(
        "strangle", "The wielder keeps the garrote tight for a round.", garrote.strangle, Situation, "garrote --str 17"
    ),
    _targets(
        "break-free",
        "The target wrestles out of the garrote.",
        struggle.break_free,
        struggle.Judged,
        "garrote --result failure",
    ),
    _targets(
        "break-garrote",
        "The target snaps or cuts the garrote.",
        struggle.break_garrote,
        Situation,
        "garrote --target-str 17 --blade dagger",
    ),
    _targets(
        "strike-back",
        "The target attacks its strangler.",
        struggle.strike_back,
        struggle.StrikingBack,
        "garrote --blade scimitar --wielder-ac 7",
    ),
    _wielders("release", "The wielder frees the target, and keeps the weapon.", pulling.release, Situation, "whip"),
    Procedure("reload", "Load a crossbow.", upkeep.reload, Situation, "heavy crossbow", follows=True),
    Procedure("wield", "Take up a weapon, or change its grip.", upkeep.wield, Situation, "bastard sword --grip one"),
    Procedure(
        "recover",
        "Pick up a thrown or dropped weapon.",
        upkeep.recover,
        Situation,
        "dagger --state fight.json",
        follows=True,
        lead_in="attack oldschool dagger --thrown --spares 2 --state fight.json",
    ),
    Procedure(
        "repair",
        "Mend a broken weapon or a cut line.",
        upkeep.repair,
        Situation,
        "light mace --broken",
        follows=True,
    ),
    Procedure(
        "buy",
        "Buy ammunition, or weapons to throw.",
        upkeep.buy,
        upkeep.Buying,
        "short bow --shots 12 --material silver",
    ),
    Procedure(
        "commission", "Have a hand crossbow made.", upkeep.commission, Situation, "hand crossbow", weapon="optional"
    ),
    _aimed(
        "damage", "Take harm from outside.", upkeep.damage, upkeep.Harm, "--amount 2d6 --harm-type fire", weapon="none"
    ),
)
