"""This game has no roll to hit, and so no criticals. Advantage is the nearest thing: see `fix_dice` in damage.py."""
