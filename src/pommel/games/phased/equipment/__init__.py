"""Weapons as the catalog has them, and the profile that gives their figures a meaning."""
