"""Tokens become words: set phrases are joined, the lexicon is consulted, and hopeless texts are refused."""
