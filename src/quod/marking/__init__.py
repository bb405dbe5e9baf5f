"""Reading what a person typed as an answer or as working, and marking it. Pure, like the solver."""
