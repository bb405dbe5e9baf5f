"""A stock, and what came and went."""
