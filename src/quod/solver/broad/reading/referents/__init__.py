"""Who and what a phrase refers to."""
