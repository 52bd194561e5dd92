"""Running a game at a saved table. Every rule comes from the game; this only remembers."""
