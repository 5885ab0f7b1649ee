"""From words to ranked analyses."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import repeat

import numpy as np

from iutools.morphology.arcs import FINAL_LETTERS
from iutools.morphology.model import Morphology
from iutools.morphology.morpheme import GUESSED, NAME_ID, make_id
from iutools.morphology.notation import Analysis, Piece, Reading
from iutools.morphology.ranking import SHARPNESS
from iutools.morphology.search import Paths, posteriors
from iutools.morphology.tokens import NAME, Span, find_spans, written_offsets
from iutools.text.syllabics import syllabary

_PROBABILITY_PATHS = 20
_RANKING_BEAM = 22.0
# A word that looks foreign is analysed only if this much of it is a known root.
_CONVINCING_ROOT_LETTERS = 5
_OPENING_PUNCTUATION = "([{\"'“‘«"


class Analyzer:
    def __init__(self, morphology: Morphology) -> None:
        self._model, self._searcher = morphology, morphology.searcher
        self._ids = np.array([morpheme.id for morpheme in morphology.morphemes], object)
        self._glosses = np.array([morpheme.gloss for morpheme in morphology.morphemes], object)

    def analyze(self, word: str, count: int = 1) -> list[Analysis]:
        """The best analyses of a word in either script, in roman; none if it is not Inuktitut."""
        return self.rank([word], count)[0]

    def rank(self, words: Sequence[str], count: int = 1) -> list[list[Analysis]]:
        """`analyze` for many words at once. Of a token with several words, the last is analysed."""
        tokens = [syllabary().to_roman(word) for word in words]
        spans = [find_spans(token)[-1:] for token in tokens]
        queries = _queries(spans)
        # Arcs that differ only in their rules can give one analysis twice, so ask for more.
        paths = self._searcher.thorough(queries, max(2 * count, _PROBABILITY_PATHS), _RANKING_BEAM)
        found: dict[str, list[tuple[float, list[Piece]]]] = defaultdict(list)
        for word, cost, pieces in zip(
            paths.word, paths.cost, self.pieces(paths, queries), strict=True
        ):
            found[queries[word]].append((cost, pieces))
        return [
            self._ranked(token, last[0], found)[:count] if last else []
            for token, last in zip(tokens, spans, strict=True)
        ]

    def _ranked(
        self, token: str, span: Span, found: dict[str, list[tuple[float, list[Piece]]]]
    ) -> list[Analysis]:
        options = sorted(found[span.spelling] + found[NAME + span.spelling] * span.may_be_ending)
        if not options or not _convinces(span, options[0][1]):
            return []
        # As an ending, the span takes in the stem before it; as a word, it does not.
        is_ending = options[0][1][0].id == NAME_ID
        options = [option for option in options if (option[1][0].id == NAME_ID) == is_ending]
        costs = np.array([cost for cost, _ in options]) * self._model.ranking.get(SHARPNESS, 1)
        shares: dict[tuple[Piece, ...], float] = defaultdict(float)
        for (_, pieces), share in zip(
            options, posteriors(np.zeros(len(costs), int), costs), strict=True
        ):
            written = tuple(_as_written(token, span, pieces))
            shares[written] = shares[written] or float(share)
        total = sum(shares.values())
        return [Analysis(pieces, share / total) for pieces, share in shares.items()]

    def read(self, tokens: Sequence[str]) -> list[Reading]:
        """The best analysis of every word in each roman token."""
        spans = list(map(find_spans, tokens))
        queries = _queries(spans)
        paths = self._searcher.best(queries)
        results = zip(paths.cost.tolist(), self.pieces(paths, queries), strict=True)
        best = dict(zip([queries[word] for word in paths.word.tolist()], results, strict=True))
        return [_reading(token, found, best) for token, found in zip(tokens, spans, strict=True)]

    def pieces(self, paths: Paths, words: Sequence[str]) -> list[list[Piece]]:
        """The pieces of each path through these lower-case words."""
        arcs, firsts = self._model.arcs, paths.starts
        lasts = firsts + paths.length - 1
        morphemes = arcs.morpheme[paths.arc]
        sizes = np.fromiter(map(len, words), int, len(words))
        offsets = np.repeat((np.cumsum(sizes) - sizes)[paths.word], paths.length)
        # A morpheme's surface runs on into the tail of the next arc.
        ends = paths.end + np.roll(arcs.tail[paths.arc], -1)
        ends[lasts] = 0
        spans = map(slice, (np.roll(ends, 1) + offsets).tolist(), (ends + offsets).tolist())
        surfaces = map("".join(words).__getitem__, spans)
        # This is the hot loop of segmenting, and the constructor of a named tuple is slow.
        columns = zip(surfaces, self._ids[morphemes], self._glosses[morphemes], strict=True)
        flat = list(map(tuple.__new__, repeat(Piece), columns))
        for path in np.flatnonzero(np.isin(paths.arc[firsts], self._searcher.guesses)):
            first = firsts[path]
            final = FINAL_LETTERS[arcs.exit[paths.arc[first]]]
            form = words[paths.word[path]][: paths.end[first]] + final
            flat[first] = flat[first]._replace(id=make_id(form, flat[first].id.removeprefix("/")))
        return list(map(flat.__getitem__, map(slice, firsts.tolist(), lasts.tolist())))


def _queries(spans: Sequence[Sequence[Span]]) -> list[str]:
    queries = {span.spelling: None for found in spans for span in found}
    endings = (span for found in spans for span in found if span.may_be_ending)
    return [*queries, *dict.fromkeys(NAME + span.spelling for span in endings)]


def _reading(
    token: str, spans: Sequence[Span], best: dict[str, tuple[float, list[Piece]]]
) -> Reading:
    if len(spans) == 1 and token == spans[0].spelling and not spans[0].looks_foreign:
        return [best[token][1] if token in best else token]
    reading: Reading = []
    position = 0
    for span in spans:
        option = best.get(span.spelling)
        if span.may_be_ending and (ending := best.get(NAME + span.spelling)):
            option = min(option or ending, ending)
        if not option or not _convinces(span, option[1]):
            continue
        pieces, start = _as_written(token, span, option[1]), span.start
        if option[1][0].id == NAME_ID:
            reading, position, start = [], 0, span.start - len(pieces[0].surface)
        reading += [token[position:start]] * (start > position) + [pieces]
        position = span.end
    return reading + [token[position:]] * (position < len(token))


def _convinces(span: Span, pieces: Sequence[Piece]) -> bool:
    if not span.looks_foreign:
        return True
    return len(pieces[0].surface) >= _CONVINCING_ROOT_LETTERS and not pieces[0].is_guessed


def _as_written(token: str, span: Span, pieces: Sequence[Piece]) -> list[Piece]:
    """Give the pieces the token's own letters, capitals and foreign stem."""
    result = []
    if pieces[0].id == NAME_ID:
        stem = token[: span.start].lstrip(_OPENING_PUNCTUATION)
        result, pieces = [Piece(stem, f"{stem}/{GUESSED}n")], pieces[1:]
    written, start = token[span.start : span.end], 0
    offsets = written_offsets(written)
    for piece in pieces:
        end = start + len(piece.surface)
        result.append(piece._replace(surface=written[offsets[start] : offsets[end]]))
        start = end
    return result
