"""From a clause to its measures: one for each phrase that says how many, with the clause's description."""
