"""A submission, from sending it to a person's answer."""
