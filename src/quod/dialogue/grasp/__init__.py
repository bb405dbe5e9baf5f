"""/grasp: check the user's understanding by asking, and correct only by quoting."""
