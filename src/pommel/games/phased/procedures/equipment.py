"""Taking weapons up, and carrying them."""

import re
from collections import Counter
from typing import Annotated

from pommel import kernel
from pommel.errors import BadInput
from pommel.games.phased.combat.switching import opened, take_up
from pommel.games.phased.combat.two_weapons import wielded_in
from pommel.games.phased.combat.wielding import wielding_of
from pommel.games.phased.equipment.encumbrance import burden, encumbrance_of
from pommel.games.phased.equipment.profile import profile_in
from pommel.games.phased.equipment.reading import WEAPONS
from pommel.games.phased.equipment.weapon import Setup, Weapon
from pommel.games.phased.options import Situation
from pommel.games.phased.state import Fighter, Location, Scene
from pommel.kernel import Play, Referee, shown
from pommel.kernel.options import scene as option
from pommel.messages import Message
from pommel.toolkit.procedures import priced, procedure


class Carrying(Situation, frozen=True, kw_only=True):
    carrying: Annotated[tuple[str, ...], option("Weapons carried: 'sword, 4 dagger'.", common=True)] = ()


@procedure("Take up a weapon or a pair, or change grip.", "sword --secondary dagger")
def wield(setup: Setup, scene: Scene, play: Play) -> Scene:
    scene = take_up(play, wielded_in(play, setup), scene.with_actor(opened(play, scene.actor, setup)))
    play.verdict("wielded")
    return scene


@procedure("Wield the weapon that was only held.", "dagger --wielding sword", follows=True)
def switch(setup: Setup, scene: Scene, play: Play) -> Scene:
    actor, id = opened(play, scene.actor, setup), setup.main.id
    if actor.place_of(id) is Location.WIELDED:
        play.forbid("switching", f"{id} is already wielded.")
    elif actor.guard is None:
        play.forbid("switching", Message("Nothing is in hand. Name the weapon that {} replaces with {wielding}.", id))
    elif actor.place_of(id) is Location.STOWED:
        play.forbid("switching", f"A switch is between held weapons, and {id} is stowed. Use wield instead.")
    scene = take_up(play, [wielding_of(play, setup.main, setup.catalog)], scene.with_actor(actor))
    play.verdict("switched")
    return scene


@procedure(
    "Add up the EP and cost of weapons.",
    "--carrying 'sword, 4 daggers' --ep-limit 6",
    weapon="optional",
    off_turn=True,
    any_weapon=True,
)
def carry(setup: kernel.Setup[Weapon, Carrying], scene: Scene, play: Play) -> Scene:
    profile_in(setup.catalog, play)
    everything = scene.actor.items and not setup.situation.carrying
    carried = _owned(setup, scene.actor) if everything else _listed(play, setup)
    if not carried:
        raise BadInput(Message("Name the weapons, as in {carrying:sword, 4 daggers}."), field="carrying")
    play.begin("Weapons carried")
    for weapon, count in carried.items():
        points, price = shown(encumbrance_of(play, weapon, count)), weapon.cost_gp and weapon.cost_gp * count
        play.effect("weapon-entry", f"{count} × {weapon.name}: {points} EP, {priced(price)}.")
    load = burden(play, carried, setup.situation.ep_limit)
    play.effect(load.rule, load.text)
    play.verdict("carried" if load.allowed else "overloaded")
    return scene


def _listed(referee: Referee, setup: kernel.Setup[Weapon, Carrying]) -> Counter[Weapon]:
    carried = Counter([setup.main.weapon] if setup.arm else [])
    for text in setup.situation.carrying:
        found = re.fullmatch(r"(?:([0-9]{1,4}) ?[x×]? )?(.+?)(?: [x×] ?([0-9]{1,4}))?", text, re.S)
        assert found is not None
        weapon = setup.catalog.get(WEAPONS, found[2].removesuffix("s"), referee)
        carried[weapon or setup.catalog.find(WEAPONS, found[2], referee)] += int(found[1] or found[3] or 1)
    return carried


def _owned(setup: kernel.Setup[Weapon, Carrying], actor: Fighter) -> Counter[Weapon]:
    """Weapons to throw are as many as were counted."""
    carried = Counter(setup.other_arm(item.id).weapon for item in actor.items)
    for weapon in carried:
        if (count := actor.spares(weapon.name)) is not None:
            carried[weapon] = count
    return +carried
