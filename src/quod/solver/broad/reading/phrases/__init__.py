"""Words become noun phrases and verb groups."""
