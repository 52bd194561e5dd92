"""Weapons and gear as they are on paper."""
