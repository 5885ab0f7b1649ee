"""Restoring capitals to lower-cased text, as learned from cased text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import filterfalse, pairwise, takewhile

from iutools.text.languages import Language

_BEFORE_SENTENCE = frozenset(".?!:")
_ONE_SPELLING_SHARE = 0.7
_TITLED_SHARE = 0.3


class Recaser:
    """Gives each word its usual case, unless a neighbour calls for another (`Rankin Inlet`)."""

    def __init__(self, language: Language, forms: Iterable[str]) -> None:
        """`forms` are words, and pairs of words, in their usual case."""
        self._titles = frozenset(language.titles)
        self._forms = {form.lower(): form for form in (*language.capitalized.split(), *forms)}

    def recase(self, tokens: Sequence[str]) -> list[str]:
        """Case one sentence, except for its first capital."""
        cased = [self._forms.get(token, token) for token in tokens]
        for index, pair in enumerate(pairwise(tokens)):
            if form := self._forms.get(" ".join(pair)):
                cased[index : index + 2] = form.split(" ")
        for index, token in enumerate(tokens):
            after_title = index and tokens[index - 1] in self._titles
            if (token in self._titles or after_title) and cased[index].islower():
                cased[index] = "'".join(map(str.capitalize, token.split("'")))
        return cased


def sentence_starts(tokens: Sequence[str]) -> list[int]:
    """The positions of the words that have a capital whatever they are."""
    starts, waiting = [], True
    for index, token in enumerate(tokens):
        if token in _BEFORE_SENTENCE:
            waiting = True
        elif waiting and token[0].isalnum():
            starts.append(index)
            waiting = False
    return starts


def learn_case_forms(sentences: Iterable[Sequence[str]]) -> list[str]:
    """What a `Recaser` needs, from tokenised cased text."""
    words: Counter[str] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    for tokens in filterfalse(_is_heading, sentences):
        starts = set(sentence_starts(tokens))
        inner = [None if index in starts else token for index, token in enumerate(tokens)]
        words.update(filter(None, inner))
        pairs.update((a, b) for a, b in pairwise(inner) if a and b and (a + b).isalpha())
    usual = _commonest(words)
    exceptions = []
    pair_forms = Counter({" ".join(pair): count for pair, count in pairs.items()})
    for lower, form in _commonest(pair_forms, _ONE_SPELLING_SHARE).items():
        predicted = " ".join(usual.get(word, word) for word in lower.split(" "))
        if form != predicted and pair_forms[form] > 1:
            exceptions.append(form)
    return sorted([form for lower, form in usual.items() if form != lower] + exceptions)


def titled_names(sentences: Iterable[Sequence[str]], language: Language) -> list[str]:
    """Words that mostly come just after a title are names, even in text that has no capitals."""
    everywhere: Counter[str] = Counter()
    titled: Counter[str] = Counter()
    for tokens in sentences:
        everywhere.update(tokens)
        for index, token in enumerate(tokens):
            if token in language.titles:
                titled.update(takewhile(str.isalpha, tokens[index + 1 : index + 3]))
    names = (name for name, count in titled.items() if count >= _TITLED_SHARE * everywhere[name])
    return sorted(name.capitalize() for name in names if titled[name] > 1)


def _is_heading(tokens: Sequence[str]) -> bool:
    """Title Case says nothing about how a word is written in a sentence."""
    long_words = [token for token in tokens[1:] if len(token) > 3 and token.isalpha()]
    return tokens[-1:] != ["."] and 4 * sum(map(str.islower, long_words)) <= len(long_words)


def _commonest(forms: Counter[str], least_share: float = 0) -> dict[str, str]:
    spellings = defaultdict(list)
    for form, count in forms.items():
        spellings[form.lower()].append((count, form))
    return {
        lower: max(counts)[1]
        for lower, counts in spellings.items()
        if max(counts)[0] >= least_share * sum(count for count, _ in counts)
    }
