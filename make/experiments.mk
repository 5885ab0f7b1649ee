# Which units translate best? docs/experiments.md lists the variables; conditions.mk has the recipes.

PROFILE ?= cpu
include examples/profiles/$(PROFILE).mk

languages := $(subst -, ,$(firstword $(DIRECTION) en-iu))
POLY ?= $(firstword $(filter iu,$(languages)) $(filter-out en da,$(languages)) $(languages))
OTHER ?= $(firstword $(filter-out $(POLY),$(languages)))
DIRECTIONS := $(OTHER)-$(POLY) $(POLY)-$(OTHER)
EXP ?= work/experiments/$(PROFILE)/$(POLY)-$(OTHER)

ifndef TRAIN
TRAIN := $(DATA)/hansard-3/train
DEV ?= $(DATA)/hansard-3/dev-dedup
TEST ?= $(DATA)/hansard-3/test-dedup
endif
HELD_OUT ?= 500
MERGES ?= 4000
MORPH_TYPES ?= 4000
MORFESSOR_WORDS ?= 30000
VOCABULARY ?= 30000
DEEP2SURF ?= grammar
BEAM ?= 4
SEED ?= 1
GPUS ?= 0
# Set this to nothing to use the commands on PATH, rather than .venv's.
TOOLS ?= $(COMPLETE)

include make/conditions.mk

ifneq ($(filter experiment experiments,$(MAKECMDGOALS)),)
$(foreach name,$(filter-out $(CONDITIONS),$(UNITS)),\
  $(error UNITS=$(name) is not one of: $(CONDITIONS)$(if $(ANNOTATED),, (crf needs ANNOTATED))))
$(foreach name,$(filter-out $(DIRECTIONS),$(DIRECTION)),\
  $(error DIRECTION=$(name) is not one of: $(DIRECTIONS)))
$(if $(word 2,$(DEV) $(TEST)),,$(if $(DEV)$(TEST),$(error give both DEV and TEST, or neither)))
endif

runs = $(foreach direction,$1,$(addprefix $(EXP)/runs/$(direction)/,$2))
runs.experiment := $(call runs,$(or $(DIRECTION),$(OTHER)-$(POLY)),$(or $(UNITS),bpe))
runs.experiments := $(call runs,$(or $(DIRECTION),$(DIRECTIONS)),$(or $(UNITS),$(CONDITIONS)))
# The report takes the runs that have finished, and those that this make is to run.
finished := $(patsubst %/scores.json,%,$(wildcard $(EXP)/runs/*/*/scores.json))
reported := $(filter $(finished) $(foreach goal,$(MAKECMDGOALS),$(runs.$(goal))),\
  $(call runs,$(DIRECTIONS),$(CONDITIONS)))

.PHONY: experiment experiments report FORCE
experiment: $(runs.experiment:=/scores.json)  ## Run one condition: UNITS=deep DIRECTION=en-iu PROFILE=cpu
	@iu-eval experiments $(^D)

experiments: $(runs.experiments:=/scores.json)  ## Run the grid: PROFILE=smoke, cpu or gpu

report: $(EXP)/report.md  ## Write the table and the plot of the conditions that have been run
	@cat $<

# Each step's options are kept in a file, which is rewritten, and so outdates the step, when they
# change. Comparing them here rather than in a recipe keeps `make -n` and `make -q` truthful.
setting.splitting = --dev $(HELD_OUT) --test $(HELD_OUT) --seed $(SEED)
setting.training = $(TRAINING) --vocabulary $(VOCABULARY) --seed $(SEED)
setting.decoding = --beam $(BEAM)
setting.report = $(reported)
setting = $(strip $(or $(setting.$1),$($1)))
differ = $(subst x$1,,x$2)$(subst x$2,,x$1)
.SECONDEXPANSION:
$(EXP)/settings/%: $$(if $$(call differ,$$(file <$$@),$$(call setting,$$*)),FORCE)
	@mkdir -p $(@D)
	@printf '%s\n' '$(subst ','\'',$(call setting,$*))' > $@

# From the raw corpus to lower-case tokens.
known = $(if $(wildcard iutools/data/languages/$1.toml),$1,und)
both = $(foreach code,$(POLY) $(OTHER),$(firstword $(wildcard $1.$(code) $1.$(code).gz $1.$(code).xz) $1.$(code)))
tokenize = iu-normalize -l $(call known,$1) $2 | iu-tokenize -l $(call known,$1) --lowercase
corpus = $(EXP)/corpus/$1.$(POLY) $(EXP)/corpus/$1.$(OTHER)
codes := -l $(call known,$(POLY)),$(call known,$(OTHER))
raw.train := $(TRAIN)
raw.dev := $(DEV)
raw.test := $(TEST)
raw = $(filter %.$2 %.$2.gz %.$2.xz,$(call both,$(raw.$1)))
language = $(patsubst .%,%,$(suffix $1))

$(foreach part,train dev-dedup test-dedup,$(addprefix $(DATA)/hansard-3/$(part).,iu en)) &: | $(TOOLS)
	IUTOOLS_DATA=$(DATA) iu-corpus get hansard-3

$(EXP)/tokens/%: $$(call raw,$$(basename $$*),$$(call language,$$*)) $(EXP)/settings/raw.$$(basename $$*) | $(TOOLS)
	@mkdir -p $(@D)
	$(call tokenize,$(call language,$*),$<) > $@

$(call corpus,clean) &: $(addprefix $(EXP)/tokens/train.,$(POLY) $(OTHER))
	iu-corpus clean --keep-duplicates $(codes) $^ -o $(EXP)/corpus/clean

ifdef DEV
$(call corpus,train): $(EXP)/corpus/train.%: $(EXP)/corpus/clean.%
	cp $< $@
$(call corpus,dev) $(call corpus,test): $(EXP)/corpus/%: $(EXP)/tokens/%
	@mkdir -p $(@D)
	cp $< $@
else
$(foreach part,train dev test,$(call corpus,$(part))) &: $(call corpus,clean) $(EXP)/settings/splitting
	iu-corpus split $(codes) $(call corpus,clean) $(setting.splitting) -o $(EXP)/corpus
endif

# From tokens to pieces. The stems are SCHEME.LANGUAGE, and SCHEME.LANGUAGE/PART.LANGUAGE.
$(EXP)/segmenters/%/model.json: $(EXP)/corpus/train$$(suffix $$*) \
    $(EXP)/settings/learn.$$(basename $$*) $$(needs.$$(basename $$*))
	iu-train $(learn.$(basename $*)) --text $< -o $(@D)

scheme_of = $(basename $(patsubst %/,%,$(dir $1)))
$(EXP)/pieces/%: $(EXP)/corpus/$$(notdir $$*) $(EXP)/settings/cut.$$(call scheme_of,$$*) \
    $$(if $$(cut.$$(call scheme_of,$$*)),,$(EXP)/segmenters/$$(dir $$*)model.json)
	@mkdir -p $(@D)
	$(or $(cut.$(call scheme_of,$*)),iu-segment -m $(EXP)/segmenters/$(*D)) < $< > $@

# From pieces to scores. The stem is DIRECTION/CONDITION, and a side is 1 or 2.
side = $(word $2,$(subst -, ,$(patsubst %/,%,$(dir $1))))
scheme = $(word $(if $(filter $(POLY),$(call side,$1,$2)),1,2),$(or $(schemes.$(notdir $1)),$(notdir $1) bpe))
pieces = $(EXP)/pieces/$(call scheme,$1,$2).$(call side,$1,$2)/$3.$(call side,$1,$2)
sides = $(call pieces,$1,1,$2) $(call pieces,$1,2,$2)
speller = $(if $(filter $(DEEP_SCHEMES),$(call scheme,$1,2)),$(EXP)/segmenters/speller.$(POLY))
cores = $(addprefix -j ,$(CORES))
counted = $(if $(filter $(STATISTICAL),$(*F)),--method $(firstword $(subst -, ,$(*F))) --seed $(SEED))
train = iu-train translator $(call sides,$*,train) --dev $(call sides,$*,dev) --units raw \
  $(or $(counted),$(setting.training)) $(cores) -o $(@D)
torchrun = $(if $(filter-out 0 1,$(GPUS)),torchrun --standalone --nproc-per-node $(GPUS) --no-python)

# The work is kept in model.training, so a run that was killed goes on from its last checkpoint.
$(EXP)/runs/%/model/model.json: $$(call sides,$$*,train) $$(call sides,$$*,dev) $(EXP)/settings/training
	$(if $(if $(counted),,$(LAUNCHER)$(torchrun)),job=$$($(train) --prepare-only); $(LAUNCHER) $(torchrun) iu-train fit "$$job" $(cores))
	$(train)

$(EXP)/runs/%/output: $$(call pieces,$$*,1,test) $(EXP)/runs/%/model/model.json $(EXP)/settings/decoding
	iu-translate -m $(@D)/model $(setting.decoding) $(cores) < $< > $@

$(EXP)/runs/%/translation: $(EXP)/runs/%/output $$(addsuffix /model.json,$$(call speller,$$*))
	$(if $(call speller,$*),iu-deep2surf -m $(call speller,$*),iu-segment --undo) < $< > $@

$(EXP)/runs/%/reference: $(EXP)/corpus/test.$$(call side,$$*,2)
	@mkdir -p $(@D)
	cp $< $@

$(EXP)/runs/%/scores.json: $(EXP)/runs/%/translation $(EXP)/runs/%/reference
	iu-mbleu -l $(call known,$(call side,$*,2)) --json --confidence $(@D)/reference < $< > $@

$(EXP)/report.md: $(foreach name,scores.json translation reference,$(reported:=/$(name))) $(EXP)/settings/report
	$(if $(reported),,$(error nothing has been run in $(EXP); make experiments first))
	iu-eval experiments $(reported) --markdown --plot $(EXP)/report.png > $@
