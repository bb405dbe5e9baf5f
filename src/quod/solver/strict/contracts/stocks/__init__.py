"""What is had, and how events change it."""
