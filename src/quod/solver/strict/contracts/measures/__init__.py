"""Contracts for ages, clock times, figures, and measures that rise or fall."""
