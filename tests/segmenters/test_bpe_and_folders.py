import io
import json
import random
import shutil

import pytest
from subword_nmt.apply_bpe import BPE
from subword_nmt.learn_bpe import learn_bpe

from iutools.segmenters.bpe import BytePairs
from tests.commands import EXAMPLES, convert, lines_of, refusal, run, write

TEXT = ["iglumut iglumi igluit nunamut nunami nunait ab@@ ab@@ g\u0332an aaaa aaaaa"] * 3


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("segmenters")
    text = write(folder / "text", *TEXT, *lines_of(EXAMPLES / "sample.en"), "a\rb a\rb")
    for method in ("bpe", "characters"):
        options = "--method", method, "--merges", 120, "--text", text
        run("iu-train", "segmenter", *options, "-o", folder / method)
    return folder


@pytest.mark.parametrize("method", ["bpe", "characters", None])
def test_undo_is_exact(models, method):
    draw = random.Random(1)
    parts = ["iglu", "mut", "Ottawa-", "ab", "@", "@@", "@@ ", "\\", "</w>", "lh", "&", "ngng", "İ"]
    parts += [*" \t\xa0\u0332,-1(A'", " ", "IGLU"]
    text = "\n".join("".join(draw.choices(parts, k=draw.randint(0, 8))) for _ in range(3000))
    pieces = run("iu-segment", *["-m", models / str(method)] * bool(method), stdin=text + "\n")
    assert "@@ " in pieces.replace("@\\@", "")
    assert run("iu-segment", "--undo", stdin=pieces + "\n") == text


def test_a_dangling_marker_is_dropped():
    assert run("iu-segment", "--undo", stdin="iglu@@ mut nuna@@\n") == "iglumut nuna"


def test_marks_numbers_and_addresses_stay_whole(models):
    cases = {
        "Iglu\tnu\xa0g\u0332a": "I@@ g@@ l@@ u\tn@@ u\xa0g\u0332@@ a",
        "2,019 www.gov.nu.ca": "2,019 www.gov.nu.ca",
    }
    assert convert(f"iu-segment -m {models}/characters", cases) == cases


def test_bpe_gives_subword_nmts_pieces_whatever_the_case(models):
    draw = random.Random(1)
    text = " ".join("".join(draw.choices("aaiglumnt", k=draw.randint(1, 14))) for _ in range(2000))
    with (models / "bpe/bpe.codes").open(encoding="utf-8") as codes:
        expected = BPE(codes).process_line(text)
    assert "iglu@@" in expected or "aa@@" in expected
    output = run("iu-segment", "-m", models / "bpe", stdin=f"{text}\n{text.upper()}")
    assert output.split("\n") == [expected, expected.upper()]


@pytest.mark.parametrize("text", ["", "a", "abc"])
def test_too_little_text(tmp_path, text):
    options = "--text", write(tmp_path / "text", text), "-o", tmp_path / "model"
    assert "too little text" in refusal("iu-train", "segmenter", *options)
    assert [path.name for path in tmp_path.iterdir()] == ["text"]


def test_training_replaces_a_model_and_nothing_else(models, tmp_path):
    text = write(tmp_path / "text", *TEXT)
    assert "not a model folder" in refusal("iu-train", "segmenter", "--text", text, "-o", tmp_path)
    model = shutil.copytree(models / "bpe", tmp_path / "model")
    run("iu-train", "segmenter", "--method", "characters", "--text", text, "-o", model)
    assert run("iu-segment", "-m", model, stdin="iglu") == "i@@ g@@ l@@ u"
    write(model / "notes.txt", "mine")
    assert "would delete notes.txt" in refusal("iu-train", "segmenter", "--text", text, "-o", model)


def test_a_folder_that_cannot_be_used_is_named_for_what_it_is(models, tmp_path):
    model = shutil.copytree(models / "bpe", tmp_path / "model")
    assert "has no model.json" in refusal("iu-segment", "-m", tmp_path)
    assert "is a segmenter model, not a translator" in refusal("iu-translate", "-m", model)
    assert "gives surface pieces" in refusal("iu-segment", "-m", model, "--to", "deep")
    write(model / "bpe.codes", "#version: 0.2", "a")
    assert "bpe.codes is missing or has changed" in refusal("iu-segment", "-m", model)
    manifest = json.loads((model / "model.json").read_bytes())
    write(model / "model.json", json.dumps(manifest | {"format_version": 99}))
    assert "newer iutools" in refusal("iu-segment", "-m", model)
    write(model / "model.json", "{")
    assert "damaged" in refusal("iu-segment", "-m", model)


@pytest.mark.parametrize("letters", ["ab", "aaiklmnqt", "aᐃᒡ\U0001f600"])
def test_bpe_learns_subword_nmts_merges(letters):
    draw = random.Random(1)
    words = ["".join(draw.choices(letters, k=draw.randint(1, 12))) for _ in range(400)]
    counts = {word: draw.randint(1, 9) for word in words}
    learn_bpe([f"{w} {n}" for w, n in counts.items()], codes := io.StringIO(), 150, is_dict=True)
    expected = [tuple(line.split()) for line in codes.getvalue().split("\n")[1:-1]]
    assert BytePairs.learn(counts, 150).merges == expected


def test_dropout_is_seeded_and_loses_nothing(models):
    text = "Iglumut  nunamut, 2019\n" * 30

    def cut(*options):
        return run("iu-segment", "-m", models / "bpe", *options, stdin=text)

    dropped = cut("--dropout", 0.2)
    assert len(set(dropped.split("\n"))) > 5
    assert run("iu-segment", "--undo", stdin=dropped) + "\n" == text
    assert cut("--dropout", 0.2, "-j", 2) == dropped != cut("--dropout", 0.2, "--seed", 2)
    assert cut("--dropout", 0) == cut()
    assert "is for bpe models" in refusal("iu-segment", "--dropout", 0.1)
