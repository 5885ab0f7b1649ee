"""Language models over any segmentation, and the morpheme vectors that they can read."""
