"""Learned inflection for any language: filling tables, and inflecting lemmatised text."""
