"""Dice: pools, notation and where their faces come from."""
