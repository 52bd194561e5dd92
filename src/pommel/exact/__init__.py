"""Exact odds: the same rules that roll an attack, replayed down every branch."""
