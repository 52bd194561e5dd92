"""What a weapon shoots or throws, and what it takes to have the next shot ready."""

from fractions import Fraction

from msgspec.structs import replace

from pommel.errors import BadInput, quoted
from pommel.games.celesia.combat.reactions import provoke
from pommel.games.celesia.combat.wielding import Wielding
from pommel.games.celesia.conditions import GRAPPLED
from pommel.games.celesia.equipment.damage_types import Powder
from pommel.games.celesia.equipment.gear import AMMUNITION, Ammunition
from pommel.games.celesia.equipment.weapon import Arm, Kind, Weapon
from pommel.games.celesia.options import AttackMode, Situation
from pommel.games.celesia.state import Fighter, Item, Wear
from pommel.games.celesia.traits import TRAITS
from pommel.games.celesia.traits.hooks import Way
from pommel.kernel import Catalog, Play, Referee, reused
from pommel.messages import plural
from pommel.toolkit.magazines import Magazine
from pommel.toolkit.sizes import Size

FREE_CARTRIDGES = 3


class Supply(Magazine, frozen=True, kw_only=True):
    """One load brings `batch` shots for `acts`; a `slow` one is only ready as the next turn starts. `loose_powder`
    is the stock that each load dips into. `hands` is how many the wielder has, if loading needs one of them free."""

    acts: int
    rule: str = "turn"
    batch: int = 1
    slow: bool = False
    free_loads: int = 0
    thrown: bool = False
    shatters: bool = False
    hands: int = 0
    powder: Powder | None = None
    loose_powder: str = ""
    barred: str = ""

    def load_acts(self, actor: Fighter) -> int:
        return 0 if actor.turn.free_loads < self.free_loads else self.acts

    def hindrance(self, actor: Fighter, item: Item) -> tuple[str, str] | None:
        """The rule that stops a load, and why."""
        if item.ruined and not self.thrown:
            return "explosion", f"{item.id} is {item.wear}."
        if item.dropped:
            return item.out_of_reach
        if not item.ruined and (item.loaded is None or item.loaded + item.ramming >= self.capacity):
            return self.rule, f"{item.id} needs no loading."
        for name in filter(None, (self.stock, self.loose_powder)):
            if actor.spares(name) == 0:
                return "ammunition", f"There is no {name} left."
        if actor.held and 0 < self.hands <= 1 + sum(id != item.id for id in actor.in_hand()):
            return self.rule, f"Loading a firearm takes a free hand. Wield {item.id} alone first."
        if self.hands and GRAPPLED.on(actor):
            return "grappled", "Loading a firearm takes two hands, and one who is grappled cannot use both."
        return (self.rule, self.barred) if self.barred else None

    def fresh(self, id: str) -> Item:
        return Item(id, self.capacity or None, ammo="" if self.thrown else self.stock, powder=self.powder)


def fitting(referee: Referee, weapon: Weapon, catalog: Catalog) -> tuple[Ammunition, ...]:
    """The listed ammunition that the weapon shoots, the usual kind first."""
    family = weapon.ammunition or ("ball" if weapon.muzzle_loaded else "")
    return _of_family(referee, catalog, family) if family else ()


@reused
def _of_family(_: Referee, catalog: Catalog, family: str) -> tuple[Ammunition, ...]:
    return tuple(each for each in catalog.values(AMMUNITION) if each.fits == family)


def ammunition_for(referee: Referee, arm: Arm, catalog: Catalog) -> Ammunition:
    weapon, wanted = arm.weapon, arm.situation.ammo.lower()
    kinds, scatters = fitting(referee, weapon, catalog), weapon.traits.permit(Way.PELLETS)
    if not wanted and scatters and referee.ruling("scatter-load") == "pellets":
        wanted = "pellets"
    if not kinds:
        pellets = Ammunition(f"{weapon.name} pellets", traits=frozenset(["pellets"]))
        kinds = (Ammunition(f"{weapon.name} shot"), *[pellets] * scatters)
    if not wanted:
        return kinds[0]
    words, powder = wanted.replace(",", " ").split(), arm.situation.powder
    named = [each for each in kinds if all(word in each.name.lower() for word in words)]
    named.sort(key=lambda each: each.powder(powder) not in (None, powder))
    listed = catalog.get(AMMUNITION, wanted, referee)
    chosen = named[0] if named and listed not in kinds else listed
    if chosen is None:
        known = "; ".join(each.name for each in kinds)
        raise BadInput(f"{quoted(wanted)} is not ammunition for {weapon.name}. It takes: {known}.", field="ammo")
    if chosen not in kinds and kinds[0].fits:
        referee.forbid("ammunition", f"{chosen.name} does not fit {weapon.name}, whose card lists what does.")
    if "pellets" in chosen.traits:
        TRAITS.require(referee, Way.PELLETS, weapon.traits, weapon.name)
    return chosen


def thrown_supply(weapon: Weapon) -> Supply:
    """Only what shatters costs anything to throw, since the rest can be picked up."""
    shatters = weapon.kind is Kind.SPLASH
    return Supply(
        stock=weapon.name,
        capacity=0 if weapon.group == "dart" and weapon.size <= Size.TINY else 1,
        acts=1,
        thrown=True,
        shatters=shatters,
        price=weapon.price_gp if shatters else Fraction(0),
    )


def supply_for(
    referee: Referee, arm: Arm, wielding: Wielding, ammo: Ammunition | None, catalog: Catalog
) -> Supply | None:
    weapon, situation = arm.weapon, arm.situation
    if ammo is None:
        return thrown_supply(weapon) if wielding.mode is AttackMode.THROWN else None
    supply = Supply(stock=ammo.name, capacity=weapon.capacity, acts=0, price=ammo.price_with(situation.powder))
    if weapon.kind is Kind.FIREARM:
        return _firearm(referee, supply, weapon, situation, wielding, ammo, catalog)
    acts = weapon.load_acts
    if weapon.capacity == acts == 1 and weapon.size >= Size.LARGE:
        acts = referee.decide("crossbow-load", light=1, heavy=2)
    return replace(supply, acts=max(acts - situation.rapid_reload, 0), batch=weapon.capacity)


def _firearm(
    referee: Referee,
    supply: Supply,
    weapon: Weapon,
    situation: Situation,
    wielding: Wielding,
    ammo: Ammunition,
    catalog: Catalog,
) -> Supply:
    powder = ammo.powder(situation.powder)
    barred = "Loading a firearm takes a free hand, and there is none." if situation.hands < 2 else ""
    supply = replace(
        supply,
        rule="firearm-loading",
        powder=powder or situation.powder,
        hands=situation.hands,
        barred=barred,
    )
    if not weapon.muzzle_loaded:
        return replace(supply, acts=1, free_loads=FREE_CARTRIDGES * situation.rapid_reload)
    if powder is None:
        dose = catalog.get(AMMUNITION, f"{situation.powder} powder") or Ammunition(f"{situation.powder} powder")
        price = None if supply.price is None else supply.price + (dose.price_gp or 0)
        supply = replace(supply, loose_powder=dose.name, price=price)
    if situation.underwater and not situation.magical_aid:
        supply = replace(supply, barred="A simple firearm cannot be loaded under water without magic.")
    helps = situation.rapid_reload + ("cartridge" in ammo.traits)
    if wielding.larger <= 0:
        return replace(supply, acts=3 - helps)
    acts = referee.decide("long-load", steps=min(4 - helps, 3), acts=3 - helps)
    return replace(supply, acts=acts, slow=not helps)


def load(play: Play, actor: Fighter, item: Item, supply: Supply, haste: bool) -> Fighter:
    """One load: a shot, a barrel, a case of bolts, or another weapon to throw."""
    play.begin(f"{'Draw' if supply.thrown else 'Load'} {item.id}")
    if hindrance := supply.hindrance(actor, item):
        play.forbid(*hindrance)
    if item.loaded and item.ammo and item.ammo != supply.stock:
        play.forbid("ammunition", f"{item.id} still holds {item.ammo}; fire that before loading another kind.")
    acts = supply.load_acts(actor)
    actor = actor.acting(play, acts, haste, f"{'Drawing' if supply.thrown else 'Loading'} {item.id}")
    if supply.acts and not acts:
        actor = actor.noting(free_loads=actor.turn.free_loads + 1)
    loaded = supply.capacity if item.loaded is None else item.loaded
    if supply.thrown and (item.ruined or not loaded):
        item, loaded = next_of_stack(actor, item, supply), 0
    room = max(supply.capacity - loaded - item.ramming, 0)
    actor, shots = supply.draw(play, actor, min(supply.batch, room))
    if supply.loose_powder and actor.spares(supply.loose_powder):
        actor, doses = actor.take_stock(supply.loose_powder, shots)
        play.spend(doses, 0)
    item = replace(item, ammo="" if supply.thrown else supply.stock, powder=supply.powder, loaded=loaded)
    item = replace(item, ramming=item.ramming + shots) if supply.slow else replace(item, loaded=loaded + shots)
    if supply.thrown and not supply.capacity:
        item = replace(item, loaded=None)
    if play.narrating:
        state = "Another is in hand" if supply.thrown else f"{item.loaded} of {supply.capacity} loaded"
        wait = " The shot is ready as the next turn starts." * supply.slow
        play.effect(supply.rule, f"{'Rammed home' if supply.slow else state}, for {plural(acts, 'act')}.{wait}")
    if acts:
        provoke(play, actor)
    return actor.with_item(item)


def next_of_stack(actor: Fighter, item: Item, supply: Supply) -> Item:
    """Each of a stack wears alone: the last one keeps its wear, and the sound ones are drawn first."""
    broken = 0 < (actor.spares(supply.stock) or 0) <= item.spare_broken
    return replace(
        item,
        wear=Wear.BROKEN if broken else Wear.SOUND,
        lying_broken=min(item.lying_broken + (item.wear is Wear.BROKEN), item.lying),
        spare_broken=item.spare_broken - broken,
    )


def let_fly(actor: Fighter, item: Item, supply: Supply) -> Item:
    """After a throw. One that it destroyed is not there to pick up, and where drawing is free the next is in hand."""
    if item.ruined and item.lying:
        item = replace(item, lying=item.lying - 1)
    return item if supply.capacity else next_of_stack(actor, item, supply)


def expend(play: Play, actor: Fighter, item: Item, supply: Supply) -> tuple[Fighter, Item]:
    """One shot leaves the weapon, or the stock."""
    if supply.thrown and actor.held is not None and actor.spares(supply.stock) is None:
        # A table knows what is carried, so there is no second sword to draw.
        actor = actor.with_stock(supply.stock, 0)
    actor, item, shots = supply.fire(play, actor, item)
    play.spend(shots, supply.price if shots else 0)
    if supply.thrown and not supply.shatters and actor.spares(supply.stock) is not None:
        item = replace(item, lying=item.lying + 1)
    return actor, item
