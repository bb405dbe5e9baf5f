"""The strict reader: it answers only what its grammar reads whole and its contracts license."""
