"""Amounts that are told by way of others: comparisons, parts and restatements."""
