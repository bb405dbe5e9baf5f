"""/inquire: look up everything within reach, then hand over what remains."""
