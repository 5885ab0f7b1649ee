"""Trees over a word's deep morphemes, written as tokens: `(NP iglu/1n mut/tn-dat-s )NP`."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, partial

import numpy as np

from iutools.morphology.arcs import Array
from iutools.morphology.model import Morphology
from iutools.morphology.morpheme import GUESSED, ROOT_KINDS, kind_of
from iutools.morphology.notation import Reading, is_id
from iutools.segmenters.pieces import JOINER, MARKER

_WORD, _INDUCED, _OTHER = "W", "X", "P"
# What a stem is once a morpheme of each class has joined it.
_MAKES = {
    **dict.fromkeys(["n", "nn", "vn", "p", "pr", "rp", "rpr"], "N"),
    **dict.fromkeys(["v", "nv", "vv"], "V"),
    **dict.fromkeys(["ad", "pd", "rad", "rpd", "tad", "tpd"], "D"),
    "tn": "NP",
    "tv": "VP",
    "q": "CL",
}
_LABELS = "|".join(sorted({_WORD, _INDUCED, _OTHER, *_MAKES.values()}))
_BRACKET = re.compile(rf"(?<!\S)(\\*)[()](?:{_LABELS})({MARKER})?(?!\S)")


def tree_writer(kind: str, morphology: Morphology) -> Callable[[Reading], str]:
    """`kind` is `tree`, `flat tree` or `induced tree`."""
    builders: dict[str, Callable[[list[str]], str]] = {
        "tree": _typed,
        "flat tree": partial(_node, _WORD),
        "induced tree": _Inducer(morphology),
    }
    build = builders[kind]
    return lambda reading: JOINER.join(
        # Text that looks like a bracket gets a backslash.
        _BRACKET.sub(r"\\\g<0>", part) if isinstance(part, str) else build([p.id for p in part])
        for part in reading
    )


def _node(label: str, children: Sequence[str]) -> str:
    return f"({label} {' '.join(children)} ){label}"


def _typed(ids: list[str]) -> str:
    """Each affix stands over the stem that it extends."""
    labels = [_MAKES.get(kind_of(morpheme), _OTHER) for morpheme in ids]
    tree = ids[0] if ids[1:] else _node(labels[0], ids)
    for morpheme, label in zip(ids[1:], labels[1:], strict=True):
        tree = _node(label, [tree, morpheme])
    return tree


class _Inducer:
    """Neighbours that attract each other most, in the text that the morphology learned from, are
    joined first. Attraction is how much likelier an affix is after this morpheme than after others
    of its class."""

    def __init__(self, morphology: Morphology) -> None:
        self._model = morphology

    @cached_property
    def _attraction(self) -> Array:
        pairs = self._model.transitions
        usual = pairs.class_costs[pairs.history_class].astype(np.float32)
        return np.subtract(
            usual, pairs.matrix(), where=np.isfinite(usual), out=np.zeros_like(usual)
        )

    def __call__(self, ids: list[str]) -> str:
        numbers, history = self._model.numbers, self._model.transitions.history
        known = [numbers.get(morpheme, numbers[f"/{GUESSED}n"]) for morpheme in ids]
        links, trees = self._attraction[history[known[:-1]], known[1:]].tolist(), list(ids)
        while len(trees) > 2:
            links.pop(at := links.index(max(links)))
            trees[at : at + 2] = [_node(_INDUCED, trees[at : at + 2])]
        return _node(_WORD, trees)


def flatten_trees(text: str) -> str:
    """Lines with trees become deep pieces. Brackets are only dropped, so they need not match."""
    if not _BRACKET.search(text):
        return text
    return "\n".join(_flatten(line) if _is_tree(line) else line for line in text.split("\n"))


def _is_tree(line: str) -> bool:
    """In plain text, `(N` may be the start of `(N W T)`."""
    marks = [match[0][0] for match in _BRACKET.finditer(line)]
    return bool(marks) and (
        set(marks) != {"("} or any(is_id(token.removesuffix(MARKER)) for token in line.split())
    )


def _flatten(line: str) -> str:
    pieces: list[str] = []
    for token in line.split():
        bracket, unit = _BRACKET.fullmatch(token), token.removesuffix(MARKER)
        last = pieces[-1].removesuffix(MARKER) if pieces else ""
        if bracket and not bracket[1]:
            pieces[-1:] = [last + MARKER] if bracket[2] and last else pieces[-1:]
            continue
        if is_id(unit) and kind_of(unit) not in ROOT_KINDS and is_id(last):
            pieces[-1] = last + MARKER
        pieces.append(token[1:] if bracket else token)
    return " ".join(pieces)
