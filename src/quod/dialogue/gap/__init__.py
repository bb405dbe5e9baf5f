"""/gap: before a committed action, ask about what the user may have missed."""
