# Rebuilding the bundled models from $IUTOOLS_DATA. Each model's card says where its data is from.

BUNDLED := iutools/data/models
MODEL_WORK := work/models
DATA = $(or $(IUTOOLS_DATA),$(HOME)/.cache/iutools)
# The Hansard of 1999-2007, as a .iu.gz and .en.gz pair, and some lines of it for validation.
OLD_HANSARD ?= $(DATA)/hansard/train
OLD_HANSARD_DEV ?= $(DATA)/hansard/dev
GOLD ?= $(DATA)/nrc-gold/gold.tsv
# newsdev2020 is Hansard up to line 3,017. No model learns from the last 500 of those.
MODERN_TRAIN := 1,2517p
MODERN_DEV := 2518,3017p
MODEL_LICENCE := Nunavut Hansard: CC BY 4.0 (release 3.0; none stated for 2.0). GATITOS: CC BY 4.0
options.iu-en := --epochs 20
options.en-iu := --epochs 26 --dropout 0.15

untokenize.iu := iu-tokenize --undo
untokenize.en := sed -E -f make/repair-english.sed | iu-normalize -l en | iu-tokenize -l en --undo

$(MODEL_WORK)/modern.%: | $(INSTALLED)
	mkdir -p $(@D)
	{ cat $(DATA)/hansard-2017/sample.$* | $(untokenize.$*); \
	  sed -n $(MODERN_TRAIN) $(DATA)/wmt20/newsdev2020.$*; } > $@

$(MODEL_WORK)/modern-dev.%:
	mkdir -p $(@D)
	sed -n $(MODERN_DEV) $(DATA)/wmt20/newsdev2020.$* > $@

$(MODEL_WORK)/all.%: $(MODEL_WORK)/modern.%
	{ cat $<; gzip -dc $(OLD_HANSARD).$*.gz | $(untokenize.$*); cat $(DATA)/gatitos/en-iu.$*; } > $@

$(MODEL_WORK)/dev.%: $(MODEL_WORK)/modern-dev.%
	{ cat $<; cat $(OLD_HANSARD_DEV).$* | $(untokenize.$*); } > $@

$(MODEL_WORK)/train.iu $(MODEL_WORK)/train.en &: $(MODEL_WORK)/all.iu $(MODEL_WORK)/all.en
	iu-corpus clean $^ -o $(MODEL_WORK)/train

.PHONY: models model-iu-en model-en-iu model-morphology
models: model-morphology model-iu-en model-en-iu  ## Retrain every bundled model from $IUTOOLS_DATA (hours)

model-iu-en model-en-iu: model-%: $(foreach part,train dev modern,$(MODEL_WORK)/$(part).iu $(MODEL_WORK)/$(part).en)
	iu-train translator $(addprefix $(MODEL_WORK)/train.,$(subst -, ,$*)) \
	  --dev $(addprefix $(MODEL_WORK)/dev.,$(subst -, ,$*)) \
	  --cased-text $(MODEL_WORK)/modern.$(lastword $(subst -, ,$*)) \
	  --licence '$(MODEL_LICENCE)' $(options.$*) $(TRANSLATOR_OPTIONS) -o $(MODEL_WORK)/translator-$*
	rm -rf $(BUNDLED)/translator-$*
	cp -r $(MODEL_WORK)/translator-$* $(BUNDLED)

model-morphology: $(MODEL_WORK)/modern.iu $(MODEL_WORK)/train.iu $(MODEL_WORK)/train.en
	iu-train morphology --from-scratch --modern-text $< --text $(OLD_HANSARD).iu.gz \
	  --text $(DATA)/gatitos/en-iu.iu --text $(DATA)/inuktitut-web/words.iu.gz \
	  --lexicon $(DATA)/nrc-lexicon --annotated $(GOLD) --parallel $(wordlist 2,3,$^) \
	  --licence '$(MODEL_LICENCE). Web words: Apache-2.0. NRC lexicon and gold: MIT' \
	  -o $(BUNDLED)/morphology-iu
