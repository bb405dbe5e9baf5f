"""Word problems: text in, a Solution out. Pure: no store, no clock, no network."""
