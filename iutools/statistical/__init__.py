"""Phrase-based and hierarchical translation, which share one table, one decoder and one tuner."""
