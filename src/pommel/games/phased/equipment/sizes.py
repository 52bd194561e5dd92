"""A wielder's size. It matters only to a pair of weapons."""

from enum import StrEnum


class Size(StrEnum):
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
