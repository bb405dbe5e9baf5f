"""Two descriptions match, contrast, or are unclear."""
