"""The Inuktitut speller's own model: the letters of well-spelled words."""

from collections.abc import Sequence
from pathlib import Path

from iutools.errors import UserError
from iutools.files import read_lines
from iutools.lm.kneser_ney import estimate
from iutools.models import check_replaceable, create_model, write_json
from iutools.morphology.learning import count_queries
from iutools.morphology.model import load_morphology
from iutools.morphology.spelling import to_sounds
from iutools.spelling.checker import ESTABLISHED, LETTERS
from iutools.spelling.edits import Letters
from iutools.spelling.inuktitut import GrammarJudge, are_learned
from iutools.spelling.speller import Speller

_ORDER = 6
# A word of today's edited text counts as much as so many of other text.
_MODERN_WEIGHT = 20
# A word that edited text has this often is a variant, if it is well formed or commoner than its
# correction.
_ESTABLISHED = 5
# Counts are flattened, or the commonest words would drown the rest.
_COUNT_POWER = 0.6


def train_speller(
    texts: Sequence[Path],
    output: Path,
    *,
    modern_texts: Sequence[Path] = (),
    licence: str = "not stated",
) -> None:
    """Words that the morphology explains by a slip or by a doubtful root are left out."""
    check_replaceable(output)
    counts, modern = (
        count_queries(line for path in paths for line in read_lines(path))
        for paths in (texts, modern_texts)
    )
    counts.update({word: _MODERN_WEIGHT * count for word, count in modern.items()})
    words, morphology = sorted(filter(str.isalpha, counts)), load_morphology()
    paths = morphology.searcher.best(words)
    faults = morphology.arcs.slips[paths.arc] | (morphology.arcs.text[paths.arc] == b"_")
    owners = paths.word.repeat(paths.length)
    learned = owners[are_learned(morphology)[morphology.arcs.morpheme[paths.arc]]].tolist()
    faulty = {*owners[faults > 0].tolist(), *(n for n in learned if words[n] not in modern)}
    if not (sound := [words[n] for n in sorted(set(paths.word.tolist()) - faulty)]):
        raise UserError("the text has no Inuktitut words to learn from")
    repeated = (to_sounds(w) for w in sound for _ in range(round(counts[w] ** _COUNT_POWER)))
    letters = estimate(repeated, _ORDER)
    common = {to_sounds(w): n for w, n in modern.items() if n >= _ESTABLISHED and w.isalpha()}
    judge = GrammarJudge(morphology, Letters(letters))
    errors, _ = Speller(judge).review(list(common))
    established = [
        word
        for (word, opinion), verdict in zip(errors.items(), judge.judge(list(errors)), strict=True)
        if verdict.is_word
        or all(common[word] > common.get(other, 0) for other in opinion.suggestions[:1])
    ]
    with create_model(
        output,
        "speller",
        settings={"order": _ORDER},
        preprocessing={"language": "iu", "steps": ["romanize", "lowercase"]},
        sources=[*texts, *modern_texts],
        licence=licence,
    ) as folder:
        letters.save(folder, LETTERS)
        write_json(folder / ESTABLISHED, sorted(established))
