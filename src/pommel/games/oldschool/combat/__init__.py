"""An attack, from readying the weapon to the end of the round."""
