"""Giving a game one more trait, as an edit to its source would."""

from pommel.games.celesia.traits import TRAITS
from pommel.toolkit.traits import Traits


def add_celesia_trait(monkeypatch, trait):
    monkeypatch.setattr("pommel.games.celesia.equipment.reading.TRAITS", Traits({"Traits": (*TRAITS, trait)}))
