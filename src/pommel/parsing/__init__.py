"""Text as people write it, to values: cells, table rows and stat lines. Knows no game."""
