"""Files of problems in, files of results out."""
