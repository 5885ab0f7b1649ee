"""N-grams of tokens, with n-grams of letters to spell the tokens that are new."""

from pathlib import Path

import numpy as np

from iutools.lm.base import LONGEST_SAMPLE, UNSEEN_LETTER_BITS, Cost, Lines, Settings, TokenModel
from iutools.lm.kneser_ney import estimate
from iutools.lm.ngrams import BITS, SPECIALS, UNKNOWN, NGramModel

ARPA = "model.arpa"
_LETTER_ORDER = 6


class CountedModel(TokenModel):
    @classmethod
    def train(cls, lines: Lines, settings: Settings, folder: Path) -> None:
        tokens = estimate(lines, settings.order)
        tokens.save(folder, "tokens")
        tokens.write_arpa(folder / ARPA)
        estimate(tokens.numbers, _LETTER_ORDER).save(folder, "letters")

    def __init__(self, folder: Path) -> None:
        self._tokens, self._letters = (NGramModel.load(folder, n) for n in ("tokens", "letters"))

    def costs(self, lines: Lines) -> list[Cost]:
        new = list({token for line in lines for token in line if token not in self._tokens.numbers})
        unseen = [sum(letter not in self._letters.numbers for letter in token) for token in new]
        spelled = np.multiply(unseen, UNSEEN_LETTER_BITS) - BITS * self._letters.score_lines(new)
        bits = dict(zip(new, spelled.tolist(), strict=True))
        return [
            Cost(score, sum([bits.get(token, 0) for token in line]))
            for line, score in zip(lines, self._tokens.score_lines(lines).tolist(), strict=True)
        ]

    def sample(self, count: int, seed: int) -> list[list[str]]:
        random, unknown = np.random.default_rng(seed), SPECIALS[UNKNOWN]

        def invent() -> str:
            return "".join(self._letters.sample(random, LONGEST_SAMPLE)).replace(unknown, "")

        lines = [self._tokens.sample(random, LONGEST_SAMPLE) for _ in range(count)]
        return [[invent() if token == unknown else token for token in line] for line in lines]
