"""Ranking weapons over a sweep."""
