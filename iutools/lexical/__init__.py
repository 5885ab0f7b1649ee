"""A neural analyzer for any language, learned from words and their lexical forms."""
