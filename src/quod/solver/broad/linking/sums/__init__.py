"""Rates meet their counts, and the parts that a description covers are added."""
