"""A procedure for each trait that gives a stance."""

from pommel.games.celesia.equipment.weapon import Setup
from pommel.games.celesia.options import Situation
from pommel.games.celesia.procedures.equipment import in_hand
from pommel.games.celesia.state import Fighter, Scene
from pommel.games.celesia.traits import TRAITS
from pommel.games.celesia.traits.hooks import Stance, Trait
from pommel.kernel import Play, Procedure
from pommel.messages import Message
from pommel.toolkit.procedures import report


def _procedure(trait: Trait, stance: Stance) -> Procedure[Fighter]:
    def take(setup: Setup, scene: Scene, play: Play) -> Scene:
        if trait not in setup.main.weapon.traits.definitions:
            play.forbid(trait.id, Message(trait.refusal, setup.main.id, trait.title))
        actor = in_hand(play, setup, scene.actor).acting(play, 1, setup.situation.haste, f"To {trait.id}")
        report(play, f"{trait.title} with {setup.main.id}", trait.id, stance.text, "set")
        return scene.with_actor(actor.with_condition(stance.condition))

    return Procedure(trait.id, stance.summary, take, Situation, stance.example, follows=True)


STANCES = tuple([_procedure(trait, trait.stance) for trait in TRAITS if trait.stance])
