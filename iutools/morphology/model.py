"""A trained morphology. Its folder holds the compiled grammar, so it outlives the tables."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from safetensors.numpy import load_file, save

from iutools.files import read_lines, write_text
from iutools.models import BUNDLED_MORPHOLOGY, Model, open_model, read_json, write_json
from iutools.morphology.arcs import START, Arcs, Array
from iutools.morphology.morpheme import LEARNED, LEARNED_GLOSS, Morpheme, make_id
from iutools.morphology.ranking import GUESS_SCALE, adjusted_costs
from iutools.morphology.search import Searcher
from iutools.morphology.transitions import Transitions

# A user's own root is as likely as a fairly common one; a dictionary's, which the training text
# never had, is rarer than any that it had.
_OWN_ROOT_COST = 7.0
_UNSEEN_ROOT_COST = 14.0


@dataclass(frozen=True)
class Morphology:
    morphemes: Sequence[Morpheme]
    """The end of the word, then the affixes, then the roots."""
    arcs: Arcs
    transitions: Transitions
    letter_costs: Array
    usage: Array = field(default_factory=lambda: np.zeros(1, np.float32))
    """Weights that choose today's spelling."""
    ranking: Mapping[str, float] = field(default_factory=dict)
    """Weights from gold analyses. Nothing else here has seen those, bar roots tagged `gold`."""

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {morpheme.id: number for number, morpheme in enumerate(self.morphemes)}

    @cached_property
    def costs(self) -> tuple[Array, Array]:
        """Of each arc, and of each affix after each history, with the ranking weights added."""
        return adjusted_costs(self.morphemes, self.arcs, self.transitions, self.ranking)

    @cached_property
    def searcher(self) -> Searcher:
        arcs = replace(self.arcs, cost=self.costs[0])
        letter_costs = self.letter_costs * self.ranking.get(GUESS_SCALE, 1)
        return Searcher(arcs, self.transitions, self.costs[1], letter_costs)

    def with_roots(self, roots: Iterable[Morpheme]) -> Self:
        """Add roots. One that is known already gets the new gloss and any new spellings."""
        from iutools.morphology.compiler import compile_arcs

        morphemes, numbers = list(self.morphemes), dict(self.numbers)
        additions: list[tuple[int, Morpheme]] = []
        for root in roots:
            learned = make_id(root.forms[0], LEARNED + root.kind)
            # A lexicon's root takes over from the same root as the model learned it.
            taken = numbers.pop(learned, None) if "gold" not in root.tags else None
            number = numbers.setdefault(root.id, taken or len(morphemes))
            if number == len(morphemes):
                morphemes.append(root._replace(forms=()))
            known = morphemes[number]
            if not known.is_root:
                continue
            forms = tuple(form for form in root.forms if form not in known.forms)
            morphemes[number] = known._replace(id=root.id, forms=known.forms + forms)
            if root.gloss:
                tags = known.tags - {LEARNED_GLOSS}
                morphemes[number] = morphemes[number]._replace(gloss=root.gloss, tags=tags)
            if forms:
                additions.append((number, root._replace(forms=forms)))
        if not additions:
            return replace(self, morphemes=morphemes)

        arcs = compile_arcs([root for _, root in additions])
        costs = [
            _OWN_ROOT_COST if "own" in root.tags else _UNSEEN_ROOT_COST for _, root in additions
        ]
        arcs = replace(
            arcs,
            morpheme=np.array([number for number, _ in additions], np.int32)[arcs.morpheme],
            cost=arcs.cost + np.array(costs, np.float32)[arcs.morpheme],
        )
        transitions = self._with_histories(morphemes[len(self.morphemes) :])
        return replace(
            self, morphemes=morphemes, arcs=self.arcs.extend(arcs), transitions=transitions
        )

    def _with_histories(self, roots: Sequence[Morpheme]) -> Transitions:
        """A new root is followed as the known roots with the nearest tags are."""
        old = self.transitions
        classes = {
            morpheme.tags - {LEARNED_GLOSS}: old.history_class[history]
            for morpheme, history in zip(self.morphemes, old.history, strict=True)
            if morpheme.is_root and not morpheme.before and not morpheme.tags & {"guessed", "name"}
        }
        nearest = {
            tags: classes[min(classes, key=lambda known: (len(tags - known), len(known - tags)))]
            for tags in {root.tags for root in roots}
        }
        return replace(
            old,
            history=np.append(
                old.history, np.arange(len(roots), dtype=np.int32) + len(old.backoff)
            ),
            history_class=np.append(
                old.history_class, np.array([nearest[r.tags] for r in roots], np.int32)
            ),
            backoff=np.append(old.backoff, np.zeros(len(roots), np.float32)),
        )

    def without_gold(self) -> Self:
        """The model as it was before it learned from gold analyses."""
        from_gold = np.array(["gold" in morpheme.tags for morpheme in self.morphemes])
        count = len(from_gold) - int(from_gold.sum())
        return replace(
            self,
            morphemes=self.morphemes[:count],
            arcs=self.arcs.select(self.arcs.morpheme < count),
            transitions=replace(self.transitions, history=self.transitions.history[:count]),
            ranking={},
        )

    def save(self, folder: Path) -> None:
        with write_text(folder / "morphemes.tsv") as table:
            for m in self.morphemes:
                cells = m.id, " ".join(m.forms), " ".join(sorted(m.tags)), m.gloss, m.join, m.before
                print(*cells, sep="\t", file=table)
        write_json(folder / "ranking.json", dict(sorted(self.ranking.items())))
        # Arcs in order of text load fastest, since the trie needs them so.
        arcs = self.arcs.select(np.lexsort((self.arcs.text, self.arcs.entry == START))).columns()
        texts, text_of = np.unique(arcs["text"], return_inverse=True)
        arrays: dict[str, Array] = {f"arcs.{name}": column for name, column in arcs.items()} | {
            "arcs.text": text_of.astype(np.int32),
            "texts": texts.view(np.uint8).reshape(len(texts), -1),
            "letter_costs": self.letter_costs,
            "usage": self.usage.astype(np.float16),
        }
        arrays |= {f"transitions.{name}": array for name, array in vars(self.transitions).items()}
        (folder / "weights.safetensors").write_bytes(save(arrays))

    @classmethod
    def load(cls, folder: Path) -> Self:
        rows = [line.split("\t") for line in read_lines(folder / "morphemes.tsv")]
        tag_sets = {tags: frozenset(tags.split()) for tags in {row[2] for row in rows}}
        morphemes = [
            Morpheme(name, tuple(forms.split()), tag_sets[tags], gloss, join, before=before)
            for name, forms, tags, gloss, join, before in rows
        ]
        arrays = load_file(folder / "weights.safetensors")
        texts = arrays["texts"].view(f"S{arrays['texts'].shape[1]}").ravel()
        arrays["arcs.text"] = texts[arrays["arcs.text"]]
        return cls(
            morphemes,
            Arcs(**{f.name: arrays[f"arcs.{f.name}"] for f in fields(Arcs)}),
            Transitions(**{f.name: arrays[f"transitions.{f.name}"] for f in fields(Transitions)}),
            arrays["letter_costs"],
            arrays["usage"].astype(np.float32),
            read_json(folder / "ranking.json"),
        )


def load_morphology(model: Path | Model | None = None, lexicons: Sequence[Path] = ()) -> Morphology:
    """A morphology from `iu-train`, or the bundled one, with the roots of any further lexicons."""
    if not isinstance(model, Model):
        model = open_model(model or BUNDLED_MORPHOLOGY, "morphology")
    morphology = Morphology.load(model.folder)
    if not lexicons:
        return morphology
    from iutools.morphology.lexicon import read_lexicons

    return morphology.with_roots(read_lexicons(lexicons))
