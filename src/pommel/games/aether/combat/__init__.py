"""An attack, from taking up the weapon to the end of the turn."""
