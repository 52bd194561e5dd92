"""A user's files: importing, keeping and exporting them."""
