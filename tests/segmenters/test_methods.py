"""What every method promises, and what each is for, on a made-up language."""

import json
import random
from itertools import product

import morfessor
import pytest

from iutools.segmenters.baseline import fit_baseline
from iutools.segmenters.material import Material, count_tokens
from iutools.segmenters.methods import METHODS, load_segmenter, train_segmenter
from iutools.segmenters.settings import Settings
from tests.commands import EXAMPLES, convert, real_data, refusal, run, write

STEMS = ["".join(letters) for letters in product("ptk", "au", "mn", "ia", ["", "lu"])]
WORDS = [
    [stem, *filter(None, suffixes)]
    for stem in STEMS
    for suffixes in product(["", "siq", "+ra"], ["", "vut", "ga'", "7is"])
]
random.Random(1).shuffle(WORDS)
KNOWN, NEW = WORDS[:150], WORDS[150:250]
QUICK = {"transformer": {"epochs": 0.1}, "srnn": {"epochs": 8}, "cascade": {"vocabulary": 50}}


def annotate(path, words):
    return write(path, *(f"{''.join(morphs)}\t{'-'.join(morphs)}" for morphs in words))


def accuracy(folder, words):
    found = load_segmenter(folder).split(list(map("".join, words)))
    return sum(map(list.__eq__, found, words)) / len(words)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("methods")
    annotate(folder / "known.tsv", KNOWN)
    write(folder / "text", *("".join(morphs) + "." for morphs in WORDS[250:400]))
    for method in METHODS:
        settings = {"annotated": [folder / "known.tsv"], "merges": 30, **QUICK.get(method, {})}
        train_segmenter(method, [folder / "text"], folder / method, perplexity=3, **settings)
    return folder


@pytest.mark.parametrize("method", METHODS)
def test_no_method_changes_a_letter_and_capitals_change_no_cut(data, method):
    draw = random.Random(1)
    parts = ["pami", "siq", "vut", "Ottawa-", "@", "@@", "\\", "İ", "ᐃ", "\u0332", *" \t,-1(A'+"]
    lines = ["".join(draw.choices(parts, k=draw.randint(0, 8))) for _ in range(300)]
    words = " ".join(map("".join, NEW))
    text = "\n".join([words, words.upper(), "2,019 www.gov.nu.ca", "pami" * 120, *lines])
    pieces = run("iu-segment", "-m", data / method, "-j", 2, stdin=text + "\n")
    lower, upper, whole, *_ = pieces.split("\n")
    assert (upper, whole) == (lower.upper(), "2,019 www.gov.nu.ca")
    assert run("iu-segment", "--undo", stdin=pieces + "\n") == text
    files = [path for path in (data / method).rglob("*") if path.is_file()]
    assert not [path for path in files if path.read_bytes().startswith((b"\x80\x04", b"PK"))]


@pytest.mark.parametrize("method", ["morfessor", "flatcat", "lmvr", "crf", "srnn", "ensemble"])
def test_a_method_learns_from_annotated_words(data, method):
    assert accuracy(data / method, NEW) > (0.95 if METHODS[method].supervised else 0.6)


@pytest.mark.parametrize("method", ["flatcat", "ensemble"])
def test_training_repeats_exactly(data, tmp_path, method):
    options = "--method", method, "--annotated", data / "known.tsv", "--text", data / "text"
    run("iu-train", "segmenter", *options, "--perplexity", 3, "-o", tmp_path / "m")
    manifests = (folder / "model.json" for folder in (tmp_path / "m", data / method))
    assert len({str(json.loads(path.read_bytes())["files"]) for path in manifests}) == 1


def test_names_and_punctuation_stay_whole_but_annotated_signs_are_letters(data):
    cases = {
        "(Pamivut), pamiga'": "(@@ Pami@@ vut@@ ), pami@@ ga'",
        "kuna+ra7is kuna+ra.": "kuna@@ +ra@@ 7is kuna@@ +ra@@ .",
        "Ottawa PamiVut Washington, H1N1 77": "Ottawa PamiVut Washington, H1N1 77",
        "2019-pamivut": "2019-@@ pami@@ vut",
    }
    assert convert(f"iu-segment -m {data}/ensemble", cases) == cases


def test_morfessor_is_applied_as_its_package_applies_it(data, tmp_path):
    train_segmenter("morfessor", [data / "text"], tmp_path / "model")
    theirs = fit_baseline(Material(count_tokens([data / "text"])), Settings())
    assert isinstance(theirs, morfessor.BaselineModel)
    words = [*map("".join, NEW), "xpamix"]
    expected = [theirs.viterbi_segment(word, addcount=0)[0] for word in words]
    assert load_segmenter(tmp_path / "model").method.cut(words) == expected


@pytest.mark.parametrize("method", ["morfessor", "lmvr"])
def test_a_target_changes_the_lexicons_size(tmp_path, method):
    sizes = []
    for target in (40, 100):
        train_segmenter(method, [EXAMPLES / "sample.en"], tmp_path / "m", morph_types=target)
        sizes.append(len(json.loads((tmp_path / "m/lexicon.json").read_bytes())["morphs"]))
    assert sizes[0] < sizes[1] <= 105


def test_informed_bpe_keeps_the_first_segmenters_boundaries(tmp_path):
    options = "--first", "morphology", "--merges", 30, "--text", EXAMPLES / "sample.iu"
    run("iu-train", "segmenter", "--method", "informed-bpe", *options, "-o", tmp_path / "m")
    morphs, pieces = (
        iter(run("iu-segment", *model, EXAMPLES / "sample.iu").replace("@@", "").split())
        for model in ([], ["-m", tmp_path / "m"])
    )
    for morph in morphs:
        while morph:
            piece = next(pieces)
            assert morph.startswith(piece)
            morph = morph.removeprefix(piece)


def test_a_cascade_comes_down_to_its_vocabulary(data, tmp_path):
    def vocabulary(method):
        return len(set(run("iu-segment", "-m", data / method, data / "text").split()))

    assert 40 < vocabulary("cascade") <= 50
    options = "--method", "cascade", "--first", data / "words", "--text", data / "text"
    run("iu-train", "segmenter", *options, "--second", "characters", "-o", tmp_path / "m")
    assert run("iu-segment", "-m", tmp_path / "m", stdin="pam") == "p@@ a@@ m"
    message = refusal("iu-train", "segmenter", *options, "--vocabulary", 5, "-o", tmp_path / "m")
    assert "raise --vocabulary" in message


@pytest.mark.parametrize("method", [None, "transformer"])
def test_deep_segmentation(tmp_path, method):
    """Stems lose their last letter before -it."""
    rows = [(f"{s}qmi\t{s}q @@mi", f"{s}it\t{s}q @@it", f"{s}q\t{s}q") for s in STEMS[1:]]
    gold = write(tmp_path / "deep.tsv", *(row for forms in rows for row in forms))
    train_segmenter(method, [], tmp_path / "m", annotated=[gold], epochs=2.5)
    expected = {"surface": "Pami@@ it", "deep": "pamiq@@ it", "analysis": "{Pami:pamiq}{it:it}"}
    for to, output in expected.items():
        assert run("iu-segment", "-m", tmp_path / "m", "--to", to, stdin="Pamiit") == output


def test_the_segmental_rnn_labels_and_learns_from_ambiguous_words(tmp_path):
    lines = [
        f"{{{s}:{s}/1n}}{{mut:mut/tn-dat-s}} {{{s}:{s}/1n}}{{mi:mi/tn-loc-s}}" for s in STEMS[:20]
    ]
    lines += [
        f"{{{s}:{s}/1v}}{{juq:juq/tv-ger-3s}} {{{s}:{s}/1v}}{{juq:juq/1vn}}" for s in STEMS[:20]
    ]
    lines += [f"{{{s}:{s}/1n}}{{mut:mut/tn-dat-s}}" for s in STEMS[20:-1]]
    gold = write(tmp_path / "analyses", *lines)

    def label(word, **settings):
        train_segmenter("srnn", [], tmp_path / "m", annotated=[gold], epochs=40, **settings)
        return [piece.id for piece in load_segmenter(tmp_path / "m").read([word])[0][0]]

    assert label("kunalumut") == ["kunalu/?n", "mut/tn-dat-s"]
    assert label("kunalujuq", labels="coarse") in (["kunalu/v", f"juq/{k}"] for k in ("tv", "vn"))
    assert not {"juq/tv", "juq/vn"} & {*label("kunalujuq", labels="coarse", analyses="single")}


def test_mistakes(data, tmp_path):
    def refused(*options):
        return refusal("iu-train", "segmenter", *options, "-o", tmp_path / "m")

    assert "--annotated FILE, --text FILE" in refused()
    assert "learns from segmented words" in refused("--method", "crf", "--text", data / "text")
    assert "no words" in refused("--method", "morfessor", "--text", write(tmp_path / "t", "12 ."))
    assert "not a model" in refused("--method", "cascade", "--first", "x", "--text", data / "text")


def test_one_annotated_word_is_enough_to_train(tmp_path):
    run(
        "iu-train",
        "segmenter",
        "--annotated",
        annotate(tmp_path / "a", KNOWN[:1]),
        "-o",
        tmp_path / "m",
    )
    assert accuracy(tmp_path / "m", KNOWN[:1]) == 1


def test_the_default_beats_the_crf_on_a_dev_set():
    gold, known = real_data("mexseg/mayo-dev"), real_data("mexseg/mayo-train")
    options = "--annotated", known, "--method", "crf", "--method", "ensemble", "--json"
    report = json.loads(run("iu-eval", "segmenter", gold, *options))
    assert report["ensemble"]["accuracy"] > max(report["crf"]["accuracy"], 76)
