"""From raw text, root dictionaries and gold analyses to a morphology's folder."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from iutools.errors import UserError
from iutools.files import read_lines, read_parallel
from iutools.models import check_replaceable, create_model
from iutools.morphology.arcs import encode, letter_codes
from iutools.morphology.glosses import learn_glosses
from iutools.morphology.gold import read_gold
from iutools.morphology.learning import count_queries, learn
from iutools.morphology.lexicon import read_lexicons
from iutools.morphology.model import Morphology, load_morphology
from iutools.morphology.morpheme import LEARNED_GLOSS, Morpheme
from iutools.morphology.tuning import tune
from iutools.morphology.usage import Choices, learn_usage

# Other text shows how rarer morphemes are spelled, but must not outvote today's.
_OTHER_TEXT_SHARE = 0.3
# Counts are flattened, or the few commonest words would drown the rest.
_COUNT_POWER = 0.65

log = logging.getLogger(__name__)


def train_morphology(
    texts: Sequence[Path],
    output: Path,
    *,
    modern_texts: Sequence[Path] = (),
    annotated: Sequence[Path] = (),
    lexicons: Sequence[Path] = (),
    parallel: tuple[Path, Path] | None = None,
    from_scratch: bool = False,
    licence: str = "not stated",
) -> None:
    """
    Args:
        modern_texts: More text, whose spelling `iu-deep2surf` is to follow.
        parallel: Inuktitut and its translation, for the roots' glosses.
        from_scratch: Take nothing from the bundled model. Otherwise its roots and glosses count
            as a lexicon, and its ranking is kept unless `annotated` gives another.
    """
    check_replaceable(output)
    gold, roots = read_gold(annotated), read_lexicons(lexicons)
    # A model holds no dictionary's glosses; a user's own stay.
    roots = [root if "own" in root.tags else root._replace(gloss="") for root in roots]
    bundled = None if from_scratch else load_morphology()
    if bundled:
        roots = _merged(roots, bundled)
    other, modern = (
        count_queries(line for path in paths for line in read_lines(path))
        for paths in (texts, modern_texts)
    )
    if not other + modern:
        raise UserError("the text has no Inuktitut words to learn from")
    model = learn(other + modern, roots, keep_unattested=bool(bundled))
    if gold:
        model = tune(model, gold)
    elif bundled:
        model = replace(model, ranking=bundled.ranking)
    model = with_usage(model, other, modern)
    if parallel:
        model = learn_glosses(model, read_parallel(*parallel))
    with create_model(
        output,
        "morphology",
        settings={"method": "morphology", "from_scratch": from_scratch},
        preprocessing={"language": "iu", "steps": ["romanize", "lowercase"]},
        sources=[*texts, *modern_texts, *annotated, *lexicons, *(parallel or ())],
        licence=licence,
    ) as folder:
        model.save(folder)


def _merged(roots: Sequence[Morpheme], bundled: Morphology) -> list[Morpheme]:
    merged = {m.id: m._replace(tags=m.tags - {"gold"}) for m in bundled.morphemes if m.is_root}
    for root in roots:
        known = merged.get(root.id)
        if known and not root.gloss:
            root = root._replace(gloss=known.gloss, tags=root.tags | known.tags & {LEARNED_GLOSS})
        merged[root.id] = root
    return list(merged.values())


def with_usage(model: Morphology, other: Counter[str], modern: Counter[str]) -> Morphology:
    """Learn which spellings to write, from the counts of words in `modern` text above all."""
    words = sorted(other | modern)
    weights = np.power([[counts[w] for w in words] for counts in (other, modern)], _COUNT_POWER)
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1)
    weights = _OTHER_TEXT_SHARE * weights[0] + (1 - _OTHER_TEXT_SHARE) * weights[1]
    choices = Choices(model)
    usage = learn_usage(choices, model.searcher.best(words), letter_codes(encode(words)), weights)
    return replace(model, usage=usage)
