"""Interlinear glossed text: reading it, glossing it, and making tables and drills from it."""
