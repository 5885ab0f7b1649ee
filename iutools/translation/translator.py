"""Plain text in, plain text out."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from iutools.errors import UserError
from iutools.files import read_lines
from iutools.text.casing import Recaser, sentence_starts
from iutools.text.normalize import normalizer
from iutools.text.sentences import split_long, split_sentences
from iutools.text.syllabics import syllabary
from iutools.translation import carry
from iutools.translation.choice import Draft, Option, alternatives, rank
from iutools.translation.network import Network
from iutools.translation.recipe import CASE_FORMS, bundled_translator, opposite_of

__all__ = ["Draft", "Translator", "bundled_translator"]

DEFAULT_BEAM = 4
_CRUMB_LETTERS = 2.4
_BATCH_PARTS = 3000


class Translator:
    """Its output is a draft, for a speaker to check."""

    def __init__(
        self,
        folder: Path,
        *,
        script: str | None = None,
        beam: int = DEFAULT_BEAM,
        threads: int | None = None,
        gpu: bool = False,
        reverse: Path | None = None,
    ) -> None:
        """
        Args:
            script: One of the target language's; Inuktitut comes out in syllabics by default.
            reverse: A model of the other direction, which judges how much of the source each
                candidate has kept. The bundled models are each other's.
        """
        self._network, self._beam = Network(folder, threads, gpu=gpu), beam
        self.source, self.target = self._network.source, self._network.target
        normalizer(self.target.language.code, script)  # Refuses a script that it does not have.
        self._syllabics = bool(self.target.language.syllabary) and script != "roman"
        self._carrier = carry.Carrier(self.source.language, self._network.vocabulary)
        self._reverse_folder, self._open = (
            reverse or opposite_of(folder),
            partial(Network, threads=threads, gpu=gpu),
        )
        if reverse and self._reverse and not self._reverse.reverses(self._network):
            raise UserError(f"{reverse} does not translate the plain text of {folder} back")

    @cached_property
    def _reverse(self) -> Network | None:
        return self._open(self._reverse_folder) if self._reverse_folder else None

    @cached_property
    def _recaser(self) -> Recaser:
        return Recaser(self.target.language, read_lines(self._network.folder / CASE_FORMS))

    def translate(self, lines: Sequence[str]) -> list[str]:
        """One translation for each line, whatever its length or number of sentences."""
        return [drafts[0].text for drafts in self.drafts(lines)]

    def translate_raw(self, lines: Sequence[str]) -> list[str]:
        """From the model's own tokens to its own tokens. Words not yet in pieces are cut."""
        return [drafts[0].text for drafts in self.drafts(lines, raw=True)]

    def drafts(
        self, lines: Sequence[str], count: int = 1, *, raw: bool = False
    ) -> list[list[Draft]]:
        """Up to `count` different translations of each line, the best first."""
        beam = max(self._beam, count)
        if raw or self._network.units == "raw":
            return [
                alternatives([rank(found) for found in parts], count, _join_raw)
                for parts in self._network.propose_raw(lines, beam)
            ]
        plans = [
            [self._parts(sentence) for sentence in split_sentences(tokens, self.source.language)]
            for tokens in map(self.source.tokens, lines)
        ]
        every = [part for line in plans for parts in line for part in parts]
        batches = (every[at : at + _BATCH_PARTS] for at in range(0, len(every), _BATCH_PARTS))
        options = (found for batch in batches for found in self._options(batch, beam))
        return [self._drafts_of_line(line, options, count) for line in plans]

    def _drafts_of_line(
        self, sentences: list[list[carry.Masked]], options: Iterator[list[Option]], count: int
    ) -> list[Draft]:
        def write(chosen: Sequence[Sequence[str]]) -> str:
            tokens = iter(chosen)
            return " ".join(
                self._write([carry.Masked(list(next(tokens)), part.carried) for part in parts])
                for parts in sentences
            )

        return alternatives(list(islice(options, sum(map(len, sentences)))), count, write)

    def _parts(self, sentence: Sequence[str]) -> list[carry.Masked]:
        """Cut a sentence until each part has few enough pieces and placeholders."""
        units = self._carrier.units(sentence, self._unknown_names(sentence))
        costs: dict[str, float] = {}
        crowded = sum(carried for _, carried in units) > len(carry.PLACEHOLDERS)
        placeholder_cost = self._network.max_pieces / len(carry.PLACEHOLDERS) if crowded else 1
        for text, carried in units:
            costs[text] = (
                placeholder_cost if carried else len(self._network.reader.pieces(text.lower()))
            )
        rest = iter(units)
        parts = split_long([text for text, _ in units], costs.__getitem__, self._network.max_pieces)
        return [carry.mask(list(islice(rest, len(part)))) for part in parts]

    def _unknown_names(self, sentence: Sequence[str]) -> set[str]:
        """Capitalised words that training never showed, or so seldom that BPE leaves crumbs."""
        if self.source.language.syllabary:
            return set()
        names = set()
        for index, token in enumerate(sentence):
            # The first word has a capital whatever it is.
            if token.isalpha() and any(map(str.isupper, token if index else token[1:])):
                pieces = self._network.reader.pieces(token.lower())
                in_crumbs = len(pieces) >= max(3, len(token) / _CRUMB_LETTERS)
                if in_crumbs or not self._network.vocabulary.issuperset(pieces):
                    names.add(token)
        return names

    def _options(self, parts: Sequence[carry.Masked], beam: int) -> Iterator[list[Option]]:
        """Each part's translations, the best first, with every placeholder once."""
        sources = [[token.lower() for token in part.tokens] for part in parts]
        worded = list(dict.fromkeys(tuple(tokens) for tokens in sources if carry.has_words(tokens)))
        beams = self._network.propose(worded, beam)
        backward = (
            self._reverse.judge_beams(worded, beams) if self._reverse else [None] * len(beams)
        )
        ranked = dict(zip(worded, map(rank, beams, backward, worded), strict=True))
        for part, source in zip(parts, sources, strict=True):
            options = ranked.get(tuple(source), [Option(part.tokens)])
            yield [o._replace(tokens=carry.complete(o.tokens, part.carried)) for o in options]

    def _write(self, parts: Sequence[carry.Masked]) -> str:
        """One sentence, from the translations of its parts."""
        tokens: list[str] = []
        exact: set[int] = set()
        for number, part in enumerate(parts, 1):
            words = part.tokens
            if number < len(parts) and words[-1:] == ["."]:
                words = words[:-1]
            for word in self._recaser.recase(words):
                text = part.carried.get(word) or self._spell(word.replace(carry.GLUE, ""))
                if word.startswith(carry.GLUE) and tokens:
                    tokens[-1] += text
                elif text:
                    exact |= {len(tokens)} if word in part.carried else set()
                    tokens.append(text)
        if not self.target.language.syllabary:
            for index in set(sentence_starts(tokens)) - exact:
                tokens[index] = tokens[index][0].upper() + tokens[index][1:]
        return self.target.tokenizer.join(tokens)

    def _spell(self, word: str) -> str:
        return carry.LETTERS.sub(_to_syllabics, word) if self._syllabics else word


def _join_raw(parts: Sequence[Sequence[str]]) -> str:
    return " ".join(token for part in parts for token in part)


def _to_syllabics(letters: re.Match[str]) -> str:
    """The model writes Inuktitut, so all that the chart can spell is converted."""
    converted = syllabary().from_roman(letters[0])
    return letters[0] if re.search("[a-z]", converted) else syllabary().normalize(converted)
