import json
import math
import random

import numpy as np
import pytest

from iutools.lm.kneser_ney import estimate
from iutools.lm.tensors import Binder
from iutools.spelling.edits import Letters
from tests.commands import EXAMPLES, lines_of, refusal, run, write


def random_lines(seed, count):
    draw = random.Random(seed)
    words = [f"w{number}" for number in range(40)]
    weights = [1 / rank for rank in range(1, 41)]
    return [draw.choices(words, weights, k=draw.randint(1, 8)) for _ in range(count)]


def arpa_score(path, words):
    """As the format defines it."""
    rows = [line.split("\t") for line in lines_of(path) if "\t" in line]
    table = {tuple(row[1].split()): (float(row[0]), float((*row, 0)[2])) for row in rows}

    def score(gram):
        return (
            table[gram][0] if gram in table else table.get(gram[:-1], (0, 0))[1] + score(gram[1:])
        )

    words = ["<s>", *(word if (word,) in table else "<unk>" for word in words), "</s>"]
    return sum(score(tuple(words[: end + 1])) for end in range(1, len(words)))


@pytest.mark.parametrize(("order", "count"), [(2, 400), (4, 400), (6, 1)])
def test_every_context_has_a_whole_distribution(order, count):
    model = estimate(random_lines(1, count), order)
    for node in range(0, len(model.keys), len(model.keys) // 50 + 1):
        assert (10 ** model.following(node)[0]).sum() == pytest.approx(1, abs=1e-4)


def test_the_arpa_file_scores_as_we_do(tmp_path):
    text = write(tmp_path / "text", *map(" ".join, random_lines(1, 400)), "a <s> </s> b")
    run("iu-train", "lm", "--text", text, "--order", 4, "-o", tmp_path / "lm")
    lines = [*random_lines(2, 20), ["w0", "new", "w1"]]
    printed = run("iu-lm", "-m", tmp_path / "lm", "--json", stdin="\n".join(map(" ".join, lines)))
    scores = list(map(json.loads, printed.split("\n")))
    expected = [arpa_score(tmp_path / "lm/model.arpa", line) for line in lines]
    assert [score["log10"] for score in scores] == pytest.approx(expected, abs=1e-4)
    # Only a line with a new word pays for spelling.
    extra = [score["bits"] + score["log10"] * math.log2(10) for score in scores]
    assert extra[:-1] == pytest.approx([0] * 20)
    assert extra[-1] > 40


def test_the_letter_automaton_agrees_with_its_model():
    words = ["iglu", "iglumut", "nuna", "nunami", "nanuq"]
    model, others = estimate(words, 4), ["iglumi", "qun", "x"]
    assert Letters(model).costs(others) == pytest.approx(
        -model.score_lines(others) * math.log(10), rel=1e-5
    )


def test_a_model_keeps_its_steps_and_ranks_by_fluency(tmp_path):
    run(
        "iu-train",
        "segmenter",
        "--merges",
        30,
        "--text",
        EXAMPLES / "sample.en",
        "-o",
        tmp_path / "bpe",
    )
    options = "-l", "en", "--segmenter", tmp_path / "bpe", "-o", tmp_path / "lm"
    run("iu-train", "lm", "--text", EXAMPLES / "sample.en", *options)
    (tmp_path / "bpe").rename(tmp_path / "gone")
    text = "THANK YOU, MR. SPEAKER.\n\nThank you, Mr. Speaker.\nSpeaker you, thank Mr.\n"
    loud, blank, plain, muddled = run("iu-lm", "-m", tmp_path / "lm", "-j", 2, stdin=text).split(
        "\n"
    )
    assert (loud, blank) == (plain, "")
    assert float(plain) < float(muddled)
    samples = [run("iu-lm", "-m", tmp_path / "lm", "--sample", 5, "--seed", s) for s in (1, 1, 2)]
    assert samples[0] == samples[1] != samples[2]
    assert "@@" not in samples[0]
    assert "no words" in refusal("iu-train", "lm", "--text", "-", "-o", tmp_path / "none")


def test_tensors_unbind_exactly():
    morphemes = ["iglu/1n", "mut/tn-dat-s", "qikmigh[N][Abs]", "nuna@@", "a", "1/2", "ᐃᒡᓗ"]
    binder = Binder.covering(morphemes)
    tensors = binder.bind(binder.assign(morphemes))
    assert binder.unbind(tensors) == morphemes
    assert np.array_equal(tensors.sum(axis=2), np.ones(tensors.shape[:2]))


def test_vectors_come_back_and_a_network_reads_them(tmp_path):
    text = write(
        tmp_path / "text", *[run("iu-segment", "--to", "deep", EXAMPLES / "sample.iu")] * 4
    )
    vectors = tmp_path / "vectors"
    run("iu-train", "vectors", "--text", text, "--epochs", 150, "-o", vectors)
    header, *rows = lines_of(vectors / "vectors.txt")
    assert header == f"{len(rows)} 64"
    morphemes, numbers = zip(*(row.split(" ", 1) for row in rows), strict=True)
    assert run("iu-vectors", "-m", vectors, "--undo", stdin="\n".join(numbers)).split("\n") == list(
        morphemes
    )

    options = "--method", "neural", "--vectors", vectors, "--epochs", 40
    run("iu-train", "lm", "--text", text, *options, "-o", tmp_path / "lm")
    line = lines_of(text)[4].split()
    lines = " ".join(line), " ".join(reversed(line)), "漢字 " * 400
    scores = list(map(float, run("iu-lm", "-m", tmp_path / "lm", stdin="\n".join(lines)).split()))
    assert scores[0] < scores[1] / 2 < 10 < scores[2]
    assert len(run("iu-lm", "-m", tmp_path / "lm", "--sample", 3).split("\n")) == 3
