"""Open conjectures in, audited results out."""
