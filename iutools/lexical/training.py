"""From words with their lexical forms to an analyzer's folder."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from os.path import commonprefix
from pathlib import Path
from statistics import fmean

from iutools.errors import UserError
from iutools.lexical.analyzer import TABLES, TAG_MARK, NeuralAnalyzer, tag_pairs
from iutools.lexical.forms import LexicalForm, read_forms
from iutools.models import check_replaceable, create_model, write_json
from iutools.neural.examples import Pair
from iutools.neural.sequences import train_network
from iutools.neural.settings import Architecture, Budget, TrainingSettings
from iutools.segmenters.material import Material, count_tokens

_TRAINING = TrainingSettings(
    Architecture(128, 2, 2, 4), Budget(), 1500, 0.005, 0, 0.01, patience=40
)
# By default: so many passes, but a large table needs no more steps than these.
_EPOCHS, _MOST_STEPS = 40, 6000
# Letters this near the first change in a root may be what causes it.
_CONTEXT_LETTERS = 3
_TEXT_WORDS = 5000
_UNMARKED_BONUS = 2.0
_ROUNDS = 30
_SURE_ENOUGH = math.log(0.02)

Entry = tuple[str, LexicalForm]


def train_analyzer(
    annotated: Sequence[Path],
    output: Path,
    *,
    texts: Sequence[Path] = (),
    epochs: float | None = None,
    seed: int = 1,
    licence: str = "not stated",
) -> None:
    """`texts` show which tags are common, which a grammar's output does not."""
    check_replaceable(output)
    entries = [(word, form) for word, forms in read_forms(annotated).items() for form in forms]
    if not any(form.root for _, form in entries):
        raise UserError("no analysis has a root before its tags")
    words = Material(count_tokens(texts)).commonest_words(_TEXT_WORDS)
    budget = Budget(epochs=epochs) if epochs else Budget(epochs=_EPOCHS, steps=_MOST_STEPS)
    training = replace(_TRAINING, budget=budget, seed=seed)
    with create_model(
        output,
        "analyzer",
        settings={"method": "transformer", **asdict(training)},
        preprocessing={"steps": ["lowercase"]},
        sources=[*annotated, *texts],
        licence=licence,
    ) as folder:
        invented = list(map(_pair, _with_new_roots(entries, random.Random(seed))))
        train_network(list(map(_pair, entries)), training, folder, invented)
        tables = {
            "roots": sorted({form.root for _, form in entries}),
            "letters": "".join(sorted({letter for word, _ in entries for letter in word})),
            "tag_pairs": sorted({pair for _, form in entries for pair in tag_pairs(form)}),
            "tag_weights": dict.fromkeys(_unmarked_tags(entries), _UNMARKED_BONUS),
        }
        write_json(folder / TABLES, tables)
        if words:
            tables["tag_weights"] = _weights_from_text(NeuralAnalyzer(folder), entries, words)
            write_json(folder / TABLES, tables)


def _pair(entry: Entry) -> Pair:
    word, form = entry
    return list(word), [*form.root, *(TAG_MARK + tag for tag in form.tags)]


def _with_new_roots(entries: Sequence[Entry], draw: random.Random) -> Iterator[Entry]:
    """Each root gets another's beginning, so that the network learns to copy, not to remember."""
    beginnings = defaultdict(list)
    for root in sorted({form.root for _, form in entries}):
        for place, letter in enumerate(root):
            beginnings[letter, bool(place)].append(root[:place])
    for word, form in entries:
        kept = len(commonprefix([word, form.root]))  # noqa: RUF071 (letters, not paths)
        if kept > _CONTEXT_LETTERS:
            cut = draw.randint(1, kept - _CONTEXT_LETTERS)
            start = draw.choice(beginnings[word[cut], True])
            yield start + word[cut:], form._replace(root=start + form.root[cut:])


def _unmarked_tags(entries: Sequence[Entry]) -> tuple[str, ...]:
    """With no text to go by, the commonest tags are taken to be those that add fewest letters."""
    added = defaultdict(list)
    for word, form in entries:
        added[form.tags].append(len(word) - len(form.root))
    usual = fmean(map(len, added.values()))
    return min(
        (tags for tags in added if 2 * len(added[tags]) >= usual),
        key=lambda tags: fmean(added[tags]),
    )


def _weights_from_text(
    analyzer: NeuralAnalyzer, entries: Sequence[Entry], words: Mapping[str, int]
) -> dict[str, float]:
    """Weights that make each tag as common in the training table as it seems to be in the text.

    Most words of a text may be of kinds that the table lacks, so only sure analyses count.
    """
    evidence = [
        (math.sqrt(count), sure)
        for count, found in zip(words.values(), analyzer.propose(list(words)), strict=True)
        if (
            sure := {
                f: s for f, s in found.items() if f.root in analyzer.roots and s > _SURE_ENOUGH
            }
        )
    ]
    table = Counter(form.tags for _, form in entries)
    weights = analyzer.tag_weights = {tag: 0.0 for tags in table for tag in tags}
    for _ in range(_ROUNDS * bool(evidence)):
        seen: dict[str, float] = defaultdict(float)
        for importance, found in evidence:
            for candidate in analyzer.rank(found):
                for tag in candidate.form.tags:
                    seen[tag] += importance * candidate.probability
        odds = {tags: n * math.exp(sum(weights[tag] for tag in tags)) for tags, n in table.items()}
        scale = sum(importance for importance, _ in evidence) / sum(odds.values())
        expected: dict[str, float] = defaultdict(float)
        for tags, share in odds.items():
            for tag in tags:
                expected[tag] += share * scale
        for tag in weights:
            weights[tag] += math.log((seen[tag] + 1) / (expected[tag] + 1)) / 3
    return weights
