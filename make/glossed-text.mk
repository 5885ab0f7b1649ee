# The manual's figures for inflection and for glossing, from $IUTOOLS_DATA.

IGT_WORK := work/glossed-text
FRAMES = $(DATA)/gitksan
INFLECTORS ?= rules-1 rules-2 rules-3 transformer-1

.PHONY: inflectors two-step glossers

$(IGT_WORK)/inflector-%: | $(TRAINABLE)
	iu-train inflector --annotated $(FRAMES)/train_frame.csv -o $@ \
	  --method $(firstword $(subst -, ,$*)) --seed $(lastword $(subst -, ,$*))

inflectors: $(INFLECTORS:%=$(IGT_WORK)/inflector-%)  ## Score the filling of Gitksan tables
	@for model in $^; do for part in dev standard_test challenge_test; do \
	  echo $$model $$part $$(iu-eval inflector $(FRAMES)/$${part}_frame.csv -m $$model | sed -n 2p); \
	done; done

glossers: | $(INSTALLED)  ## Score glossing, on both tracks of SIGMORPHON 2023
	@for set in Gitksan/git Lezgi/lez; do for track in 1 2; do \
	  iu-train glosser --annotated $(DATA)/glossing/$$set-train-track$$track-uncovered -o $(IGT_WORK)/glosser; \
	  echo "$$set, trained on track $$track"; \
	  iu-eval glosser $(DATA)/glossing/$$set-test-track$$track-uncovered -m $(IGT_WORK)/glosser; \
	done; done

treebank = $(DATA)/treebanks/$1.conllu.gz
two-step: | $(INSTALLED)  ## Score the inflection of lemmatised French and German
	iu-train inflector --annotated $(call treebank,fr_sequoia-ud-train) -o $(IGT_WORK)/french
	iu-eval inflector $(call treebank,fr_sequoia-ud-test) -m $(IGT_WORK)/french
	iu-train inflector --annotated $(call treebank,de_gsd-ud-dev) \
	  --annotated $(call treebank,de_gsd-ud-test) -o $(IGT_WORK)/german
	iu-eval inflector $(call treebank,de_pud-ud-test) -m $(IGT_WORK)/german
