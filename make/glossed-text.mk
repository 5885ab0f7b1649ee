# The manual's figures for filling tables and for glossing, from $IUTOOLS_DATA.

IGT_WORK := work/glossed-text
FRAMES = $(DATA)/gitksan
INFLECTORS ?= rules-1 rules-2 rules-3 transformer-1

.PHONY: inflectors glossers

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
