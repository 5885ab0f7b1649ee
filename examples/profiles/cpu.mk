# About ten minutes of one core for each condition, of which every one gets the same for fitting.
ifndef TRAIN
ifneq ($(wildcard $(DATA)/hansard/train.*),)
TRAIN := $(DATA)/hansard/train
DEV ?= $(DATA)/hansard/dev
TEST ?= $(DATA)/hansard/test
endif
endif
TRAINING ?= --size small --core-minutes 7 --batch-tokens 2000
VOCABULARY ?= 12000
MORFESSOR_WORDS ?= 10000
CORES ?= 1
