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

# A translator learns from BPE pieces, and then from deep morphemes. The one into English goes on:
# from the pairs with both models' translations of them (Nguyen et al. 2020), then the pairs alone.
options.bpe-iu-en := --epochs 20
options.bpe-en-iu := --epochs 26 --dropout 0.15
options.deep-iu-en := --epochs 11 --dropout 0.15
options.deep-en-iu := --epochs 9 --dropout 0.15
options.varied-iu-en := --epochs 4 --dropout 0.1 --learning-rate 0.002 --patience 40
options.final-iu-en := --epochs 2.5 --dropout 0.15 --learning-rate 0.0008 --patience 40
DEEP_OPTIONS := --units deep --learning-rate 0.0025 --batch-tokens 3000

# Tokenising has parted some endings from their numbers and names: 13 - ᒥᒃ.
untokenize.iu := sed -E 's/([0-9A-Za-z]) (-|−) (ᒥ|ᒧ|ᓂ|ᓄ|ᑯ|ᒦ|ᒨ|ᖑ|ᖓ|ᖏ)/\1-\3/g' | iu-tokenize --undo
untokenize.en := sed -E -f make/repair-english.sed | iu-normalize -l en | iu-tokenize -l en --undo

$(MODEL_WORK)/modern.%: | $(INSTALLED)
	mkdir -p $(@D)
	{ cat $(DATA)/hansard-2017/sample.$* | $(untokenize.$*); \
	  sed -n $(MODERN_TRAIN) $(DATA)/wmt20/newsdev2020.$*; } > $@

$(MODEL_WORK)/modern-dev.%:
	mkdir -p $(@D)
	sed -n $(MODERN_DEV) $(DATA)/wmt20/newsdev2020.$* > $@

$(MODEL_WORK)/all.%: $(MODEL_WORK)/modern.%
	{ cat $< $<; gzip -dc $(OLD_HANSARD).$*.gz | $(untokenize.$*); cat $(DATA)/gatitos/en-iu.$*; } > $@

$(MODEL_WORK)/dev.%: $(MODEL_WORK)/modern-dev.%
	{ cat $<; cat $(OLD_HANSARD_DEV).$* | $(untokenize.$*); } > $@

$(MODEL_WORK)/train.iu $(MODEL_WORK)/train.en &: $(MODEL_WORK)/all.iu $(MODEL_WORK)/all.en
	iu-corpus clean --keep-duplicates $^ -o $(MODEL_WORK)/train

.PHONY: models model-iu-en model-en-iu model-morphology model-speller
models: model-morphology model-speller model-iu-en model-en-iu  ## Retrain every bundled model from $IUTOOLS_DATA (hours)

pair = $(addprefix $(MODEL_WORK)/$1.,$(subst -, ,$*))
CORPORA := $(foreach part,train dev modern modern-dev,$(MODEL_WORK)/$(part).iu $(MODEL_WORK)/$(part).en)
train_stage = iu-train translator $(call pair,$(or $1,train)) --dev $(call pair,dev) $(options.$(@F)) \
  --cased-text $(lastword $(call pair,modern)) --licence '$(MODEL_LICENCE)' $(TRANSLATOR_OPTIONS) -o $@

$(MODEL_WORK)/bpe-%: | $(CORPORA)
	$(train_stage)

$(MODEL_WORK)/deep-%: $(MODEL_WORK)/bpe-%
	$(train_stage) --init $< $(DEEP_OPTIONS)

$(MODEL_WORK)/varied.iu $(MODEL_WORK)/varied.en &: $(MODEL_WORK)/deep-iu-en $(MODEL_WORK)/deep-en-iu
	cd $(@D); iu-corpus clean train.iu train.en -o distinct
	cd $(@D); iu-translate -m deep-iu-en --reverse deep-en-iu --beam 2 distinct.iu > forward.en
	cd $(@D); iu-translate -m deep-en-iu --reverse deep-iu-en --beam 1 distinct.en > back.iu
	cd $(@D); cat train.iu distinct.iu back.iu > varied.iu
	cd $(@D); cat train.en forward.en distinct.en > varied.en

$(MODEL_WORK)/varied-%: $(MODEL_WORK)/deep-% $(MODEL_WORK)/varied.iu
	$(call train_stage,varied) --init $< --batch-tokens 3000

$(MODEL_WORK)/final-%: $(MODEL_WORK)/varied-%
	$(train_stage) --init $< --batch-tokens 3000

model-iu-en: $(MODEL_WORK)/final-iu-en
model-en-iu: $(MODEL_WORK)/deep-en-iu
model-iu-en model-en-iu: model-%:
	rm -rf $(BUNDLED)/translator-$*
	cp -r $^ $(BUNDLED)/translator-$*

model-morphology: $(MODEL_WORK)/modern.iu $(MODEL_WORK)/train.iu $(MODEL_WORK)/train.en
	iu-train morphology --from-scratch --modern-text $< --text $(OLD_HANSARD).iu.gz \
	  --text $(DATA)/gatitos/en-iu.iu --text $(DATA)/inuktitut-web/words.iu.gz \
	  --lexicon $(DATA)/nrc-lexicon --annotated $(GOLD) --parallel $(wordlist 2,3,$^) \
	  --licence '$(MODEL_LICENCE). Web words: Apache-2.0. NRC lexicon and gold: MIT' \
	  -o $(BUNDLED)/morphology-iu

model-speller: $(MODEL_WORK)/modern.iu
	iu-train speller --modern-text $< --text $(OLD_HANSARD).iu.gz --text $(DATA)/gatitos/en-iu.iu \
	  --licence '$(MODEL_LICENCE)' -o $(BUNDLED)/speller-iu
