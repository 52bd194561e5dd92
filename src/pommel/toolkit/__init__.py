"""Mechanisms that games may share. They name no game and set no policy: a game takes those that it needs."""
