"""The first step of inflecting text: a CRF for each feature that words agree in (Fraser 2017)."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from iutools.crf import Tagger, train_crf
from iutools.inflection.treebank import AGREEMENT, Sentence, Token

_NONE = "_"
_NOMINAL = ("NOUN", "PROPN", "PRON")
_INSIDE_PHRASE = ("DET", "ADJ", "ADV", "NUM")
_REACH = 25
_L2, _STEPS = 0.1, 100
_EDGE = Token("", "edge")


def train_agreement(sentences: Sequence[Sentence], folder: Path) -> list[str]:
    """Gives the features that the language has."""
    present = [name for name in AGREEMENT if any(name in t.features for s in sentences for t in s)]
    for name in present:
        examples = (
            (_describe([t.lemmatised() for t in s], name), [t.features.get(name, _NONE) for t in s])
            for s in sentences
        )
        train_crf(examples, folder / f"{name}.crf", l2=_L2, steps=_STEPS)
    return present


class Agreement:
    def __init__(self, folder: Path, features: Sequence[str]) -> None:
        self._taggers = {name: Tagger(folder / f"{name}.crf") for name in features}

    def complete(self, sentence: Sentence) -> Sentence:
        """Each word with all its features. Those that it was given stay."""
        found: list[dict[str, str]] = [{} for _ in sentence]
        for name, tagger in self._taggers.items():
            values = tagger.tag(_describe(sentence, name))
            options = sorted(tagger.labels - {_NONE})
            for at, (token, value) in enumerate(zip(sentence, values, strict=True)):
                # Treebanks give l' no gender, but it must have one in case it is not elided.
                if value == _NONE and token.kind == "DET":
                    value = tagger.likeliest(options, at)
                found[at] |= {name: value} if value != _NONE else {}
        return [
            t._replace(features={**more, **t.features})
            for t, more in zip(sentence, found, strict=True)
        ]


def _describe(sentence: Sentence, name: str) -> list[dict[str, float]]:
    return [dict.fromkeys(_evidence(sentence, at, name), 1.0) for at in range(len(sentence))]


def _evidence(sentence: Sentence, at: int, name: str) -> Iterator[str]:
    def word(place: int) -> Token:
        return sentence[place] if 0 <= place < len(sentence) else _EDGE

    def value(place: int) -> str:
        return f"{word(place).kind} {word(place).features.get(name, _NONE)}"

    def cue(place: int) -> str:
        """A function word says more than its class does."""
        return word(place).kind if word(place).kind in (*_NOMINAL[:2], "ADJ") else word(place).lemma

    def opener(place: int) -> int:
        """What comes before the phrase that this word is in."""
        return next(
            (
                p
                for p in range(place - 1, max(place - 8, -1), -1)
                if word(p).kind not in _INSIDE_PHRASE
            ),
            -1,
        )

    own = sentence[at]
    kind = f"{own.kind} {own.features.get('VerbForm', '')}"
    yield from (kind, f"own {value(at)}", f"lemma {own.lemma}", f"end {kind} {own.lemma[-2:]}")
    yield f"marks {kind} {sorted(own.features.items())}"
    for step in (-2, -1, 1, 2):
        yield from (f"{step} {kind} {value(at + step)}", f"{step} {kind} {word(at + step).lemma}")
    yield f"around {kind} {value(at - 1)} {value(at + 1)}"
    before = [p for p in range(at - 1, max(at - _REACH, -1), -1) if word(p).kind in _NOMINAL]
    after = [p for p in range(at + 1, at + _REACH) if word(p).kind in _NOMINAL]
    # A noun with no preposition before it may be the subject.
    free = [p for p in before if word(opener(p)).kind != "ADP" and "Reflex" not in word(p).features]
    sites = {
        "left": before,
        "further": before[1:],
        "right": after,
        "subject": free,
        "rival": free[1:],
    }
    nearest = {role: (places or [-1])[0] for role, places in sites.items()} | {
        "first": (free or [-1])[-1]
    }
    for role, place in nearest.items():
        between = sentence[min(at, place) + 1 : max(at, place)] if place >= 0 else []
        kinds = sorted({token.kind for token in between} - set(_INSIDE_PHRASE))
        yield from (f"{role} {kind} {value(place)}", f"{role} {kind} {value(place)} {kinds[:3]}")
        yield f"{role} {kind} {value(place)} {cue(at - 1)}"
    yield f"both {kind} {value(nearest['left'])} {value(nearest['right'])} {word(at + 1).kind}"
    subject, rival = nearest["subject"], nearest["rival"]
    yield f"subjects {kind} {value(subject)} {value(rival)} {word(opener(subject)).kind}"
    yield f"head {kind} {word(nearest['right']).lemma}"
    yield f"subject {kind} {word(nearest['subject']).lemma}"
    yield f"opener {cue(opener(at))}"
    verbs = [token for token in sentence[max(at - _REACH, 0) : at] if token.kind in ("VERB", "AUX")]
    yield f"verb {kind} {(verbs or [_EDGE])[-1].lemma} {word(opener(at)).kind}"
    yield f"clause {kind} {bool(verbs)} {min(len(free), 2)} {word(opener(at)).kind}"
