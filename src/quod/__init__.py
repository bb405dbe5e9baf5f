"""A mathematics workbench that claims only what it can show."""
