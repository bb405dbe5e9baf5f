"""From measured descriptions to the relations between them. Nothing here computes a value."""
