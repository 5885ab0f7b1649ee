# Side-by-side timings. The peers get an environment of their own.

export PEERS ?= .venv-peers

.PHONY: bench
bench: $(TESTABLE) $(PEERS)/.installed  ## Time each command beside its peer (PARTS='text ...' for some)
	python -m tests.benchmarks $(PARTS)

.PHONY: results
results: $(TESTABLE)  ## Score the bundled models on the real test sets (PARTS likewise)
	python -m tests.benchmarks.quality $(PARTS)

# uniconv comes from Debian, unpacked rather than installed. Without it, its rows have no ratio.
$(PEERS)/.installed:
	$(PYTHON) -m venv $(PEERS)
	MAKEFLAGS= $(PEERS)/bin/pip install --quiet '$(TORCH)' joeynmt==2.3.0 importlib_metadata \
	  morfessor subword-nmt sacremoses sacrebleu kenlm eflomal
	-cd $(PEERS) && apt-get download yudit yudit-common && \
	  for package in *.deb; do dpkg -x $$package .; done && ln -sfn usr/share/yudit .yudit
	touch $@
