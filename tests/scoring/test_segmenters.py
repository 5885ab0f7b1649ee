import json

import pytest

from iutools.morphology.gold import GoldWord
from iutools.scoring.segmentations import score
from iutools.scoring.segmenters import make_folds
from iutools.segmenters.alignment import align
from iutools.segmenters.annotations import read_annotated
from tests.commands import EXAMPLES, refusal, run

GOLD = EXAMPLES / "segmented.tsv"


def test_the_measures():
    gold = [
        GoldWord("abcd", [align("abcd", ["a", "b", "cd"])]),
        GoldWord("efg", [align("efg", ["efg"]), align("efg", ["e", "fg"])]),
    ]
    report = score(gold, [align("abcd", ["ab", "cd"]), align("efg", ["e", "fg"])])
    assert report["accuracy"] == 50
    assert report["boundary"] == pytest.approx({"precision": 100, "recall": 200 / 3, "f": 80})
    assert report["morph"] == pytest.approx({"precision": 75, "recall": 60, "f": 200 / 3})


def test_deep_morphemes_are_scored_in_order_and_not_by_place():
    gold = [GoldWord("umiarmi", [align("umiarmi", ["umiaq", "mi"])])]
    report = score(gold, [align("umiarmi", ["umiar", "mi"])])
    assert (report["accuracy"], report["boundary"]["f"], report["morph"]["f"]) == (0, 100, 50)


@pytest.mark.parametrize("by_stem", [False, True])
def test_folds_test_each_word_once_and_never_train_on_it(by_stem):
    words = read_annotated([GOLD])
    folds = make_folds(words, 4, by_stem=by_stem, more=words[:5])
    assert sorted(entry for _, test in folds for entry in test) == sorted(words)
    for fold in folds:
        train, test = ({e.analyses[0][0].id if by_stem else e.word for e in part} for part in fold)
        assert not train & test


def test_one_table_in_three_forms():
    methods = "--method", "words", "--method", "crf", "--method", "bpe:merges=20"
    command = "iu-eval", "segmenter", GOLD, "--folds", 4, *methods
    report = json.loads(run(*command, "--json", "-j", 2))
    assert report["words"]["accuracy"] == pytest.approx(7.5)
    assert report["crf"]["accuracy"] > report["bpe:merges=20"]["accuracy"]
    cell = f"{report['crf']['accuracy']:.1f} ± {report['crf']['sd']['accuracy']:.1f}"
    assert f"| crf | {cell} |" in run(*command, "--markdown")
    assert run(*command).split("\n")[2].split()[:4] == ["crf", *cell.split()]


def test_by_default_it_scores_the_morphology_with_its_tags():
    report = json.loads(run("iu-eval", "segmenter", EXAMPLES / "analyses.tsv", "--json"))
    assert report["morphology"]["segment"]["f"] == 100
    assert report["morphology"]["fine tag"]["f"] > 90


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--method crf", "needs --annotated"),
        ("--folds 2 --method crf:colour=red", "colour"),
        ("--folds 2 --method bpe:merges=0", "merges"),
        ("--folds 50", "too few"),
    ],
)
def test_mistakes(options, message):
    assert message in refusal("iu-eval", "segmenter", GOLD, *options.split())
