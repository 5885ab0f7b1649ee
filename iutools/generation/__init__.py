"""Learned ways from deep morphemes to words, beside the grammar's own."""
