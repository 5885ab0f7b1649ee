import json
import random

from iutools.corpus.statistics import Curve
from tests.commands import EXAMPLES, lines_of, refusal, run, write


def test_each_step_of_the_word_filter_is_counted(tmp_path):
    lines = [
        "Illu angisooq, illu nuna.",
        "takuuk www.knr.gl aamma",
        "Illu og nuna",
        "the illu",
        "Saqqaa",
        "",
        f"ааа illu2 aa {'na' * 16} hotel nunas nuuuk",
    ]
    options = "-l", "kl", "-o", tmp_path / "words", "--json"
    assert json.loads(run("iu-corpus", "words", write(tmp_path / "text", *lines), *options)) == {
        "lines with links": 1,
        "foreign lines": 2,
        "lines of one word": 1,
        "lines kept": 2,
        "words with other characters": 2,
        "words too short": 1,
        "words too long": 1,
        "words against phonotactics": 3,
        "words kept": 3,
    }
    assert lines_of(tmp_path / "words") == ["2 illu", "1 angisooq", "1 nuna"]
    assert run("iu-corpus", "words", "--keep-single-words", stdin="ᐃᒡᓗ\r\nIglu") == "2 iglu"


def test_a_curve_does_not_depend_on_its_batches():
    draw, curve = random.Random(1), Curve()
    tokens = [str(draw.randrange(900)) for _ in range(2345)]
    for start in range(0, len(tokens), 130):
        curve.add(tokens[start : start + 130])
    assert {100, 1000, 2345} < set(curve.points)
    assert all(types == len(set(tokens[:size])) for size, types in curve.points.items())


def test_stats_counts_words_morphemes_and_their_forms(tmp_path):
    text = write(tmp_path / "a.iu", "Umiaq umiarmi, 12 ᐅᒥᐊᕐᒥ")
    (report,) = json.loads(run("iu-corpus", "stats", text, "--morphemes", "--json")).values()
    assert report["types"] == {
        "words": {"3": 2},
        "surface morphs": {"5": 3},
        "deep morphemes": {"5": 2},
    }
    assert (
        run("iu-corpus", "stats", text, "--forms").split("\n")[0] == "umiaq/1n\t2\tumiar:2 umiaq:1"
    )


def test_the_plot(tmp_path):
    files = EXAMPLES / "sample.iu", write(tmp_path / "$a_$.en", "")
    assert "all types" in run("iu-corpus", "stats", *files, "--plot", tmp_path / "curves.png")
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")
    assert ".png" in refusal("iu-corpus", "stats", *files, "--plot", tmp_path / "curves.doc")
