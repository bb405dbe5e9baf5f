"""Phrases become clauses. Parsing never fails: what cannot be analysed is kept as loose words."""
