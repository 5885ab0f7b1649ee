# The whole grid on the examples, in minutes and offline. It tests the recipes, not the units.
ifndef TRAIN
TRAIN := examples/sample
ANNOTATED ?= examples/segmented.tsv
endif
HELD_OUT ?= 3
TRAINING ?= --size tiny --steps 10
MERGES ?= 40
MORPH_TYPES ?= 80
CORES ?= 1
