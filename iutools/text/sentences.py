"""Splitting a line of tokens into sentences, and a long sentence into parts."""

from collections.abc import Callable, Iterator, Sequence

from iutools.text.languages import Language

_ENDS = frozenset([".", "?", "!", "...", "…", "᙮"])
_CLOSERS = frozenset(")]”’»")
_PAUSES = frozenset([",", ";", ":", "-", "–", "—", ")"])


def split_sentences(tokens: Sequence[str], language: Language) -> Iterator[Sequence[str]]:
    start, ended, quoted = 0, False, False
    for index, token in enumerate(tokens):
        closes = token in _CLOSERS or token in _ENDS or (token == '"' and quoted)
        if ended and not closes:
            yield tokens[start:index]
            start, ended = index, False
        quoted ^= token == '"'
        if token in _ENDS and index > start:
            # Neither an initial nor the number of a list item is a sentence.
            before = tokens[index - 1]
            initial = len(before) == 1 and before.isalpha()
            item = index == start + 1 and before.isdigit()
            ended |= token != "." or not (initial or item)
        elif token.endswith(".") and token[:-1].isalpha() and len(token) > 2:
            # Moses leaves the stop on a word when a small letter follows.
            ended |= token.lower() not in (*language.titles, *language.abbreviations)
    if start < len(tokens):
        yield tokens[start:]


def split_long(
    tokens: Sequence[str], cost: Callable[[str], float], limit: float
) -> Iterator[Sequence[str]]:
    """Cut into parts of like size that each cost at most `limit`, at pauses where possible."""
    costs = list(map(cost, tokens))
    start, left = 0, sum(costs)
    while left > limit and start < len(tokens) - 1:
        ideal = left / -(-left // limit)
        spent = 0.0
        cuts: list[tuple[float, int, float]] = []
        for end in range(start + 1, len(tokens)):
            spent += costs[end - 1]
            if spent > limit and cuts:
                break
            bonus = limit / 3 * ((tokens[end - 1] in _PAUSES) - (not tokens[end][0].isalnum()))
            cuts.append((abs(spent - ideal) - bonus, end, spent))
        _, end, spent = min(cuts)
        yield tokens[start:end]
        start, left = end, left - spent
    yield tokens[start:]
