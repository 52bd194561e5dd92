import pytest

import pommel


class Fight:
    """One wielder's actions in a row, each going on from the last one's state."""

    def __init__(self, weapon, **options):
        self.weapon, self.options, self.state = weapon, {"defense": 0, **options}, None

    def _kept(self, result):
        self.state = result.state
        return result

    def _given(self, options):
        return self.options | ({"state": self.state} if self.state else {}) | options

    def attack(self, weapon=None, **options):
        dice = {} if "dice" in options else {"seed": 1}
        return self._kept(pommel.attack("aether", weapon or self.weapon, **dice, **self._given(options)))

    def do(self, procedure, weapon=None, **options):
        named = self.weapon if weapon is None else weapon
        return self._kept(pommel.resolve("aether", procedure, named, **self._given(options)))

    def end_turn(self):
        return self.do("end-turn", "")

    def refusal(self, procedure=None, weapon=None, **options):
        """The rule that forbids the attack, or the procedure."""
        with pytest.raises(pommel.Illegal) as refused:
            self.do(procedure, weapon, **options) if procedure else self.attack(weapon, **options)
        return refused.value.rule

    def rhythm(self, rounds, **opening):
        """Each round's attacks: x for one made in full, r for a rushed one."""
        beats = []
        for _ in range(rounds):
            attacks = [event for event in self.attack(turn=True, **opening).events if event.outcome]
            rushed = [any(each.rule == "rushed-attack" for each in event.effects) for event in attacks]
            beats.append("".join("r" if each else "x" for each in rushed))
            opening = {}
            self.end_turn()
        return beats

    @property
    def actor(self):
        return self.state["actor"]

    @property
    def item(self):
        return self.actor["items"][0]

    @property
    def seconds_spent(self):
        return self.actor.get("spent", 0) / 2


@pytest.fixture
def fight():
    return Fight


@pytest.fixture
def damage():
    """What one attack deals with these dice."""
    return lambda weapon, dice, **options: Fight(weapon, **options).attack(dice=dice).damage


@pytest.fixture
def refusal():
    return lambda weapon, **options: Fight(weapon, **options).refusal()
