import json

import pytest

from iutools.errors import UserError
from iutools.morphology.gold import read_gold
from iutools.morphology.lexicon import read_lexicons
from tests.commands import EXAMPLES, lines_of, real_data, refusal, run, write


def test_a_users_root_is_analysed_glossed_and_generated():
    lexicon = "--lexicon", EXAMPLES / "roots.tsv"
    report = json.loads(run("iu-analyze", "--json", *lexicon, stdin="sikiiturmut"))
    root, ending = report["words"][0]["analyses"][0]["morphemes"]
    assert (root["id"], root["gloss"], root["gloss_is_learned"]) == (
        "sikituq/1n",
        "snowmobile",
        False,
    )
    assert ending["id"] == "mut/tn-dat-s"
    assert run("iu-deep2surf", *lexicon, stdin="guugulaq+niaq+junga") == "guugularniaqtunga"
    assert run("iu-segment", "--to", "deep", *lexicon, stdin="vaisipuk") == "vaisipuk/1n"


@pytest.mark.parametrize(
    "lines",
    [
        [
            "\ufeffMy roots\r",
            "\r",
            "Root\tClass\tGloss\r",
            "Sikituq\tNoun\ta sled, with a motor\r",
            "\t\t\r",
        ],
        ["root,class,gloss", 'sikituq,n,"a sled, with a motor"'],
        ["root;class;gloss", "ᓯᑭᑐᖅ; N ;a sled, with a motor;"],
        [";gloss;root;class\r;a sled, with a motor;sikituq;n"],
        ["# mine", "sikituq n a sled, with a motor"],
        ["sikituq/1n\ta sled, with a motor"],
    ],
)
def test_a_lexicon_as_people_save_it(tmp_path, lines):
    (root,) = read_lexicons([write(tmp_path / "roots", *lines)])
    assert (root.id, root.gloss) == ("sikituq/1n", "a sled, with a motor")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["iglu\tn", "nuna\tland"], "line 2: the class 'land'"),
        (["nuna\tland", "iglu\tn"], "line 1: the class 'land'"),
        (["house\tn"], "line 1: 'house' is not a root"),
        (["root\tclass"], "has no roots"),
    ],
)
def test_a_faulty_lexicon_is_refused_by_line(tmp_path, lines, message):
    with pytest.raises(UserError, match=message):
        read_lexicons([write(tmp_path / "roots", *lines)])


def test_the_nrcs_dictionary_is_used_only_when_asked_for(tmp_path):
    options = "--lexicon", "nrc-lexicon"
    assert "iu-corpus get nrc-lexicon" in refusal(
        "iu-analyze", *options, IUTOOLS_DATA=str(tmp_path)
    )
    real_data("nrc-lexicon")
    assert run("iu-analyze", stdin="angut") == run(
        "iu-analyze", stdin="angut", IUTOOLS_DATA=str(tmp_path)
    )
    assert run("iu-analyze", *options, stdin="angut").split()[-1] == "man"


def test_gold_layouts(tmp_path):
    analysis = "{iglu:iglu/1n}{mut:mut/tn-dat-s}"
    layouts = [
        [f"iglumut iglumut {analysis}", f"*iglumu iglumu {analysis}"],
        [
            "Title",
            "Word;Analyses;Flags",
            f"iglumut;{analysis};",
            f"iglumu;{analysis};misspelled",
            ";;",
        ],
        [analysis],
    ]
    for lines in layouts:
        (entry,) = read_gold([write(tmp_path / "gold", *lines)])
        assert (entry.word, [piece.id for piece in entry.analyses[0]]) == (
            "iglumut",
            ["iglu/1n", "mut/tn-dat-s"],
        )
    assert "line 1" in refusal("iu-eval", "analyzer", write(tmp_path / "gold", "iglu {iglu"))


def test_evaluation_counts_what_the_manual_says(tmp_path):
    gold = write(
        tmp_path / "gold",
        "iglumut {iglu:iglu/1n}{mut:mut/tn-dat-s}",
        "nunami {nuna:nuna/2n}{mi:mi/tn-loc-s}",
        "takujunga {taku:taku/1v}{ju:juq/1vn}{nga:nga/tn-nom-s-4s}",
        "the {the:the/1n}",
    )
    report = json.loads(run("iu-eval", "analyzer", gold, "--errors", "--json"))
    assert report["coverage"] == 75
    expected = {"accuracy": 25, "precision": 100 * 4 / 6, "recall": 100 * 4 / 8, "f": 100 * 8 / 14}
    assert report["whole words"]["fine tags"] == pytest.approx(expected)
    assert report["whole words"]["coarse tags"]["accuracy"] == 50
    assert report["tails only"]["fine tags"]["accuracy"] == 50
    assert [error["word"] for error in report["errors"]] == ["nunami", "takujunga", "the"]


def test_cross_validation_never_sees_the_word_that_it_scores(tmp_path):
    words = ["luvaskii", "vusulaki", "miluvasa", "gavaluvi"]
    gold = write(
        tmp_path / "gold", *(f"{{{word}:{word}/7n}}{{mut:mut/tn-dat-s}}" for word in words)
    )
    run(
        "iu-train",
        "morphology",
        "--text",
        EXAMPLES / "sample.iu",
        "--annotated",
        gold,
        "-o",
        tmp_path / "m",
    )

    def accuracy(*options):
        report = json.loads(
            run("iu-eval", "analyzer", gold, "-m", tmp_path / "m", "--json", *options)
        )
        return report["whole words"]["fine tags"]["accuracy"]

    assert (accuracy(), accuracy("--folds", 2)) == (100, 0)


def test_training_learns_a_texts_roots_spelling_and_glosses(tmp_path):
    pairs = {
        "luvaskiimut": "to the widget",
        "luvaskiimi": "in a widget",
        "luvaskiit": "some widget",
        "luvaskiiqaqtunga": "my widget",
        "nunalinni ubluq": "in the towns today",
    }
    inuktitut = write(tmp_path / "text.iu", *lines_of(EXAMPLES / "sample.iu"), *list(pairs) * 9)
    english = write(
        tmp_path / "text.en", *lines_of(EXAMPLES / "sample.en"), *list(pairs.values()) * 9
    )
    model = "-m", tmp_path / "model"
    run(
        "iu-train",
        "morphology",
        "--text",
        inuktitut,
        "--parallel",
        inuktitut,
        english,
        "-o",
        model[1],
    )
    display = run("iu-analyze", *model, stdin="luvaskiinit")
    assert "luvaskii/0n" in display
    assert "~widget" in display
    assert (
        run("iu-deep2surf", *model, stdin="ubluq/1n")
        == "ubluq"
        != run("iu-deep2surf", stdin="ubluq/1n")
    )
    assert "no Inuktitut" in refusal(
        "iu-train", "morphology", "--text", write(tmp_path / "a", "The end"), "-o", model[1]
    )


def test_accuracy_on_gold_words_that_the_ranking_has_not_seen():
    report = json.loads(
        run("iu-eval", "analyzer", real_data("nrc-gold/gold.tsv"), "--folds", 3, "--json")
    )
    assert report["words"] == 614
    assert report["whole words"]["fine tags"]["accuracy"] > 90
