"""From plain text to a model's tokens and back, and translation between them."""
