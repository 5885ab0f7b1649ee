# The conditions of the experiments. To add one, give it a line in each part that it needs.

# A condition is a scheme for the polysynthetic language, and one for the other: by default, BPE.
CONDITIONS := words characters characters-both bpe bpe-one-side morfessor flatcat lmvr \
  $(if $(ANNOTATED),crf) surface morphemes-bpe informed-bpe
ifeq ($(POLY),iu)
CONDITIONS += deep flat-trees typed-trees induced-trees
endif
# Micher's Table 4, and his Hiero. These translate by counting, and from whole words of the other side.
STATISTICAL := phrase-words phrase-surface hiero-surface \
  $(if $(filter iu,$(POLY)),phrase-dictionary phrase-deep hiero-deep)
CONDITIONS += $(STATISTICAL)
$(foreach name,$(STATISTICAL),$(eval schemes.$(name) := $(lastword $(subst -, ,$(name))) words))
schemes.words := words words
schemes.characters := characters words
schemes.characters-both := characters characters
schemes.bpe-one-side := bpe words

# A scheme may `learn` a model: this is what follows iu-train.
morfessor_options = --max-words $(MORFESSOR_WORDS) --seed $(SEED)
learn.characters = segmenter --method characters
learn.bpe = segmenter --method bpe --merges $(MERGES)
learn.morfessor = segmenter --method morfessor $(morfessor_options)
learn.flatcat = segmenter --method flatcat $(morfessor_options)
learn.lmvr = segmenter --method lmvr --morph-types $(MORPH_TYPES) $(morfessor_options)
learn.crf = segmenter --method crf --annotated $(ANNOTATED)
learn.morphemes-bpe = segmenter --method cascade --first $(morphs) --vocabulary $(VOCABULARY)
learn.informed-bpe = segmenter --method informed-bpe --first $(morphs) --merges $(MERGES)
needs.crf = $(ANNOTATED)

# Morphemes come from the bundled morphology or, in other languages, from the best method at hand.
ifeq ($(POLY),iu)
morphs := morphology
cut.surface = iu-segment
else
morphs = $(EXP)/segmenters/surface.$(POLY)
learn.surface = $(if $(ANNOTATED),segmenter --annotated $(ANNOTATED),$(learn.morfessor))
needs.surface = $(ANNOTATED)
needs.morphemes-bpe = $(morphs)/model.json
needs.informed-bpe = $(morphs)/model.json
# Naming it lets make use one pattern rule for both this model and those that need it.
$(morphs)/model.json:
endif

# How a scheme cuts text; by default, with the model that it has learned.
cut.words = cat
cut.dictionary = iu-segment --dictionary-only
cut.deep = iu-segment --to deep
cut.flat-trees = iu-segment --to tree --tree flat
cut.typed-trees = iu-segment --to tree --tree typed
cut.induced-trees = iu-segment --to tree --tree induced

# These are spelled by iu-deep2surf, as the training text spells. The others are only rejoined.
DEEP_SCHEMES := deep flat-trees typed-trees induced-trees
learn.speller = deep2surf --method $(DEEP2SURF) --seed $(SEED)
