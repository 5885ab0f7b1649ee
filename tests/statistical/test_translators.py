import json
import random
import re

import numpy as np
import pytest

from iutools.lm.ngrams import NGramModel
from iutools.statistical import chart
from iutools.statistical.decoder import ChartDecoder
from iutools.statistical.extraction import extract, target_sides
from iutools.statistical.lexical import index_corpus
from tests.commands import EXAMPLES, lines_of, refusal, run, write


def made_up_pairs(seed, count):
    """The second language puts a preposition after its phrase."""
    draw = random.Random(seed)
    for _ in range(count):
        verb, place, quality, noun = (draw.randrange(size) for size in (8, 3, 12, 12))
        yield f"v{verb} p{place} a{quality} n{noun} .", f"V{verb} A{quality} N{noun} P{place} ."


def test_extraction_finds_exactly_the_consistent_rules():
    corpus = index_corpus([[3, 4, 5]], [[6, 7, 8]], [{(0, 2), (1, 0), (2, 1)}]).corpus

    def rules(gaps):
        (found,) = extract(corpus, np.array([gaps]))
        sides = target_sides(corpus, found["sentence"], found["spans"]).tolist()
        return sorted(tuple(filter(None, side)) for side in sides)

    assert rules(gaps=False) == [(6,), (6, 7), (6, 7, 8), (7,), (8,)]
    assert rules(gaps=True) == [(-1, 8), *rules(gaps=False)]


@pytest.mark.parametrize("method", ["phrase", "hiero"])
def test_it_learns_to_reorder_and_copies_the_unknown(tmp_path, method):
    pytest.importorskip("eflomal")
    sides = zip(*made_up_pairs(1, 4000), strict=True)
    files, model = (
        [write(tmp_path / n, *side) for n, side in zip("ab", sides, strict=True)],
        tmp_path / "model",
    )
    run("iu-train", "translator", *files, "--units", "raw", "--method", method, "-o", model)
    sources, targets = zip(*made_up_pairs(2, 40), strict=True)
    *lines, blank, copied, long = run(
        "iu-translate", "-m", model, stdin="\n".join([*sources, "", "v1 new .", "n1 " * 500])
    ).split("\n")
    # Alignment is random, and a system that does not reorder gets none.
    assert sum(map(str.__eq__, lines, targets)) >= 25
    assert (blank, "new" in copied.split(), long.count("N1")) == ("", True, 500)

    # The fluency that the chart adds up, piece by piece, is the n-gram model's own.
    decoder, ngrams = (
        ChartDecoder(model / "statistical", method),
        NGramModel.load(model / "statistical", "fluency"),
    )
    found = decoder.derive([["n1", "v2", *sources[0].split(), "a3", "p1", "n2"]], 48, 30)[0]
    exact = ngrams.score_lines([derivation.tokens for derivation in found]) * np.log(10)
    assert [d.features[chart.FLUENCY] for d in found] == pytest.approx(exact, abs=1e-2)


def test_plain_text_goes_through_morphemes(tmp_path):
    pytest.importorskip("eflomal")
    files = EXAMPLES / "sample.iu", EXAMPLES / "sample.en"
    run(
        "iu-train",
        "translator",
        *files,
        "--dev",
        *files,
        "--method",
        "phrase",
        "-o",
        tmp_path / "m",
    )
    assert "deep" in json.loads((tmp_path / "m/model.json").read_text())["preprocessing"]["steps"]
    output = run("iu-translate", "-m", tmp_path / "m", stdin=f"{lines_of(files[0])[0]}\nᓇᓄᖅ 1,234")
    # So few pairs align at random, so only the words are sure.
    known, unknown = output.split("\n")
    assert "Speaker" in known
    assert {"nanuq", "1,234"} <= set(re.findall(r"[a-z]+|1,234", unknown.lower()))
    assert "no network" in refusal(
        "iu-train", "translator", *files, "--method", "hiero", "--steps", 5, "-o", tmp_path / "x"
    )
    assert "Transformers alone" in refusal(
        "iu-train", "translator", *files, "--init", tmp_path / "m", "-o", tmp_path / "x"
    )
