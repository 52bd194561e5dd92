"""Between attacks: what weapons cost and weigh, ammunition, and harm from outside."""

import re
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from math import ceil
from typing import Annotated

from pommel.errors import BadInput
from pommel.games.phased.profile import profile_in
from pommel.games.phased.situation import Situation
from pommel.games.phased.state import Fighter, Scene
from pommel.games.phased.weapon import WEAPONS, Weapon, damage_type
from pommel.kernel import Amount, Finding, Play, Referee, Setup, shown
from pommel.kernel.options import scene as option
from pommel.toolkit.harm import GivenDamage, read_amount


class Carrying(Situation, frozen=True, kw_only=True):
    carrying: Annotated[tuple[str, ...], option("Weapons carried: 'sword, 4 dagger'.", common=True)] = ()


class Counting(Situation, frozen=True, kw_only=True):
    shots: Annotated[int, option("How many shots, or weapons to throw.", 1, 10_000, True)] = 1


class Harm(Situation, frozen=True, kw_only=True):
    amount: Annotated[GivenDamage | None, option("The damage: 12, or 3d6.", common=True, parse=read_amount)] = None
    harm_type: Annotated[str, option("Its damage type.", common=True, parse=damage_type)] = ""


def encumbrance_of(referee: Referee, weapon: Weapon, count: int) -> Amount:
    if weapon.ep is None:
        referee.assume(f"ep of {weapon.name}", f"{weapon.name} has no EP in the catalog, and counts as 0")
        return 0
    bundles = Fraction(count, weapon.ep.bundle)
    return weapon.ep.points * referee.decide("part-bundles", whole=Fraction(ceil(bundles)), share=bundles)


def burden(referee: Referee, carried: Mapping[Weapon, int], limit: int | None) -> Finding:
    points = sum(encumbrance_of(referee, weapon, count) for weapon, count in carried.items())
    fits = limit is None or points <= limit
    against = "" if limit is None else f", {'within' if fits else 'over'} the limit of {limit}"
    names = ", ".join(weapon.name for weapon in carried)
    return Finding("encumbrance", f"The load of {names} is {shown(points)} EP{against}.", allowed=fits)


def _price(each_gp: Fraction | None, count: int) -> str:
    return "at a price that the GM sets" if each_gp is None else f"for {shown(each_gp * count)} gp"


def _listed(referee: Referee, setup: Setup[Weapon, Carrying]) -> Counter[Weapon]:
    carried = Counter([setup.main.weapon] if setup.arm else [])
    for text in setup.situation.carrying:
        found = re.fullmatch(r"(?:([0-9]{1,4}) ?[x×]? )?(.+?)(?: [x×] ?([0-9]{1,4}))?", text, re.S)
        assert found is not None
        weapon = setup.catalog.get(WEAPONS, found[2].removesuffix("s"), referee)
        carried[weapon or setup.catalog.find(WEAPONS, found[2], referee)] += int(found[1] or found[3] or 1)
    return carried


def _owned(setup: Setup[Weapon, Carrying], actor: Fighter) -> Counter[Weapon]:
    """Weapons to throw are as many as were counted."""
    carried = Counter(setup.other_arm(item.id).weapon for item in actor.items)
    for weapon in carried:
        if (count := actor.spares(weapon.name)) is not None:
            carried[weapon] = count
    return +carried


def carry(setup: Setup[Weapon, Carrying], scene: Scene, play: Play) -> Scene:
    profile_in(setup.catalog, play)
    whole_kit = scene.actor.items and not setup.situation.carrying
    carried = _owned(setup, scene.actor) if whole_kit else _listed(play, setup)
    if not carried:
        raise BadInput("Name the weapons, as in --carrying 'sword, 4 daggers'.", field="carrying")
    play.begin("Weapons carried")
    for weapon, count in carried.items():
        points = shown(encumbrance_of(play, weapon, count))
        play.effect("weapon-entry", f"{count} × {weapon.name}: {points} EP, {_price(weapon.cost_gp, count)}.")
    load = burden(play, carried, setup.situation.ep_limit)
    play.effect(load.rule, load.text)
    play.verdict("carried" if load.allowed else "overloaded")
    return scene


def _restock(setup: Setup[Weapon, Counting], scene: Scene, play: Play, verb: str, terms: str) -> Scene:
    weapon, count = setup.main.weapon, setup.situation.shots
    profile_in(setup.catalog, play)
    if not weapon.stock:
        play.forbid("ammunition", f"{weapon.name} has no ammunition, and is not thrown.")
    stock = weapon.stock or weapon.name
    owned = (scene.actor.spares(stock) or 0) + count
    play.begin(f"{verb} {stock}")
    play.effect("ammunition", f"{count} {terms}, which makes {owned}.")
    return scene.with_actor(scene.actor.with_stock(stock, owned))


def buy(setup: Setup[Weapon, Counting], scene: Scene, play: Play) -> Scene:
    weapon = setup.main.weapon
    price = _price(weapon.cost_gp if weapon.melee else None, setup.situation.shots)
    scene = _restock(setup, scene, play, "Buy", f"bought {price}")
    play.verdict("bought")
    return scene


def recover(setup: Setup[Weapon, Counting], scene: Scene, play: Play) -> Scene:
    scene = _restock(setup, scene, play, "Recover", "picked up")
    play.verdict("recovered")
    return scene


def damage(setup: Setup[Weapon, Harm], scene: Scene, play: Play) -> Scene:
    harm = setup.situation
    if harm.amount is None:
        play.ask("amount", "How much damage?")
    play.begin(f"Damage to {harm.target_name}")
    play.deal(harm.amount.damage("attack-roll", f"{harm.harm_type} damage".lstrip(), type=harm.harm_type))
    play.verdict("damaged")
    return scene
