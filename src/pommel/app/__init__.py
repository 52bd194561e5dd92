"""One function for each use: a typed request in, a typed result out."""
