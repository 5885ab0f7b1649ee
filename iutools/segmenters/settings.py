"""What the training of a segmenter can be told."""

from dataclasses import dataclass

DEFAULT_MERGES = 4000


@dataclass(frozen=True)
class Settings:
    """A method reads only those that its row in `METHODS` names."""

    method: str | None = None
    """By default, `ensemble` if there are annotated words, and else `bpe`."""
    learn_from: str = "both"
    """`text` ignores the annotated words' boundaries, and `annotated` ignores the raw text."""
    merges: int = DEFAULT_MERGES
    morph_types: int | None = None
    perplexity: float = 50
    max_words: int = 30_000
    """The Morfessor family learns from this many of the commonest words."""
    epochs: float | None = None
    labels: str = "fine"
    unknown: int = 1
    """A label that occurs no more often than this is learned as the unknown one."""
    analyses: str = "all"
    """`single` leaves out words that have several."""
    first: str | None = None
    """A method or a model's folder, or `morphology` for the bundled one."""
    second: str = "bpe"
    vocabulary: int | None = None
    seed: int = 1
