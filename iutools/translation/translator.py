"""Plain text in, plain text out."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from iutools.errors import UserError
from iutools.files import read_lines
from iutools.models import BUNDLED, open_model
from iutools.neural.decoder import Decoder
from iutools.segmenters.bpe import BytePairs
from iutools.segmenters.pieces import join_pieces
from iutools.text.casing import Recaser, sentence_starts
from iutools.text.languages import get_language
from iutools.text.normalize import normalizer
from iutools.text.sentences import split_long, split_sentences
from iutools.text.syllabics import syllabary
from iutools.translation import carry
from iutools.translation.recipe import CASE_FORMS, NETWORK, PieceEncoder, Side

DEFAULT_BEAM = 4
_NO_REPEAT = 5
_LEAST_PART_PIECES = 16
_CRUMB_LETTERS = 2.4
_LETTERS = re.compile(r"[^\W\d_]+")


def bundled_translator(to: str) -> Path:
    folders = {"en": "translator-iu-en", "iu": "translator-en-iu"}
    if (code := get_language(to).code) not in folders:
        raise UserError(f"the bundled models translate into {' and '.join(folders)}, not {to}")
    return BUNDLED / folders[code]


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
    ) -> None:
        """`script` is one of the target language's; Inuktitut comes out in syllabics by default."""
        recipe = open_model(folder, "translator").preprocessing
        self.source, self.target = Side(recipe["source_language"]), Side(recipe["target_language"])
        normalizer(self.target.language.code, script)  # Refuses a script that it does not have.
        self._syllabics = bool(self.target.language.syllabary) and script != "roman"
        self._beam, self._max_pieces = beam, max(recipe["max_source_pieces"], _LEAST_PART_PIECES)
        self._decoder = Decoder(folder / NETWORK, threads, gpu=gpu)
        self._encoder = PieceEncoder(BytePairs.load(folder), self._decoder.vocabulary)
        self._carrier = carry.Carrier(self.source.language, self._decoder.vocabulary)
        self._recaser = Recaser(self.target.language, read_lines(folder / CASE_FORMS))

    def translate(self, lines: Sequence[str]) -> list[str]:
        """One translation for each line, whatever its length or number of sentences."""
        plans = [
            [self._parts(sentence) for sentence in split_sentences(tokens, self.source.language)]
            for tokens in map(self.source.tokens, lines)
        ]
        parts = [part for line in plans for sentence in line for part in sentence]
        results = iter(self._translate_parts(parts))
        return [
            " ".join(self._write(list(islice(results, len(sentence)))) for sentence in line)
            for line in plans
        ]

    def translate_raw(self, lines: Sequence[str]) -> list[str]:
        """From the model's own tokens to its own tokens. Words not yet in pieces are cut."""
        plans = [
            list(split_long(self._raw_pieces(line), lambda _: 1, self._max_pieces))
            for line in lines
        ]
        parts = [part for line in plans for part in line if part]
        best = (hypotheses[0] for hypotheses in self._decode(parts))
        return [" ".join(" ".join(next(best)) for part in line if part) for line in plans]

    def _raw_pieces(self, line: str) -> list[str]:
        pieces = line.split()
        if self._decoder.vocabulary.issuperset(pieces) and "@@" in line:
            return pieces
        return self._encoder.encode(join_pieces(line).split())

    def _decode(self, sources: Sequence[Sequence[str]]) -> list[list[list[str]]]:
        distinct = list(dict.fromkeys(map(tuple, sources)))
        results = self._decoder.decode(list(map(list, distinct)), self._beam, no_repeat=_NO_REPEAT)
        hypotheses = dict(zip(distinct, results, strict=True))
        return [hypotheses[tuple(source)] for source in sources]

    def _parts(self, sentence: Sequence[str]) -> list[carry.Masked]:
        """Cut a sentence until each part has few enough pieces and placeholders."""
        units = self._carrier.units(sentence, self._unknown_names(sentence))
        costs: dict[str, float] = {}
        crowded = sum(carried for _, carried in units) > len(carry.PLACEHOLDERS)
        placeholder_cost = self._max_pieces / len(carry.PLACEHOLDERS) if crowded else 1
        for text, carried in units:
            costs[text] = placeholder_cost if carried else len(self._encoder.pieces(text))
        rest = iter(units)
        parts = split_long([text for text, _ in units], costs.__getitem__, self._max_pieces)
        return [carry.mask(list(islice(rest, len(part)))) for part in parts]

    def _unknown_names(self, sentence: Sequence[str]) -> set[str]:
        """Capitalised words that BPE leaves in crumbs, since training hardly showed them."""
        if self.source.language.syllabary:
            return set()
        names = set()
        for index, token in enumerate(sentence):
            # The first word has a capital whatever it is.
            if token.isalpha() and any(map(str.isupper, token if index else token[1:])):
                pieces = len(self._encoder.pieces(token))
                if pieces >= max(3, len(token) / _CRUMB_LETTERS):
                    names.add(token)
        return names

    def _translate_parts(self, parts: Sequence[carry.Masked]) -> Iterator[carry.Masked]:
        worded = [_has_words(part.tokens) for part in parts]
        sources = [self._encoder.encode(p.tokens) for p, w in zip(parts, worded, strict=True) if w]
        results = iter(self._decode(sources))
        for part, has_words in zip(parts, worded, strict=True):
            if not has_words:
                yield part
                continue
            hypotheses = list(map(_words, next(results)))
            best = min(hypotheses, key=lambda t: (not _has_words(t), carry.faults(t, part.carried)))
            yield carry.Masked(carry.complete(best, part.carried), part.carried)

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
        return _LETTERS.sub(_to_syllabics, word) if self._syllabics else word


def _words(pieces: Sequence[str]) -> list[str]:
    """A model may put a placeholder after an unfinished word; it stays a token of its own."""
    spaced = (f" {piece}" if piece in carry.PLACEHOLDERS else piece for piece in pieces)
    return join_pieces(" ".join(spaced)).split()


def _has_words(tokens: Sequence[str]) -> bool:
    return any(map(_LETTERS.search, tokens))


def _to_syllabics(letters: re.Match[str]) -> str:
    """The model writes Inuktitut, so all that the chart can spell is converted."""
    converted = syllabary().from_roman(letters[0])
    return letters[0] if re.search("[a-z]", converted) else syllabary().normalize(converted)
