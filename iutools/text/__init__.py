"""Orthographies, tokenising and casing. A language is a file in `data/languages`."""
