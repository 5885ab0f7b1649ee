"""Morphology and machine translation for Inuktitut and other polysynthetic languages."""

__version__ = "0.1.0"
