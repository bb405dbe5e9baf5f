"""From the linked board to the typed input."""
