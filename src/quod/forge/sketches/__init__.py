"""What a sketch says, and whether it passes the gate. Nothing here opens the store."""
