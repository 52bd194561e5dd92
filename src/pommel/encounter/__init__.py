"""Everyone a combatant: sides, the order of play, and the passing of turns. It is pure, and names no game."""
