"""The clauses of a whole text in order, and what is known of those that measure nothing."""
