"""Segmentation methods: one file each, behind `Segmenter`, and one row each in `METHODS`."""
