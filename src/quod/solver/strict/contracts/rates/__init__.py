"""Contracts for so much for each of so many, in each direction."""
