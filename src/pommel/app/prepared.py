"""A request made ready to act on, whether it is then rolled or computed."""

from contextlib import suppress
from functools import cached_property, partial
from typing import Any, NoReturn

from msgspec.structs import asdict

from pommel.app.request import Request, SetupBuilder, house_for, note_unapplied
from pommel.app.unused_options import Bearing, as_notes, outranked_by_state, outranking_state
from pommel.dice.pool import Pool
from pommel.errors import BadInput, PommelError, Unanswered, quoted, suggestion
from pommel.kernel.game import Action, AnyGame, Matchup, Procedure
from pommel.kernel.options import Situation
from pommel.kernel.play import Play
from pommel.kernel.referee import House, Referee
from pommel.kernel.rolling import Rolling
from pommel.kernel.setup import Setup
from pommel.kernel.state import Scene
from pommel.kernel.steps import TARGET, Note
from pommel.kernel.unused import idle_in_all

END_TURN = "end-turn"
_REMEMBERED = 64


class PreparedAction:
    """`start` is the state before anything is rolled, and `notes` what the setup rests on."""

    def __init__(self, request: Request, procedure: Procedure[Any] | None = None) -> None:
        self.game = request.library.game
        self.house = house_for(request)
        referee = Referee(self.house)
        self.procedure = procedure
        self.builder = builder = SetupBuilder(request, referee, procedure.options if procedure else None)
        self.setup = builder.setup(_weapon_for(request, procedure))
        self.weapon = self.setup.arm.id if self.setup.arm else ""
        self.names = tuple(each.target_name for each in (self.setup.situation, *self.setup.others))
        self.start = self._unopened = opening_scene(self.game, self.setup, request.scene)
        self.resumed = request.scene is not None
        self.action: Action[Any]
        if procedure is None:
            note_unapplied(referee, self.game.facts(self.setup.main.weapon, request.library))
            self.matchup = self.game.matchup(self.setup, referee)
            self.start, self.action = self.matchup.open(self.start), self.matchup.attack
            self._restarted = outranking_state(builder, self._unopened, self.start)
        else:
            self.action = partial(procedure.run, self.setup)
        self.notes = referee.notes
        self._option_notes: dict[tuple[bool, ...], dict[Note, None]] = {}
        self._next: dict[Scene[Any], tuple[str, ...]] = {}

    @cached_property
    def matchup(self) -> Matchup[Any]:
        return self.game.matchup(self.setup, Referee(self.house))

    def option_notes(self, *whole_turns: bool) -> dict[Note, None]:
        """What was made of the options: they lead a result's notes. Say of each figure that the result gives
        whether it is of whole turns."""
        if whole_turns not in self._option_notes:
            notes = self.builder.seeming_scores()
            if self.procedure is None:
                bearing = Bearing(self.builder)
                bearing.add(
                    self.setup.main, idle_in_all(self.matchup.idle(self._unopened, each) for each in whole_turns)
                )
                notes += bearing.defaults() + self._restarted
                notes += as_notes((*bearing.unused(), *outranked_by_state(self.builder)))
            self._option_notes[whole_turns] = dict.fromkeys(notes)
        return self._option_notes[whole_turns]

    def next_round(self, scene: Scene[Any], play: Play) -> Scene[Any]:
        return next_round(self.game, self.setup, scene, play)

    def is_stuck(self, scene: Scene[Any], turn: bool) -> bool:
        """Whether the action, or the turn, cannot be taken from here."""
        return self.matchup.next_action(scene) is None if turn else _refused(self.house, self.action, scene)

    def needs_new_round(self, turn: bool) -> bool:
        """Whether a resumed turn is too far spent for this, and the next would not be."""
        if not self.resumed or not self.is_stuck(self.start, turn):
            return False
        return not self.is_stuck(self.game.advance_round(self.start), turn)

    def next_actions(self, scene: Scene[Any]) -> tuple[str, ...]:
        """What would not be refused now. Each is tried as far as its first die, so no rule stands twice."""
        known = self._next.get(scene)
        if known is None:
            strict = House(self.house.rulings, self.house.chosen) if self.house.overruled else self.house
            open = [name for name, action in self._candidates if not _refused(strict, action, scene)]
            if len(self._next) >= _REMEMBERED:
                self._next.clear()
            known = self._next[scene] = (*open, END_TURN)
        return known

    @cached_property
    def _candidates(self) -> list[tuple[str, Action[Any]]]:
        armed, values = self.setup.arm is not None, asdict(self.setup.situation)
        candidates: list[tuple[str, Action[Any]]] = []
        if armed:
            with suppress(PommelError):
                candidates.append(("attack", self.matchup.attack))
        setups: dict[type[Situation], Setup[Any, Any]] = {type(self.setup.situation): self.setup}
        for procedure in self.game.procedures:
            if procedure.follows and (armed or procedure.weapon != "needed"):
                if (kind := procedure.options) not in setups:
                    situation = kind(**{key: values[key] for key in self.game.situation.__struct_fields__})
                    setups[kind] = self.setup.under(situation)
                candidates.append((procedure.name, partial(procedure.run, setups[kind])))
        return candidates


def _weapon_for(request: Request, procedure: Procedure[Any] | None) -> str | None:
    if procedure is None or procedure.weapon == "needed":
        return request.weapon
    if procedure.weapon == "none" and request.weapon:
        raise BadInput(f"{procedure.name} takes no weapon, so leave out {quoted(request.weapon)}.", field="weapon")
    return request.weapon or None


def opening_scene(game: AnyGame, setup: Setup[Any, Any], given: Scene[Any] | None) -> Scene[Any]:
    """The given state, with a creature for each target and hit points for any that had none."""
    situations = (setup.situation, *setup.others)
    known = (given.target, *given.others) if given else ()
    targets = [game.as_target(situation) for situation in situations]
    for at, creature in enumerate(known[: len(targets)]):
        targets[at] = creature if creature.hp is not None else creature.updated_from(targets[at])
    return Scene(given.actor if given else game.creature(), targets[0], (*targets[1:], *known[len(targets) :]))


def next_round(game: AnyGame, setup: Setup[Any, Any], scene: Scene[Any], play: Play) -> Scene[Any]:
    """Further targets bleed and burn too, though odds follow only the first."""
    if isinstance(play, Rolling) and play.narrating:
        for index, creature in enumerate(scene.others, 1):
            play.focus = index
            situation = setup.others[index - 1] if index <= len(setup.others) else game.situation()
            scene = scene.with_target(game.linger(creature, situation, play), index)
        play.focus = TARGET
    return game.next_round(setup.situation, scene, play)


def procedures(game: AnyGame) -> dict[str, Procedure[Any]]:
    """The game's own, and the end of a turn, which every game has."""

    def end_turn(setup: Setup[Any, Any], scene: Scene[Any], play: Play) -> Scene[Any]:
        play.verdict("next round")
        return next_round(game, setup, scene, play)

    summary = "End the turn: lingering damage is rolled and durations run down."
    ending = Procedure(END_TURN, summary, end_turn, game.situation, "--state fight.json", "none", targeted=True)
    return {procedure.name: procedure for procedure in (*game.procedures, ending)}


def find_procedure(game: AnyGame, name: str) -> Procedure[Any]:
    known = procedures(game)
    key = "-".join(str(name).lower().replace("_", " ").split())
    if key not in known:
        hint = suggestion(key, known) or f" Choose from {', '.join(known)}."
        raise BadInput(f"{game.id} has no procedure {quoted(name)}.{hint}", field="procedure")
    return known[key]


class _FirstDie(Exception):
    pass


class _NoDice:
    def roll(self, pool: Pool, purpose: str, *, summed: bool = True) -> NoReturn:
        raise _FirstDie

    def finish(self) -> None:
        pass


def _refused(house: House, action: Action[Any], scene: Scene[Any]) -> bool:
    try:
        action(scene, Rolling(house, _NoDice()))
    except (_FirstDie, Unanswered):
        pass
    except PommelError:
        return True
    return False
