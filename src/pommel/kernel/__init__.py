"""What a game is: options, rules, state, actions and explanations. Names no game."""
