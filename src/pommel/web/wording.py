"""Options as the page labels them."""

from pommel.messages import Mention

_ABBREVIATIONS = frozenset(["aac0", "ac", "bab", "cr", "dc", "dr", "eac", "ep", "kac"])
_OTHER_LABELS = {
    "hp": "Hit points",
    "by": "Compare by",
    "count": "How many",
    "also": "Further targets",
    "catalog": "Homebrew",
}


def label(name: str) -> str:
    words = " ".join(word.upper() if word in _ABBREVIATIONS else word for word in name.split("_"))
    return _OTHER_LABELS.get(name) or words[:1].upper() + words[1:]


def as_label(mention: Mention) -> str:
    """`Grip`, `Grip “two”`, `BAB 6`, `Thrown`, `Thrown “no”`."""
    if mention.value in (None, True) or mention.is_placeholder:
        return label(mention.name)
    value = "no" if mention.value is False else mention.value
    return f"{label(mention.name)} {value}" if mention.is_number else f"{label(mention.name)} “{value}”"
