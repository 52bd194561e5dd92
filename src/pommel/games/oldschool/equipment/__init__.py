"""Weapons and gear as the catalog has them."""
