"""The closed classes, read from the tables in `data/grammar`."""

from collections.abc import Iterator

from iutools.errors import UserError
from iutools.morphology.endings import noun_endings, verb_endings
from iutools.morphology.morpheme import (
    END_ID,
    GRAMMAR,
    GUESSED,
    NAME_ID,
    Morpheme,
    citation_form,
    make_morpheme,
    read_table,
    read_toml,
)

_RARE = 4.0
_DEMONSTRATIVE_NUMBERS = {"-s": "one-thing", "-p": "several-things"}


def grammar_morphemes() -> list[Morpheme]:
    """The end of the word, then the affixes, then the roots that the grammar itself has."""
    morphemes = [
        make_morpheme(END_ID, join="plain"),
        *_listed("postbases.txt"),
        *noun_endings(),
        *verb_endings(),
        *_listed("pronouns.txt"),
        *_demonstratives(),
        make_morpheme(NAME_ID, tags=["name"]),
        make_morpheme(f"/{GUESSED}n", tags=["guessed"]),
        make_morpheme(f"/{GUESSED}v", tags=["guessed", "transitive"]),
    ]
    joins = read_toml(GRAMMAR / "joins.toml")
    for morpheme in morphemes:
        if morpheme.join and morpheme.join not in joins:
            raise UserError(f"{morpheme.id} has the join {morpheme.join}, which joins.toml lacks")
    return sorted(morphemes, key=lambda morpheme: morpheme.is_root)


def _listed(table: str) -> Iterator[Morpheme]:
    for morpheme_id, join, gloss, *more in read_table(GRAMMAR / table):
        settings = (setting.partition("=") for setting in " ".join(more).split())
        options = {name: value.replace(",", " ") for name, _, value in settings}
        if unknown := options.keys() - {"or", "is", "after", "before", "rare"}:
            raise UserError(f"{table}: {morpheme_id} has an unknown setting, {min(unknown)}")
        number = _DEMONSTRATIVE_NUMBERS.get(morpheme_id[-2:]) if "/tpd-" in morpheme_id else None
        yield make_morpheme(
            morpheme_id,
            [citation_form(morpheme_id), *options.get("or", "").split()],
            [
                *options.get("is", "").split(),
                *morpheme_id.split("-")[1:2],
                *options.keys() & {"rare"},
            ],
            gloss=gloss,
            join=join.strip("-"),
            after=options.get("after", number or ""),
            before=options.get("before", ""),
            rarity=_RARE * ("rare" in options),
        )


def _demonstratives() -> Iterator[Morpheme]:
    columns = (("ad", "", ""), ("pd", "-s", "one "), ("pd", "-p", "ones "))
    for meaning, shape, *cells in read_table(GRAMMAR / "demonstratives.txt"):
        for (kind, number, noun), cell in zip(columns, cells, strict=True):
            if cell != "-":
                word, stems = cell.split(":")
                signature, gloss = f"{kind}-{shape}{number}", noun + meaning
                yield make_morpheme(f"{word}/{signature}", gloss=gloss)
                tags = [_DEMONSTRATIVE_NUMBERS[number]] if number else []
                for stem in stems.split(","):
                    yield make_morpheme(f"{stem}/r{signature}", tags=tags, gloss=gloss)
