"""What results taught, and the questions put to it."""
