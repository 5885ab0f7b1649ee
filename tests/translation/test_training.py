import json
import random
import shutil
import signal
import sys
import time

import pytest

from iutools.translation.pairs import Pairs
from tests.commands import BIN, EXAMPLES, execute, refusal, run, start, write

WORDS = {
    "ᐃᒡᓗ": "house",
    "ᓄᓇ": "land",
    "ᕿᒻᒥᖅ": "dog",
    "ᐅᒥᐊᖅ": "boat",
    "ᓇᓄᖅ": "bear",
    "ᑲᓇᑕ": "Canada",
    "ᓯᑯ": "ice",
    "ᑐᒃᑐ": "caribou",
}


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """A toy translator whose training was killed once, and the messages of its second run."""
    folder, draw = tmp_path_factory.mktemp("translator"), random.Random(1)
    sources = [
        draw.sample([*WORDS, str(draw.randrange(999))], draw.randint(2, 5)) for _ in range(3000)
    ]
    targets = [" ".join(WORDS.get(word, word) for word in source) + "." for source in sources]
    files = (
        write(folder / "toy.iu", *(" ".join(source) + "." for source in sources)),
        write(folder / "toy.en", *(line[0].upper() + line[1:] for line in targets)),
    )
    options = "--size", "tiny", "--steps", 400, "--batch-tokens", 400, "-j", 1
    command = "iu-train", "translator", *files, *options, "-o", folder / "model"
    with start(*command) as process:
        while process.poll() is None and not list(folder.glob("*/*/checkpoint.safetensors")):
            time.sleep(0.05)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    assert not (folder / "model").exists()
    return folder / "model", execute(*command).stderr.decode()


def test_training_resumes_and_leaves_only_the_model(trained):
    model, messages = trained
    assert "resuming at step" in messages
    assert sorted(path.name for path in model.parent.iterdir()) == ["model", "toy.en", "toy.iu"]
    assert "dev loss" in (model / "training.log").read_text()
    assert (
        json.loads((model / "model.json").read_bytes())["preprocessing"]["source_language"] == "iu"
    )


def test_it_learns_words_case_and_numbers(trained):
    text = "ᐃᒡᓗ ᑲᓇᑕ 123456 ᓯᑯ.\nqimmiq umiaq. Nanuq siku tuktu."
    expected = "House Canada 123456 ice.\nDog boat. Bear ice caribou."
    assert run("iu-translate", "-m", trained[0], stdin=text) == expected
    assert run("iu-translate", "-m", trained[0], "--raw", stdin="iglu kanata .") == "house canada ."
    assert "translates into English" in refusal("iu-translate", "-m", trained[0], "--to", "iu")


def test_a_model_of_the_first_release_still_opens(trained, tmp_path):
    model = shutil.copytree(trained[0], tmp_path / "model")
    manifest = json.loads((model / "model.json").read_bytes())
    del manifest["preprocessing"]["stretch"], manifest["files"]["effort.json"]
    (model / "effort.json").unlink()
    write(model / "model.json", json.dumps(manifest))
    assert run("iu-translate", "-m", model, stdin="qimmiq umiaq.") == "Dog boat."


def test_fitting_needs_only_what_a_bare_gpu_node_has(tmp_path):
    files = EXAMPLES / "sample.iu", EXAMPLES / "sample.en"
    options = "--size", "tiny", "--minutes", 0.005, "-o", tmp_path / "model"
    job = run("iu-train", "translator", *files, *options, "--prepare-only")
    trace = execute(sys.executable, "-X", "importtime", BIN / "iu-train", "fit", job)
    imported = {line.split("|")[-1].strip() for line in trace.stderr.decode().split("\n")}
    assert "torch" in imported
    assert not imported & {
        "sacremoses",
        "regex",
        "ctranslate2",
        "subword_nmt",
        "pooch",
        "platformdirs",
    }
    assert "step" not in execute("iu-train", "translator", *files, *options).stderr.decode()
    assert run("iu-translate", "-m", tmp_path / "model", stdin="iglu")


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [
        (["iglu", "nuna"], ["house"], "unequal line counts"),
        ([""], [""], "no pair"),
        (["iglu"], ["house"], "too few distinct pairs"),
    ],
)
def test_unusable_data_is_refused(tmp_path, source, target, message):
    files = write(tmp_path / "a.iu", *source), write(tmp_path / "a.en", *target)
    assert message in refusal("iu-train", "translator", *files, "-o", tmp_path / "model")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.en", "a.iu"]


def test_fine_tuning_learns_a_new_word_and_keeps_the_old_ones(tmp_path):
    sources = [f"{word} ᐸᐸᒍᓐ." for word in WORDS] + [f"ᐸᐸᒍᓐ {word}." for word in WORDS]
    targets = [f"{word} parachute." for word in WORDS.values()]
    targets += [f"parachute {word}." for word in WORDS.values()]
    files = write(tmp_path / "own.iu", *sources), write(tmp_path / "own.en", *targets)
    options = "--init", "bundled", "--dev", *files, "--steps", 30, "-j", 1, "-o", tmp_path / "model"
    run("iu-train", "translator", *files, *options)
    new, old = run(
        "iu-translate", "-m", tmp_path / "model", stdin="ᐃᒡᓗ ᐸᐸᒍᓐ.\nᖁᔭᓐᓇᒦᒃ, ᐅᖃᖅᑏ."
    ).split("\n")
    assert "parachute" in new.lower()
    assert "Speaker" in old
    wrong_way = *files[::-1], "--init", tmp_path / "model", "-o", tmp_path / "other"
    assert "translates iu to en" in refusal("iu-train", "translator", *wrong_way)


def test_misaligned_pairs_are_dropped():
    draw = random.Random(1)
    sentences = [[draw.randrange(300) for _ in range(12)] for _ in range(6000)]
    matched = sentences[100:200] + sentences[100:]
    lines = (
        " ".join(f"a{n}" for n in source) + "\t" + " ".join(f"b{n}" for n in target)
        for source, target in zip(sentences, matched, strict=True)
    )
    pairs = Pairs((line.encode(), number) for number, line in enumerate(lines))
    pairs.drop_misaligned()
    assert [number for _, number in pairs.counts] == list(range(100, 6000))
