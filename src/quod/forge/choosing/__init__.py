"""From statements to the sketches that are worth a run."""
