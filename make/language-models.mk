# Language models over each kind of piece, and the other experiments of Schwartz (2019).
# Finished parts are kept, so that a run can go on after a kill. Delete them to measure again.

LM_WORK := work/language-models
LM_UNITS := words characters bpe morfessor morphemes
LM_KINDS := ngram neural neural+vectors
LM_BUDGET ?= --core-minutes 0.75
YUPIK = $(DATA)/yupik

.PHONY: language-models vectors yupik-analyzer

lm_text = iu-normalize -l $1 | iu-tokenize -l $1 --lowercase
$(LM_WORK)/iu/train: $(MODEL_WORK)/modern.iu $(MODEL_WORK)/modern-dev.iu | $(TRAINABLE)
	mkdir -p $(@D)
	cat $< | $(call lm_text,iu) | awk 'NF && !seen[$$0]++' > $@
	cat $(lastword $^) | $(call lm_text,iu) | grep -vxFf $@ > $(@D)/test

$(LM_WORK)/ess/train: | $(TRAINABLE)
	mkdir -p $(@D)
	gzip -dc $(YUPIK)/text.ess.gz | $(call lm_text,ess) | awk 'NF && !seen[$$0]++' | \
	  shuf --random-source=$(YUPIK)/text.ess.gz > $(@D)/all
	sed -n 1,1000p $(@D)/all > $(@D)/test
	sed -n 1001,13000p $(@D)/all > $@

lm_learn.words := --method words
lm_learn.characters := --method characters
lm_learn.bpe := --method bpe --merges 2000
lm_learn.morfessor := --method morfessor --max-words 5000
lm_learn.morphemes = --annotated $(YUPIK)/nagai-words.tsv
lm_order.characters := 10

# $1 is a language, and $2 its units. Inuktitut's morphemes come from the bundled morphology.
define lm_rules
$(LM_WORK)/$1/$2.train: $(LM_WORK)/$1/train
	$(if $(filter iu-morphemes,$1-$2),ln -sfn $(abspath $(BUNDLED))/morphology-iu,\
	  iu-train segmenter $$(lm_learn.$2) --text $$< -o) $$(@D)/$2.segmenter
	iu-segment -m $$(@D)/$2.segmenter $$(@D)/test > $$(@D)/$2.test
	iu-segment -m $$(@D)/$2.segmenter $$< > $$@

$(LM_WORK)/$1/$2.ngram: $(LM_WORK)/$1/$2.train
	iu-train lm --text $$< --order $(or $(lm_order.$2),5) -o $$@

$(LM_WORK)/$1/$2.neural: $(LM_WORK)/$1/$2.train
	iu-train lm --text $$< --method neural $(LM_BUDGET) -o $$@

$(LM_WORK)/$1/$2.neural+vectors: $(LM_WORK)/$1/$2.train $(LM_WORK)/$1/vectors
	iu-train lm --text $$< --method neural $(LM_BUDGET) --vectors $$(lastword $$^) -o $$@

$(LM_WORK)/$1/$2.row: $(LM_KINDS:%=$(LM_WORK)/$1/$2.%)
	iu-eval lm $$(@D)/$2.test $$^ | awk 'NR > 1 { row = row " " $$$$2 " |" } END { print "| $1 | $2 |" row }' > $$@
endef
$(foreach language,iu ess,$(foreach units,$(LM_UNITS),$(eval $(call lm_rules,$(language),$(units)))))

$(LM_WORK)/%/vectors: $(LM_WORK)/%/morphemes.train
	iu-train vectors --text $< --epochs 20 -o $@

language-models: $(foreach language,iu ess,$(LM_UNITS:%=$(LM_WORK)/$(language)/%.row))  ## Compare language models, in bits a character
	@printf '| language | units | Kneser-Ney | neural | neural, with vectors |\n|---|---|---|---|---|\n'
	@cat $^

vectors: | $(TRAINABLE)  ## Compare the unbinding loss with squared error
	for loss in unbinding squared; do iu-train vectors --loss $$loss -o $(LM_WORK)/$$loss; done

ANALYZERS := work/analyzers
NOUNS = $(YUPIK)/generated-nouns

# Every tenth root is held out, with every word that it could be the root of.
$(ANALYZERS)/some-roots.tsv: $(NOUNS).train.tsv.gz
	mkdir -p $(@D)
	gzip -dc $< | tr '\t' ' ' | grep -vFf <(sed -n '0~10s/.*/ &[/p' $(YUPIK)/noun-roots.txt) > $@

$(ANALYZERS)/all-roots: $(NOUNS).train.tsv.gz
$(ANALYZERS)/some-roots: $(ANALYZERS)/some-roots.tsv
$(ANALYZERS)/all-roots $(ANALYZERS)/some-roots: | $(TRAINABLE)
	iu-train analyzer --annotated $^ --text $(YUPIK)/text.ess.gz --licence 'CC BY-NC 4.0' -o $@

yupik-analyzer: $(ANALYZERS)/all-roots $(ANALYZERS)/some-roots  ## Train and score neural analyzers of Yupik nouns
	for model in $^; do iu-eval analyzer $(NOUNS).test.tsv.gz -m $$model; done
	iu-eval analyzer $(YUPIK)/nagai-nouns.tsv -m $<
