"""Odd input and a failing machine get the right result or one line, and leave nothing behind."""

import random
import signal
import time

import pytest

from tests.commands import EXAMPLES, execute, refusal, run, start, write

READERS = [
    "iu-spell FILE",
    "iu-igt exercises FILE",
    "iu-corpus align sentences FILE FILE -l kl,git",
    "iu-train lm --text FILE -o model",
    "iu-train merger --text FILE -o model",
    "iu-train inflector --annotated FILE -o model",
    "iu-train glosser --annotated FILE -o model",
    "iu-train analyzer --annotated FILE -o model",
    "iu-eval analyzer FILE",
]
INPUTS = {
    "empty": b"",
    "word": b"iglu" * 25_000,
    "line": b"iglumut, {a " * 100_000,
    "binary": random.Random(1).randbytes(3000),
    "controls": b"a\0b \x01\n\0",
}


@pytest.mark.parametrize("command", READERS)
def test_odd_input_never_gives_a_traceback(tmp_path, command):
    for name, data in INPUTS.items():
        (tmp_path / name).write_bytes(data)
        limited = f"ulimit -t 60; {command.replace('FILE', name)}"
        result = execute("bash", "-c", limited, cwd=tmp_path)
        assert result.returncode in (0, 1), name
        assert all(line.startswith(b"iu-") for line in result.stderr.splitlines()), name
    assert not list(tmp_path.glob(".*"))


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_is_refused_with_or_without_its_mark(encoding):
    assert "not UTF-8" in refusal("iu-tokenize", stdin="iglu nuna\n".encode(encoding))


@pytest.mark.parametrize(
    "training",
    [
        f"segmenter --method crf --annotated {EXAMPLES}/segmented.tsv",
        f"lm --text {EXAMPLES}/sample.en",
        f"translator {EXAMPLES}/sample.iu {EXAMPLES}/sample.en --size tiny --steps 2",
    ],
    ids=lambda training: training.split()[0],
)
def test_a_disk_that_fills_leaves_no_model(tmp_path, training):
    result = execute("bash", "-c", f"ulimit -f 4; iu-train {training} -o model", cwd=tmp_path)
    assert result.returncode == 1
    assert b"Traceback" not in result.stderr
    # A translator's work so far is kept, to go on from.
    assert {path.name for path in tmp_path.iterdir()} <= {"model.training"}


def test_an_interrupted_training_leaves_the_old_model(tmp_path):
    model = tmp_path / "models/own"
    run("iu-train", "segmenter", "--method", "words", "--text", EXAMPLES / "sample.en", "-o", model)
    draw = random.Random(1)
    words = write(tmp_path / "words", *("".join(draw.choices("ptkaiu", k=14)) for _ in range(9000)))
    with start(
        "iu-train", "segmenter", "--method", "morfessor", "--text", words, "-o", model
    ) as job:
        while job.poll() is None and not list(model.parent.glob(".own*/own")):
            time.sleep(0.02)
        job.send_signal(signal.SIGINT)
        assert (job.wait(30), job.stderr.read()) == (-signal.SIGINT, b"")
    assert list(model.parent.iterdir()) == [model]
    assert run("iu-segment", "-m", model, stdin="iglumut") == "iglumut"


def test_shell_completion():
    script = run(EXAMPLES / "completions.sh", "bash")
    ask = "COMP_WORDS=(iu-segment --to d) COMP_CWORD=2; _iu_segment_completion iu-segment"
    assert run("bash", "-c", f'{script}\n{ask}; echo "${{COMPREPLY[@]}}"') == "deep"
