"""A wielder's attacks and turns, with one weapon or two."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from pommel.errors import BadInput, quoted
from pommel.games.phased import hands
from pommel.games.phased.harm import critical_mean, critical_words
from pommel.games.phased.idle import idle_options
from pommel.games.phased.pair import main_of, wielded_in
from pommel.games.phased.profile import Profile, slug
from pommel.games.phased.situation import Role, Setup
from pommel.games.phased.state import Fighter, Scene
from pommel.games.phased.strike import Span, Strike, check_of, land_critical, out_of_range, strike_of
from pommel.kernel import Action, Idle, Macro, Outcome, Play, Referee, game, notation, total
from pommel.kernel.actions import Transition


class Matchup(game.Matchup[Fighter]):
    """`strikes` has an attack for each wielded weapon, the primary's first."""

    def __init__(self, setup: Setup, referee: Referee) -> None:
        self.setup = setup
        self.house = referee.house
        self.profile: Profile = setup.catalog.profile
        self.wielded = wielded_in(setup, referee)
        self.paired = len(self.wielded) > 1
        self.strikes = tuple(strike_of(referee, use, self.wielded, self.profile) for use in self.wielded)
        self.main = self.strikes[self.wielded.index(main_of(self.wielded, setup))]
        self.plan = self._planned(referee)
        self.whole_turn = bool(self.plan)
        self.named = self._named(referee)
        for strike in self.plan or [self.main]:
            if strike.span is Span.BEYOND:
                referee.forbid("range", f"{out_of_range(strike)} Get closer, or use another weapon.")
        if setup.situation.spares is not None and not self.main.use.weapon.stock:
            raise BadInput(f"--spares: {setup.main.id} has no ammunition, and is not thrown.", field="spares")
        if setup.others:
            referee.not_applied("also", "the further targets: every attack is made on the first")

    def _planned(self, referee: Referee) -> tuple[Strike, ...]:
        """The plan's attacks, in the order in which they resolve."""
        plan, profile = self.setup.situation.plan, self.profile
        if plan and not self.paired:
            raise BadInput("--plan chooses between two weapons. Add --secondary or --primary.", field="plan")
        if len(plan) > (most := profile.actions_per_turn // profile.attack_actions):
            reason = f"The plan has {len(plan)} attacks, and a turn allows {most}, with two weapons or one."
            referee.forbid("no-extra-attacks", reason)
        strikes = [self.strikes[role is Role.SECONDARY] for role in plan]
        return tuple(sorted(strikes, key=lambda strike: strike.speed))

    def _named(self, referee: Referee) -> Strike | None:
        """The weapon that the user wants for a natural 20."""
        name = self.setup.situation.critical_weapon
        if not name:
            return None
        if not self.paired:
            message = "--critical-weapon chooses between two weapons. Add --secondary or --primary."
            raise BadInput(message, field="critical_weapon")
        for role, strike in zip(Role, self.strikes, strict=True):
            if slug(name) in (role, slug(strike.use.arm.id)):
                if any(each is not strike for each in self.plan or [self.main]) and not _reaches(referee, strike):
                    reason = f"{strike.use.arm.id} cannot deliver a natural 20: it does not reach the target."
                    referee.forbid("two-weapon-critical", f"{reason} Leave out --critical-weapon.")
                return strike
        ids = " or ".join(use.arm.id for use in self.wielded)
        raise BadInput(f"--critical-weapon: {quoted(name)} is not wielded; give {ids}.", field="critical_weapon")

    def open(self, scene: Scene) -> Scene:
        actor = hands.opened(Referee(self.house), scene.actor, self.setup)
        for use in self.wielded:
            if use.arm.situation.spares is not None and use.weapon.stock:
                actor = actor.with_stock(use.weapon.stock, use.arm.situation.spares)
        return scene.with_actor(actor)

    def attack(self, scene: Scene, play: Play) -> Scene:
        return self._attack(self.main, scene, play)

    def next_action(self, scene: Scene) -> Action[Fighter] | None:
        run = self._next(scene)
        return Action("attack", run) if run else None

    def _next(self, scene: Scene) -> Transition[Fighter] | None:
        actor, profile = scene.actor, self.profile
        if self.plan:
            strike = next(iter(self.plan[actor.attacks :]), None)
        else:
            strike = None if actor.attacks and self.house.choice("turn-attacks") == "one" else self.main
        if strike is None or _exhausted(strike, actor):
            return None
        if hands.unready(actor, self.wielded):
            cost = hands.wielding_cost(Referee(self.house), actor, self.wielded)
            return partial(hands.take_up, self.wielded, profile) if actor.affords(cost, profile) else None
        overruled = len(self.plan) * profile.attack_actions > profile.actions_per_turn
        if not (overruled or actor.affords(profile.attack_actions, profile)):
            return None
        return partial(self._attack, strike) if self.plan else self._usual

    def _usual(self, scene: Scene, play: Play) -> Scene:
        if self.profile.actions_per_turn >= 2 * self.profile.attack_actions:
            play.ruling("turn-attacks")
        return self._attack(self.main, scene, play)

    def _attack(self, strike: Strike, scene: Scene, play: Play) -> Scene:
        actor = self._commit(strike, scene.actor, play)
        guard = scene.target.guard
        if guard is None:
            guard = play.recall(hands.stated_guard, self.setup)
        if play.narrating:
            self._announce(strike, play)
        roll = play.check(play.recall(check_of, strike, guard))
        if not roll.succeeds():
            play.verdict(Outcome.MISS)
        elif not roll.natural_at_least(strike.threat):
            play.verdict(Outcome.HIT)
            play.deal(strike.wound.damage)
        else:
            if self.paired and roll.natural_at_least(20):
                strike = self._deliverer(strike, actor, play)
            land_critical(play, strike.wound, self.profile)
        if strike.expends:
            play.spend(1, strike.use.weapon.cost_gp if strike.use.weapon.melee else None)
            actor, _ = actor.take_stock(strike.use.weapon.stock, 1)
        return scene.with_actor(actor)

    def _commit(self, strike: Strike, actor: Fighter, play: Play) -> Fighter:
        """Refuse the attack, or pay for it."""
        if reason := hands.unready(actor, self.wielded):
            play.forbid("wielding", reason)
        if _exhausted(strike, actor):
            play.forbid("ammunition", f"The count of {strike.use.weapon.stock} is 0. Use buy or recover.")
        rule = "no-extra-attacks" if self.paired else "attack-roll"
        actor = actor.acting(play, self.profile.attack_actions, self.profile, rule, "An attack")
        return replace(actor, attacks=actor.attacks + 1)

    def _announce(self, strike: Strike, play: Play) -> None:
        role = f", the {list(Role)[self.strikes.index(strike)]} weapon" if self.paired else ""
        thrown = ", thrown" * (strike.use.weapon.melee and strike.expends)
        play.begin(f"{strike.use.arm.id}{role}{thrown}")
        play.effect("phases", f"Speed Factor {strike.speed}: it resolves in {self.profile.phase(strike.speed)}.")

    def _deliverer(self, chosen: Strike, actor: Fighter, play: Play) -> Strike:
        """The weapon that turns out to have delivered a natural 20."""
        other = self.strikes[chosen is self.strikes[0]]
        if _exhausted(other, actor):
            return chosen
        if self.named:
            picked = self.named
        elif _reaches(play, other):
            picked = play.recall(self._ruled, chosen, other)
        else:
            play.effect("two-weapon-critical", f"{other.use.arm.id} does not reach, so it cannot deliver this.")
            return chosen
        phase = f", still in {self.profile.phase(chosen.speed)}" * (picked is other)
        play.effect("two-weapon-critical", f"{picked.use.arm.id} delivers the natural 20{phase}.")
        return picked

    def _ruled(self, referee: Referee, chosen: Strike, other: Strike) -> Strike:
        if self.house.choice("critical-weapon") == "ask":
            ids = chosen.use.arm.id, other.use.arm.id
            referee.ask("critical_weapon", "Which weapon delivers the natural 20?", ids)
        best = max(chosen, other, key=lambda strike: critical_mean(referee, strike.wound, self.profile))
        return referee.decide("critical-weapon", best=best, chosen=chosen)

    def idle(self, scene: Scene, whole_turns: bool) -> Iterator[Idle]:
        return idle_options(Referee(self.house), self.setup, self.strikes, self.plan or [self.main], scene)

    def macro(self, scene: Scene, referee: Referee) -> Macro:
        strike, damage = self.main, self.main.wound.damage
        lost = ["critical", "critical-protection", "phases"]
        lost += ["two-weapon-critical"] * self.paired + ["ammunition"] * strike.expends
        critical = critical_words(strike.use, self.profile)
        return Macro(
            attack_bonus=int(total(strike.attack)),
            damage=((notation(damage), damage.type),),
            threat=strike.threat,
            remark=f"Speed Factor {strike.speed}, {self.profile.phase(strike.speed)}. A critical {critical}",
            lost=tuple(lost),
        )


def _reaches(referee: Referee, strike: Strike) -> bool:
    return referee.decide("critical-reach", thrown=strike.span is not Span.BEYOND, melee=strike.span is Span.REACH)


def _exhausted(strike: Strike, actor: Fighter) -> bool:
    """A weapon that is thrown is its own stock, so with none left it cannot strike in melee either."""
    return actor.spares(strike.use.weapon.stock) == 0
