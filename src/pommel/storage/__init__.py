"""A group's game in one SQLite file: characters, their state, and a log that can be undone."""
