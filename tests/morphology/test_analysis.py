import json
import random

import pytest

from iutools.morphology.analyzer import Analyzer
from iutools.morphology.model import load_morphology
from iutools.morphology.notation import parse_analysis
from tests.commands import EXAMPLES, convert, real_data, run


@pytest.fixture(scope="module")
def analyzer():
    return Analyzer(load_morphology())


def test_surface_pieces_keep_case_spelling_and_punctuation():
    cases = {
        "ᒥᕝᕕᓕᐊᕈᒪᓚᐅᖅᑐᕉᖅ": "miv@@ vi@@ lia@@ ruma@@ lauq@@ tu@@ ruuq",
        "“Iglumut,  IGLUMUT!”": "“@@ Iglu@@ mut@@ ,  IGLU@@ MUT@@ !”",
        "aklhunaarmik ak&unaarmik": "aklhunaar@@ mik ak&unaar@@ mik",
        "aningngittuq": "ani@@ ngngit@@ tuq",
        "Ottawa-mut (2019-ᒥ)": "Ottawa-@@ mut (@@ 2019-@@ mi@@ )",
        "3mi GN-kkunnut": "3@@ mi GN-@@ kkun@@ nut",
        "iglumi/nunami": "iglu@@ mi@@ /@@ nuna@@ mi",
        "Paul Martin has a plan at www.iglumut.ca": "Paul Martin has a plan at www.iglumut.ca",
    }
    assert convert("iu-segment", cases) == cases


def test_notations():
    text = "(Iglumut, 1:30-mi the"
    deep = "(@@ iglu/1n@@ mut/tn-dat-s@@ , 1:30-/?n@@ mi/tn-loc-s the"
    analysis = "({Iglu:iglu/1n}{mut:mut/tn-dat-s}, {1:30-:1:30-/?n}{mi:mi/tn-loc-s} the"
    assert run("iu-segment", "--to", "deep", stdin=text) == deep
    assert run("iu-segment", "--to", "analysis", stdin=text) == analysis
    assert [piece.surface for piece in parse_analysis(analysis.split()[1])] == ["1:30-", "mi"]


@pytest.mark.parametrize(
    ("deep", "spellings"),
    [
        ("nuna/1n lik/1nn ni/tn-loc-p", "nunalingni nunalinni NUNALINNI ᓄᓇᓕᖕᓂ"),
        ("uqaq/1v niaq/2vv junga/tv-ger-1s", "uqarniaqtunga uqaqniaqtunga uqarniartunga"),
        ("taku/1v nngit/1vv junga/tv-ger-1s", "takunngittunga takungittunga takunngitunga"),
        ("inuk/1n nut/tn-dat-p", "inungnut inunnut inunnu inungnun"),
        ("taku/1v sima/1vv junga/tv-ger-1s", "takusimajunga takuhimajunga"),
    ],
)
def test_dialects_and_slips_get_one_analysis(deep, spellings):
    output = run("iu-segment", "--to", "deep", stdin=spellings.replace(" ", "\n"))
    assert set(output.replace("@@", "").split("\n")) == {deep}


def test_an_unknown_root_is_guessed_and_said_to_be():
    report = json.loads(run("iu-analyze", "--json", stdin="luvaskiirumalauqtunga"))
    best = report["words"][0]["analyses"][0]
    assert best["guessed"]
    assert [m["id"] for m in best["morphemes"]][-2:] == ["lauq/1vv", "junga/tv-ger-1s"]
    assert "root guessed" in run("iu-analyze", stdin="luvaskiirumalauqtunga")


def test_the_display_is_aligned_and_in_the_script_typed():
    heading, *rows = run("iu-analyze", stdin="ᐃᒡᓗᒧᑦ").split("\n")
    assert heading.startswith("ᐃᒡᓗᒧᑦ  (1: ")
    assert [row.split()[1] for row in rows] == ["ᒧᑦ", "ᒧᑦ/tn-dat-s", "DAT.SG"]
    assert len({row.rindex(" ") for row in rows}) == 1
    assert rows[2].split()[0].startswith("~")


def test_the_n_best_are_distinct_ranked_and_begin_with_the_segmenters():
    words = run("iu-tokenize", stdin=run("iu-normalize", EXAMPLES / "sample.iu")).replace("\n", " ")
    entries = json.loads(run("iu-analyze", "-n", 5, "--json", stdin=words))["words"]
    firsts = run("iu-segment", "--to", "analysis", stdin=words).split()
    assert [e["analyses"][0]["analysis"] if e["analyses"] else e["word"] for e in entries] == firsts
    for entry in entries:
        odds = [analysis["probability"] for analysis in entry["analyses"]]
        assert odds == sorted(odds, reverse=True)
        assert sum(odds) <= 1.001
        assert len({analysis["analysis"] for analysis in entry["analyses"]}) == len(odds) <= 5


def test_a_words_analysis_does_not_depend_on_its_batch(analyzer):
    draw = random.Random(1)
    parts = ["iglu", "taku", "lauq", "tu", "ngit", "nik", "a", "i", "u", "ma", "qq", "lu", "'", "t"]
    words = ["".join(draw.choices(parts, k=draw.randint(1, 7))) for _ in range(150)]
    readings = analyzer.read(words)
    assert readings == [analyzer.read([word])[0] for word in words]
    assert all(piece.surface for r in readings for w in r if isinstance(w, list) for piece in w)


def test_words_of_any_length(analyzer):
    long = "taku" + "qattalauqsima" * 7 + "junga"
    assert analyzer.analyze(long)[0].pieces[-1].id == "junga/tv-ger-1s"
    hostile = ["a" * 99, "iglu" * 25, "tu" * 50, "iglu" * 50_000, "iglu-" * 50_000]
    text = "\n".join(hostile)
    assert run("iu-segment", "--undo", stdin=run("iu-segment", stdin=text)) == text


def test_coverage_of_modern_text():
    lines = real_data("wmt20/newsdev2020.iu").read_text("utf-8").split("\n")[2517:3017]
    tokens = run("iu-tokenize", stdin=run("iu-normalize", stdin="\n".join(lines))).split()
    words = [token for token in tokens if len(token) > 3 and token.isalpha()]
    analyses = run("iu-segment", "--to", "analysis", stdin=" ".join(words)).split()
    assert sum("{" in analysis for analysis in analyses) > 0.97 * len(words)
    assert sum("/?" in analysis for analysis in analyses) < 0.05 * len(words)


def test_every_analysis_covers_the_whole_word(analyzer):
    for word in ("Ottawa-mut", "2019-mi", "Aklhunaarmik"):
        surfaces = {
            "".join(piece.surface for piece in a.pieces) for a in analyzer.analyze(word, 20)
        }
        assert surfaces == {word}
