"""Damage types. The chapter lists none, so any words will do."""

from functools import partial

from pommel.toolkit.damage_types import read_type, type_choices

damage_type = partial(read_type, phrase=True)
damage_types = partial(type_choices, read=damage_type, phrase=True)
