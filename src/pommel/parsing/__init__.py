"""Text as people write it, to values: cells, table rows, stat lines and TOML documents. Knows no game."""
