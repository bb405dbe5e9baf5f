"""What the text leaves unsaid: units, kinds, rates and counts."""
