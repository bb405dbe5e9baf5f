"""Proofs that a number has no bearing on the answer."""
