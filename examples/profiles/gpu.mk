# Transformer-base on the whole Hansard, until the dev loss stops falling.
TRAINING ?= --size base --epochs 60 --patience 4
MERGES ?= 8000
MORPH_TYPES ?= 8000
MORFESSOR_WORDS ?= 100000
GPUS ?= 1
