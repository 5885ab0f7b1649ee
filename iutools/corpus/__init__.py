"""Downloading, cleaning and splitting corpora."""
