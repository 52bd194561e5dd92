"""Weighing homebrew against the catalog."""
