"""Quantities with laws of their own: ages, clock times, shapes, ratios, series."""
