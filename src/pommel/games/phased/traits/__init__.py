"""Properties and features: four marks that are built in, and five effects of which a profile makes the rest."""

from collections.abc import Iterable

from pommel.games.phased.options import HIGHEST
from pommel.games.phased.traits.effects import EFFECTS
from pommel.games.phased.traits.hooks import Features
from pommel.games.phased.traits.marks import MARKS
from pommel.kernel import ListedTrait
from pommel.parsing.documents import slug
from pommel.toolkit.traits import Options, Traits

TRAITS = Traits({"Properties and features": (*MARKS.values(), *EFFECTS.values())})


def trait_key(name: str) -> str:
    """What a profile files a trait under, however it is spelt."""
    trait, _ = TRAITS.read(slug(name))
    return trait.id if trait else slug(name)


def features_of(names: Iterable[str]) -> Features:
    """A mark counts whatever follows it in brackets, as in `Versatile (1d10)`."""
    features = Features()
    for trait, _ in TRAITS.of([slug(name.partition("(")[0]) for name in names]):
        features = trait.features(features) if trait.features else features
    return features


def trial_options(listed: ListedTrait, features: Features) -> Options | None:
    """A profile may give any trait a level or a grip, so each is tried with all that could unlock it."""
    if any(each.id == listed.rule and each.trial is None for each in TRAITS):
        return None
    return {"proficiency": HIGHEST, "grip": "two"} if features.versatile else {"proficiency": HIGHEST}
