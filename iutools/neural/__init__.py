"""The one Transformer, in three stages: prepare (`examples`), fit (`trainer`) and `export`."""
