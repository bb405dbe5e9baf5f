"""Files of problems in, files of results out."""

FORMATS = ("jsonl", "json", "csv", "tsv", "xlsx", "txt")
