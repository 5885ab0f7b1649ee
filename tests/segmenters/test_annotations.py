import random

import pytest

from iutools.errors import UserError
from iutools.segmenters.alignment import align
from iutools.segmenters.annotations import is_deep, read_annotated
from iutools.segmenters.material import count_tokens
from tests.commands import real_data, write

WORDS = [["iglu", "mut"], ["nuna"], ["taku", "lauq", "tuq"], ["ma'", "na"]]
LAYOUTS = {
    "tab and hyphens": lambda m: f"{''.join(m)}\t{'-'.join(m)}",
    "tab and markers": lambda m: f"{''.join(m)}\t{' @@'.join(m)}\t100",
    "tab and pieces": lambda m: f"{''.join(m)}\t{'@@ '.join(m)}",
    "tab and pluses": lambda m: f"{''.join(m)}\t{' + '.join(m)}",
    "tab and quotes": lambda m: f'"{"".join(m)}"\t"{"-".join(m)}"',
    "spaces": lambda m: " ".join(["".join(m), *m]),
    "space and hyphens": lambda m: f"{''.join(m)} {'-'.join(m)}",
    "morphs alone": " ".join,
    "hyphens alone": "-".join,
    "commas": lambda m: f'"{"".join(m)}","{"-".join(m)}"',
    "semicolons, capitals": lambda m: f"{''.join(m).title()};{'='.join(m).upper()};",
    "analyses": lambda m: "".join(m) + "\t" + "".join(f"{{{s}:{s}/1n}}" for s in m),
    "analyses alone": lambda m: "".join(f"{{{s}:{s}/1n}}" for s in m),
}


def morphs(path):
    return [[piece.surface for piece in entry.analyses[0]] for entry in read_annotated([path])]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_words(tmp_path, layout):
    text = "\ufeff" + "\r\n\r\n".join(map(LAYOUTS[layout], WORDS))
    assert morphs(write(tmp_path / "words", text)) == WORDS


@pytest.mark.parametrize(
    ("top", "row"),
    [
        (["My field notes", "", "No.\tWord\tGloss\tSegmentation"], "1\t{}\tx\t{}"),
        (["Palabra\tCortes"], "{}\t{}"),
        (["word\tword_segmented"], "{}\t{}"),
        (["Field notes, 2019", "word,morphs"], "{},{}"),
        (["Segmented"], "{1}"),
        (["Morphs\tWord"], "{1}\t{0}"),
    ],
)
def test_titles_and_headers_are_not_words(tmp_path, top, row):
    rows = (row.format("".join(m), "-".join(m)) for m in WORDS)
    assert morphs(write(tmp_path / "words", *top, *rows)) == WORDS


def test_a_sign_that_the_words_have_is_a_letter(tmp_path):
    path = write(tmp_path / "words", "+kate\t+ka-te", "nep+\tne-p+", "a:ka\ta:-ka")
    assert morphs(path) == [["+ka", "te"], ["ne", "p+"], ["a:", "ka"]]


def test_a_bad_row_is_named(tmp_path):
    with pytest.raises(UserError, match="line 2: expected a word and its morphs"):
        morphs(write(tmp_path / "words", "ab\ta-b", "cd", "ef\te-f"))
    with pytest.raises(UserError, match="no segmented words"):
        morphs(write(tmp_path / "words", ""))


def test_alignment_keeps_the_words_letters_and_the_morphemes():
    draw = random.Random(1)
    for _ in range(500):
        word, *deep = (
            "".join(draw.choices("abc", k=draw.randint(1, 5))) for _ in range(draw.randint(2, 5))
        )
        surfaces, ids, _ = zip(*align(word, deep), strict=True)
        assert ("".join(surfaces), list(ids)) == (word, deep)
    assert [p.surface for p in align("umiarmut", ["umiaq", "mut"])] == ["umiar", "mut"]


def test_a_word_list_gives_its_counts_and_text_its_tokens(tmp_path):
    assert count_tokens([write(tmp_path / "list", "3 iglu", "", "1 nuna")]) == {
        "iglu": 3,
        "nuna": 1,
    }
    text = write(tmp_path / "text", "3 iglu", "2 iglu", "iglu nuna .")
    assert count_tokens([text]) == {"3": 1, "2": 1, "iglu": 3, "nuna": 1, ".": 1}


@pytest.mark.parametrize(
    ("name", "words", "deep"),
    [
        ("mexseg/nahuatl-train", 536, False),
        ("inuinnaqtun/segmented.txt", 997, False),
        ("yupik/nagai-words.tsv", 1121, False),
        ("mongolian/mon.word.dev.tsv", 1895, True),
        ("nrc-gold/gold.tsv", 614, True),
    ],
)
def test_real_files_are_read_as_they_come(name, words, deep):
    found = read_annotated([real_data(name)])
    assert (len(found), is_deep(found)) == (words, deep)
