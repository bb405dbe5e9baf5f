"""Finding the amount that a description names: by a total, a balance or a division."""
