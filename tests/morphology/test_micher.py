"""The worked examples of Micher (2018), section 2.1, analysed and generated."""

import json

import pytest

from tests.commands import convert, run

# The word as printed, its morphemes, and today's spelling where the paper has a slip.
WORDS = [
    ("mivviliarumalauqturuuq", "mik+vik+liaq+juma+lauq+juq+guuq"),
    ("aninngittunga", "ani+nngit+junga"),
    ("umiarjualiurvingmi", "umiaq+juaq+liuq+vik+mi"),
    ("ilinniarviksiuqtunga", "ilinniaq+vik+siuq+junga"),
    ("uvani", "uv+ani"),
    ("maunga", "ma+unga"),
    ("ikanngat", "ik+anngat"),
    ("pikunna", "pik+uuna", "pikuuna"),
    ("tapaunga", "takpa+unga", "tappaunga"),
    ("illumitunga", "iglu+mi+it+junga", "illumiittunga"),
    ("illukuuqtunga", "iglu+kkut+uq+junga", "illukkuuqtunga"),
    ("aiguuq", "ai+guuq"),
    # Printed as Qanniqlaunnigikkalauqtuqlu, with letters transposed in -nngit and -galuaq.
    ("qannilaunngikkaluaqturlu", "qanniq+lak+uq+nngit+galuaq+juq+lu", "qannirlaunngikkaluaqturlu"),
]
# The house, my house, your house and his house.
NOUN = {
    "nom": "illu illuga illuit illunga",
    "gen": "illuup illuma illuvit illungata",
    "acc": "illumik illunnik illungnik illunganik",
    "dat": "illumut illunnut illungnut illunganut",
    "abl": "illumit illunnit illungnit illunganit",
    "loc": "illumi illunni illungni illungani",
    "via": "illukkut illukkut illukkut illungagut",
    "sim": "illutut illuttut illuktut illungatut",
}
VERB = {
    "1s": "takujunga",
    "1d": "takujuguk",
    "1p": "takujugut",
    "2s": "takujutit",
    "2d": "takujusik",
    "2p": "takujusi",
    "3s": "takujuq",
    "3d": "takujuuk",
    "3p": "takujut",
    "1s-2s": "takujagit",
    "1s-3s": "takujara",
    "2s-1s": "takujarma",
    "2s-3s": "takujait",
    "3s-1s": "takujaanga",
    "3s-2s": "takujaatit",
    "3s-3s": "takujanga",
}


def readings(words):
    """For each word, the ids of its best analyses."""
    entries = json.loads(run("iu-analyze", "-n", 60, "--json", stdin=" ".join(words)))["words"]
    return {e["word"]: [[m["id"] for m in a["morphemes"]] for a in e["analyses"]] for e in entries}


def forms(ids):
    return "+".join(morpheme_id.split("/")[0] for morpheme_id in ids)


def test_words_are_analysed():
    found = readings(word for word, *_ in WORDS)
    for word, deep, *_ in WORDS[:-1]:
        assert deep in map(forms, found[word][:3]), word
    # -lak-uq and the past -lauq are spelled alike here, and the past is far commoner.
    assert WORDS[-1][1] in map(forms, found[WORDS[-1][0]])


def test_words_are_generated():
    spellings = convert("iu-deep2surf --all", [deep for _, deep, *_ in WORDS])
    for word, deep, *today in WORDS:
        assert {word, *today} & set(spellings[deep].split("|")), word


def _cells():
    for case, row in NOUN.items():
        for owner, word in zip(["", "-1s", "-2s", "-4s"], row.split(), strict=True):
            if word != "illu":
                yield word, "iglu/1n", f"/tn-{case}-s{owner}"
    yield from ((word, "taku/1v", f"/tv-ger-{persons}") for persons, word in VERB.items())


def test_paradigms_both_ways():
    cells, sequences = list(_cells()), {}
    found = readings(word for word, *_ in cells)
    for word, root, ending in cells:
        matching = [
            ids for ids in found[word] if ids[0] == root and ids[1:2] and ids[1].endswith(ending)
        ]
        assert matching, (word, ending)
        sequences["+".join(matching[0])] = word
    for sequence, spellings in convert("iu-deep2surf --all", sequences).items():
        assert sequences[sequence] in spellings.split("|")


@pytest.mark.parametrize(
    "spellings",
    [
        "Haammalat Haamalaujunut Haamlaujunut Hamalakkunnit Hammalakkunnut Hammalat",
        "anullaksiangujunik annullaksiangujunik annulaksiangujut",
    ],
)
def test_spellings_of_one_root_are_recognised(spellings):
    roots = {
        ids[0][0].replace("Hamlat", "Haammalat") for ids in readings(spellings.split()).values()
    }
    assert len(roots) == 1
    assert "?" not in roots.pop()


def test_the_sentence_about_inmates_is_analysed_whole():
    words = """marruartir&unga taikunngalaursimajunga takujartur&unga kinguningagullu uvvalu
        qaujilaqijjutiqalaursimajunga takujaqtursimajalimaattiakka
        pulaariartaulaursimanninngittuviniuqattalaursimangmata"""
    found = readings(words.split())
    assert all(found.values())
    assert forms(found[words.split()[-1]][0]) == (
        "pulaaq+giaq+jaq+u+lauqsima+niq+nngit+juq+viniq+u+qattaq+lauqsima+mata"
    )
