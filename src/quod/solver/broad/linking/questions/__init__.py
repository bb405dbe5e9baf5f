"""What a question asks beyond a plain amount."""
