"""Finding the rows in a file, with one reader for each format."""
