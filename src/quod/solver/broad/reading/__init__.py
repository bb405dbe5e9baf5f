"""From text to clauses and the quantities that they measure."""
