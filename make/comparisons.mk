# The manual's comparisons of segmenters, and of ways from deep to surface, from $IUTOOLS_DATA.
# Finished parts are kept, so that a run can go on after a kill. Delete them to measure again.

COMPARED := work/comparisons

.PHONY: segmenters deep-to-surface

# Methods that see no boundaries learn once: from the raw text, or else from the training words.
UNSUPERVISED := words characters bpe morfessor flatcat categories-map lmvr informed-bpe cascade
UNSUPERVISED_OPTIONS := --learn-from text --merges 500 --max-words 3000 --perplexity 10 \
  --vocabulary 2000
TRAINED := morfessor:max-words=500 flatcat:max-words=500 crf transformer srnn ensemble
WITHOUT_TEXT := crf:learn-from=annotated

MEXICAN := mexicanero nahuatl mayo
$(foreach name,$(MEXICAN),$(eval words.$(name) = --annotated $$(abspath $$(DATA))/mexseg/$(name)-train))
words.inuinnaqtun = --text $(abspath $(DATA))/inuinnaqtun/words.txt
words.yupik = --text $(abspath $(DATA))/yupik/text.ess.gz
$(foreach name,$(MEXICAN),$(eval gold.$(name) = $$(abspath $$(DATA))/mexseg/$(name)-test))
gold.inuinnaqtun = $(abspath $(DATA))/inuinnaqtun/segmented.txt --folds 10
gold.inuinnaqtun.by-stem = $(gold.inuinnaqtun) --by-stem
gold.yupik = $(abspath $(DATA))/yupik/nagai-words.tsv --folds 10

title.mexicanero := Mexicanero, test set
title.nahuatl := Nahuatl, test set
title.mayo := Yorem Nokki, test set
title.inuinnaqtun := Inuinnaqtun, 10-fold
title.inuinnaqtun.by-stem := Inuinnaqtun, 10-fold by stem
title.yupik := Nagai’s Yupik, 10-fold
title.mongolian := Mongolian deep morphemes, test set
title.analyzer := The morphology’s analyses: 25,000 words to learn from, 1,000 held out
SEGMENTER_SETS := $(MEXICAN) inuinnaqtun inuinnaqtun.by-stem yupik mongolian analyzer

$(COMPARED)/%/unsupervised: | $(TRAINABLE)
	$(foreach method,$(UNSUPERVISED),iu-train segmenter --method $(method) $(words.$*) \
	  $(UNSUPERVISED_OPTIONS) -o $@.part/unsupervised/$(method);)
	mv $@.part $@

.SECONDEXPANSION:
$(COMPARED)/%.md: $(COMPARED)/$$(basename $$*)/unsupervised
	cd $<; iu-eval segmenter $(gold.$*) $(words.$(basename $*)) --markdown \
	  $(addprefix -m unsupervised/,$(UNSUPERVISED)) \
	  $(addprefix --method ,$(if $(filter $(MEXICAN),$*),,$(WITHOUT_TEXT)) $(TRAINED)) > $(abspath $@)

$(COMPARED)/mongolian.md: | $(TRAINABLE)
	mkdir -p $(@D)
	iu-eval segmenter $(DATA)/mongolian/mon.word.test.gold.tsv --markdown --method ensemble \
	  --annotated $(DATA)/mongolian/mon.word.train.tsv --method transformer:epochs=15 > $@

# Distinct words of the Hansard, in an order that looks random.
$(COMPARED)/analyses: | $(TRAINABLE)
	mkdir -p $(@D)
	iu-corpus words $(OLD_HANSARD).iu.gz | cut -d ' ' -f 2 | \
	  shuf -n 27000 --random-source=$(OLD_HANSARD).iu.gz | iu-segment --to analysis | grep '^{' > $@

$(COMPARED)/analyzer.md: $(COMPARED)/analyses
	iu-eval segmenter <(sed -n 25001,26000p $<) --annotated <(sed -n 1,25000p $<) --markdown \
	  --method srnn:labels=coarse --method srnn > $@

segmenters: $(SEGMENTER_SETS:%=$(COMPARED)/%.md)  ## Compare the segmentation methods, and write the manual's table
	{ printf '# Segmenters compared\n\n`make segmenters` writes this page; [results](../results.md#segmenters) explains it.\n'; \
	  $(foreach name,$(SEGMENTER_SETS),printf '\n## $(title.$(name))\n\n'; cat $(COMPARED)/$(name).md;) } > $(COMPARED)/$@
	cp $(COMPARED)/$@ docs/tables/$@.md

SPELLERS := grammar morpheme-morpheme morpheme-character character-morpheme character-character \
  tagger sound-rules

$(COMPARED)/spellers/%/model.json: $(MODEL_WORK)/modern.iu | $(TRAINABLE)
	iu-train deep2surf --method $* --text $< -o $(@D)

# The words of the modern dev set that neither these models nor the bundled one have learned from.
word_list = iu-corpus words --keep-single-words $1 | cut -d ' ' -f 2 | sort
$(COMPARED)/spellers/held-out: $(MODEL_WORK)/modern-dev.iu $(MODEL_WORK)/all.iu
	mkdir -p $(@D)
	comm -23 <($(call word_list,$<)) <(iu-normalize $(lastword $^) | iu-tokenize --lowercase | tr ' ' '\n' | sort -u) | \
	  iu-segment --to analysis | grep '^{' > $@

deep-to-surface: $(COMPARED)/spellers/held-out $(SPELLERS:%=$(COMPARED)/spellers/%/model.json)  ## Likewise for the ways from morphemes to words
	ln -sfn $(abspath $(BUNDLED))/morphology-iu $(<D)/bundled
	{ printf '# Deep to surface compared\n\n`make deep-to-surface` writes this page; [results](../results.md#deep-to-surface) explains it.\n\n'; \
	  cd $(<D); iu-eval deep2surf held-out $(abspath $(GOLD)) $(addprefix -m ,bundled $(SPELLERS)) --markdown; } > $(COMPARED)/$@
	cp $(COMPARED)/$@ docs/tables/$@.md
