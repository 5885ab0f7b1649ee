"""Finding and correcting misspelled words."""
