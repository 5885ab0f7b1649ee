SHELL := bash
.SHELLFLAGS := -e -o pipefail -c
.DELETE_ON_ERROR:
.SECONDARY:
MAKEFLAGS += --no-builtin-rules

PYTHON ?= python3
VENV ?= .venv
# The release that the tests and figures were run with.
TORCH ?= torch==2.13.0
export PATH := $(abspath $(VENV))/bin:$(PATH)

INSTALLED := $(VENV)/.installed
TRAINABLE := $(VENV)/.installed-train
COMPLETE := $(VENV)/.installed-all
TESTABLE := $(VENV)/.installed-dev

.PHONY: help install install-train install-all demo test lint

help:  ## List the targets
	@sed -nE 's/^([a-z-]+):.*## /\1\t/p' $(MAKEFILE_LIST) | expand -t 16

install: $(INSTALLED)  ## Create .venv; then put bin/ on PATH

install-train: $(TRAINABLE)  ## Add torch, which only training needs

install-all: $(COMPLETE)  ## Add every extra: torch, matplotlib, eflomal and numba

demo: $(INSTALLED)  ## Translate the examples into English and back, and score the result
	@examples/demo.sh work/demo

test: $(TESTABLE)  ## Run the tests; those on real data need $IUTOOLS_DATA
	OMP_NUM_THREADS=1 pytest -n 2 --dist worksteal

lint: $(TESTABLE)  ## Run ruff and mypy
	ruff check .
	ruff format --check .
	mypy

$(INSTALLED): setup.cfg
	test -x $(VENV)/bin/pip || $(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --editable .
	touch $@

$(TRAINABLE): $(INSTALLED)
	$(VENV)/bin/pip install --quiet '$(TORCH)'
	touch $@

# eflomal builds itself with make's built-in rules, so it must not inherit our flags.
$(COMPLETE): $(TRAINABLE)
	$(VENV)/bin/pip install --quiet --editable '.[plot]'
	MAKEFLAGS= $(VENV)/bin/pip install --quiet --editable '.[statistical]' || \
	  echo 'eflomal needs a C compiler: word alignment and statistical training will not run'
	touch $@

$(TESTABLE): $(COMPLETE)
	$(VENV)/bin/pip install --quiet --editable '.[dev]'
	touch $@

include make/models.mk
include make/experiments.mk
include make/comparisons.mk
include make/language-models.mk
include make/glossed-text.mk
include make/bench.mk
