"""From Inuktitut text to a model that spells deep morphemes as that text does."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from iutools.errors import UserError
from iutools.files import read_lines
from iutools.generation.base import Example, Settings
from iutools.generation.methods import GRAMMAR, learner_of
from iutools.models import check_replaceable, create_model
from iutools.morphology.analyzer import Analyzer
from iutools.morphology.learning import count_queries
from iutools.morphology.model import Morphology, load_morphology
from iutools.morphology.notation import Piece
from iutools.morphology.tokens import NAME
from iutools.morphology.training import with_usage


def train_generator(
    texts: Sequence[Path], output: Path, settings: Settings, licence: str = "not stated"
) -> None:
    """The bundled morphology analyses the text. The grammar's model is a whole morphology."""
    check_replaceable(output)
    learner = None if settings.method == GRAMMAR else learner_of(settings.method)
    morphology, counts = (
        load_morphology(),
        count_queries(line for t in texts for line in read_lines(t)),
    )
    if not (examples := _examples(morphology, counts)):
        raise UserError("the text has no Inuktitut words to learn from")
    with create_model(
        output,
        "deep2surf" if learner else "morphology",
        settings=asdict(settings) if learner else {"method": "morphology", "from_scratch": False},
        preprocessing={"language": "iu", "steps": ["romanize", "lowercase"]},
        sources=texts,
        licence=licence,
    ) as folder:
        if learner:
            learner.train(examples, settings, folder)
        else:
            with_usage(morphology, Counter(), counts).save(folder)


def _examples(morphology: Morphology, counts: Counter[str]) -> list[Example]:
    """A word comes once for each doubling of its count, so that usual spellings outweigh slips."""
    words = [word for word in counts if not word.startswith(NAME)]
    return [
        [Piece(piece.surface, piece.id) for piece in reading[0]]
        for word, reading in zip(words, Analyzer(morphology).read(words), strict=True)
        if len(reading) == 1 and isinstance(reading[0], list)
        for _ in range(counts[word].bit_length())
    ]
