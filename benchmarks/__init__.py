"""pommel beside icepool and d20, on the same work in one run."""
