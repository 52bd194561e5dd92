"""Properties and critical effects. Each is one definition, in the file of its family."""

from pommel.games.starfinder.traits import areas, criticals, forms, handling, hits, wounds
from pommel.toolkit.traits import Traits

_PROPERTIES = sorted((*areas.FAMILY, *forms.FAMILY, *handling.FAMILY, *hits.FAMILY), key=lambda trait: trait.id)

# A table lists them in different columns, and a word in the wrong one is not applied.
PROPERTIES = Traits({"Properties": _PROPERTIES})
CRITICAL_EFFECTS = Traits({"Critical effects": (*criticals.FAMILY, *wounds.FAMILY)})
