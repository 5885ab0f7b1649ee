import json
import random

import pytest
import sacrebleu

from iutools.errors import UserError
from iutools.scoring.translation import Scorer
from tests.commands import EXAMPLES, execute, lines_of, real_data, refusal, run, write

ENGLISH, INUKTITUT = lines_of(EXAMPLES / "sample.en"), lines_of(EXAMPLES / "sample.iu")


def scores(*arguments, lines):
    return json.loads(run("iu-mbleu", "--json", *arguments, stdin="\n".join(lines) + "\n"))


def damaged(lines, rate, seed=1):
    draw = random.Random(seed)
    return [" ".join(word for word in line.split() if draw.random() > rate) for line in lines]


@pytest.mark.parametrize(("language", "lines"), [("en", ENGLISH * 30), ("iu", INUKTITUT)])
def test_as_is_equals_sacrebleu(tmp_path, language, lines):
    references = [lines, damaged(lines, 0.2, seed=2)]
    files = [write(tmp_path / str(number), *text) for number, text in enumerate(references)]
    hypotheses = ["iglu@@ mut", "", *damaged(lines, 0.2)[2:]]
    report = scores("--as-is", "-l", language, *files, lines=hypotheses)
    for name, metric in (("bleu", sacrebleu.BLEU()), ("chrf", sacrebleu.CHRF())):
        assert report[name]["score"] == metric.corpus_score(hypotheses, references).score
        assert report[name]["signature"] == str(metric.get_signature())


def test_script_spelling_and_pieces_do_not_count(tmp_path):
    reference = write(tmp_path / "ref", "ᕐᑭᒻᒥᖅ ᐱᓐᖏᑦ ᐊᒃᖢᓈᖅ ᓄᓇᕗᒻᒥ ᐃᒡᓗᒧᑦ.")
    report = scores(reference, lines=["qimmiq pinngit ak&unaaq Nunavummi iglu@@ mut."])
    assert [round(entry["score"], 6) for entry in report.values()] == [100] * 3
    assert "norm:iu-roman" in report["bleu"]["signature"]
    assert "tok:none" in report["mbleu"]["signature"]
    assert "seg:morphology-" in report["mbleu"]["signature"]


def test_mbleu_credits_morphemes_and_not_markers(tmp_path):
    reference = write(tmp_path / "ref", "takulauqtunga iglumut qimmisiuqtunga umiaqaqtugut")
    near = scores(reference, lines=["takuniaqtunga iglumut qimmisiuqtunga umiaqaqtutit"])
    assert near["mbleu"]["score"] > 50 > near["bleu"]["score"]
    assert scores(reference, lines=["a@@ b@@ c d@@ e f@@ g@@ h i"])["mbleu"]["score"] == 0


def test_sentence_scores_equal_sacrebleus():
    hypotheses = damaged(ENGLISH, 0.3)
    output = run(
        "iu-mbleu", "-l", "en", "--sentences", EXAMPLES / "sample.en", stdin="\n".join(hypotheses)
    )
    for row, hypothesis, reference in zip(output.split("\n"), hypotheses, ENGLISH, strict=True):
        bleu, _, chrf = row.split("\t")
        assert bleu == f"{sacrebleu.sentence_bleu(hypothesis, [reference]).score:.2f}"
        assert chrf == f"{sacrebleu.sentence_chrf(hypothesis, [reference]).score:.2f}"


def test_comparison_tells_a_real_difference_from_chance(tmp_path):
    ours = damaged(ENGLISH, 0.2)

    def against(other):
        options = "-l", "en", "--compare", write(tmp_path / "other", *other)
        return scores(*options, EXAMPLES / "sample.en", lines=ours)["chrf"]

    worse = against(damaged(ENGLISH, 0.6))
    assert worse["p_value"] < 0.01
    assert worse["other"]["score"] < worse["interval"][0] < worse["score"] < worse["interval"][1]
    assert against(ours)["p_value"] == 1
    assert against(ours[:-1] + ENGLISH[-1:])["p_value"] > 0.05


def test_wrong_shapes_are_errors(tmp_path):
    reference = write(tmp_path / "ref", "a b c d")
    assert "standard input has 2" in refusal("iu-mbleu", reference, stdin="a b c d\nx y z w\n")
    assert "no reference lines" in refusal("iu-mbleu", write(tmp_path / "empty"))
    with pytest.raises(UserError, match="unequal line counts"):
        Scorer([["a b c d"]], "en").score(["a b c d", "x y z w"])


def test_a_zero_for_short_text_is_explained(tmp_path):
    result = execute("iu-mbleu", write(tmp_path / "ref", "ᐊᓂᔪᖅ ᐃᓯᖅᑐᖅ"), stdin="ᐊᓂᔪᖅ ᐃᓯᖅᑐᖅ")
    assert "BLEU is 0 because no line has four tokens" in result.stderr.decode()
    assert "chrF    100.00" in result.stdout.decode()


def test_intervals_agree_with_sacrebleus_on_real_output():
    from iutools.files import read_lines

    reference = real_data("hansard-2017/sample.en")
    hypotheses = list(read_lines(real_data("hansard-2017/machine-a.en.gz")))
    ours = scores("-l", "en", "--as-is", "--confidence", reference, lines=hypotheses)["bleu"]
    theirs = sacrebleu.BLEU().corpus_score(hypotheses, [lines_of(reference)], n_bootstrap=1000)
    assert ours["score"] == theirs.score
    assert (ours["interval"][1] - ours["interval"][0]) / 2 == pytest.approx(theirs._ci, rel=0.15)
