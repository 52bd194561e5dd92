"""What either side can do once a line, a net or a garrote is in place."""
