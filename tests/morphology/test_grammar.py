import csv

from iutools.files import read_lines
from iutools.morphology.grammar import grammar_morphemes
from iutools.morphology.model import load_morphology
from tests.commands import real_data


def test_the_tables_are_consistent():
    morphemes = grammar_morphemes()
    assert len({morpheme.id for morpheme in morphemes}) == len(morphemes)
    tags = {
        tag for morpheme in load_morphology().morphemes for tag in (morpheme.id, *morpheme.tags)
    }
    named = {tag.lstrip("~") for m in morphemes for tag in f"{m.after} {m.before}".split()}
    assert {tag for tag in named - tags if not tag.startswith("takes-")} == set()


def test_the_bundled_model_was_trained_on_these_tables():
    """If this fails after a table was edited, run `make model-morphology`."""
    tables = [m._replace(after="", rarity=0) for m in grammar_morphemes() if not m.is_root]
    assert [m for m in load_morphology().morphemes if not m.is_root] == tables


def test_ids_are_uqailauts():
    def rows(*names):
        paths = (real_data(f"nrc-lexicon/{name}.csv") for name in names)
        return [row for path in paths for row in csv.DictReader(read_lines(path))]

    def ending(row, *features):
        return "-".join(filter(None, [f"{row['morpheme']}/{row['type']}", *features]))

    theirs = {
        f"{row['morpheme']}/{row['nb']}{row['function'] or 'q'}"
        for row in rows("Suffixes", "Suffixes_additional")
    }
    theirs |= {
        ending(r, r["case"], r["number"], r["perPoss"] + r["numbPoss"])
        for r in rows("Endings_noun")
    }
    theirs |= {ending(r, r["case"], r["number"]) for r in rows("Endings_demonstrative")}
    theirs |= {ending(r, r["objectType"], r["number"]) for r in rows("Demonstratives")}
    for r in rows("Endings_verb", "Endings_verb_participle"):
        persons = r["perSubject"] + r["numbSubject"], r["perObject"] + r["numbObject"]
        theirs.add(ending(r, r["mode"], *persons, r.get("tense")))
    ours = {morpheme.id for morpheme in grammar_morphemes()}
    # docs/grammar.md gives the reason for each.
    assert theirs - ours == {"t/1vv", "t/tn-nom-p", "nmik/tn-gen-d-3d", "ptinnik/tn-acc-p-1d"}
