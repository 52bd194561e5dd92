"""The page and the JSON API: parse, call the application layer, answer."""
