import json
import random

import pytest

from iutools.alignment.documents import sentences
from iutools.alignment.links import SYMMETRIES
from iutools.alignment.sentences import align_sentences
from tests.benchmarks.alignment import bead_f1, spoil
from tests.commands import EXAMPLES, lines_of, refusal, run, write

SAMPLE = [lines_of(EXAMPLES / f"sample.{code}")[:22] for code in ("iu", "en")]
NOUNS = {"iglu": "house", "nuna": "land", "tuktu": "caribou", "siku": "ice", "qilalu": "whale"}
CASES = {"mut": "to", "mit": "from", "mi": "in", "kkut": "through"}


def test_any_two_languages_are_aligned_by_what_they_teach():
    draw = random.Random(1)
    words = [
        ["".join(draw.choices(letters, k=5)) for _ in range(150)]
        for letters in ("abcdef", "uvwxyz")
    ]
    meanings = [draw.choices(range(150), k=draw.randint(4, 20)) for _ in range(500)]
    pairs = [[" ".join(side[n] for n in line) for side in words] for line in meanings]

    def align(sides):
        return [bead[:2] for bead in align_sentences(sides, ["und", "und"])]

    assert bead_f1([spoil(pairs, 1)], align) > 0.93


@pytest.mark.parametrize("sizes", [(0, 0), (0, 3), (3, 0), (1, 400), (400, 1), (5, 7)])
def test_every_sentence_is_in_one_bead(sizes):
    beads = align_sentences([[f"line {n}" for n in range(size)] for size in sizes], ["und"] * 2)
    assert [[n for bead in beads for n in bead[side]] for side in (0, 1)] == [
        list(range(s)) for s in sizes
    ]


def test_paragraphs_become_aligned_lines_with_the_untranslated_left_out(tmp_path):
    english = write(tmp_path / "english", " ".join(SAMPLE[1][:9]), "", " ".join(SAMPLE[1][10:]))
    inuktitut = write(tmp_path / "inuktitut", *SAMPLE[0])
    rows = run("iu-corpus", "align", "sentences", english, inuktitut, "--json").split("\n")
    pairs = [(row["target"], row["source"]) for row in map(json.loads, rows)]
    assert pairs == list(zip(SAMPLE[0], [*SAMPLE[1][:9], "", *SAMPLE[1][10:]], strict=True))
    run(
        "iu-corpus", "align", "sentences", english, inuktitut, "-l", "en,iu", "-o", tmp_path / "out"
    )
    assert lines_of(tmp_path / "out.iu") == SAMPLE[0][:9] + SAMPLE[0][10:]


def test_wrapped_lines_are_joined_and_lists_are_not():
    lines = [
        "A heading",
        "Mr. Speaker said that this line goes on for so long that it",
        "wraps. It ends.",
        "* An item",
    ]
    assert sentences(lines, "en") == ["A heading", f"{lines[1]} wraps.", "It ends.", "* An item"]


def test_symmetrisations():
    forward, reverse = {(0, 0), (0, 1), (3, 3)}, {(0, 0), (2, 5), (3, 0)}
    assert SYMMETRIES["intersection"](forward, reverse) == {(0, 0)}
    assert SYMMETRIES["grow-diag"](forward, reverse) == {(0, 0), (0, 1)}
    assert SYMMETRIES["grow-diag-final-and"](forward, reverse) == {(0, 0), (0, 1), (3, 3), (2, 5)}


@pytest.fixture
def corpus(tmp_path):
    pytest.importorskip("eflomal")
    draw, pairs = (
        random.Random(1),
        [("ᐃᒡᓗᒧᑦ  Nunamit", "From LAND, to house"), ("", "alone"), ("a " * 2000, "b")],
    )
    for _ in range(300):
        words = list(zip(draw.sample(sorted(NOUNS), 2), draw.sample(sorted(CASES), 2), strict=True))
        english = [f"{CASES[case]} {NOUNS[noun]}" for noun, case in reversed(words)]
        pairs.append((" ".join(map("".join, words)), " ".join(english)))
    return [
        write(tmp_path / name, *side)
        for name, side in zip("ab", zip(*pairs, strict=True), strict=True)
    ]


def test_morphemes_links_are_projected_to_the_inputs_own_tokens(corpus):
    lines = run("iu-corpus", "align", "words", *corpus).split("\n")
    assert (len(lines), lines[:3]) == (303, ["0-2 0-3 1-0 1-1", "", ""])


def test_the_concordance_looks_up_either_side(corpus):
    for query, translation in {"House": "iglu/1n", "mut": "to", "ᓄᓇ": "land"}.items():
        best = json.loads(run("iu-corpus", "concordance", query, *corpus, "--json"))[0]
        assert best["translation"] == translation
        assert all("[" in side for side in best["examples"][0])
    assert "neither side" in refusal("iu-corpus", "concordance", "absent", *corpus)
