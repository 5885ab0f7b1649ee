"""Inuktitut morphology: one grammar, compiled to weighted arcs and run in both directions."""
