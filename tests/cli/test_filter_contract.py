"""What every filter promises."""

import gzip
import lzma
import os
import select
import signal
import time
from pathlib import Path

import pytest

from iutools.files import MAX_LINE_BYTES
from tests.commands import execute, refusal, run, start

FILTERS = [
    "iu-normalize",
    "iu-normalize --to syllabics",
    "iu-normalize -l en",
    "iu-normalize -l ess --to cyrillic",
    "iu-spell --fix",
    "iu-tokenize",
    "iu-tokenize --undo",
    "iu-tokenize -l en",
    "iu-segment",
    "iu-segment --to deep",
    "iu-segment --to tree",
    "iu-segment --undo",
    "iu-deep2surf",
    "iu-analyze --json",
    "iu-translate --to en",
    "iu-translate --to iu",
]
LINES = ["ᐃᒡᓗ nuna", "", "iglu\rnuna", "iglu\fnuna", "iglu\x85nuna", "iglu\u2028nuna", "", "taima"]
TEXT = "\n".join(LINES) + "\n"

every_filter = pytest.mark.parametrize("command", [f.split() for f in FILTERS], ids=FILTERS)


@every_filter
def test_same_lines_from_any_source_in_any_locale(command, tmp_path):
    clean = run(*command, stdin=TEXT, LC_ALL="C", PYTHONIOENCODING="latin-1").split("\n")
    assert [bool(line) for line in clean] == [bool(line) for line in LINES]

    files = {
        "windows.txt": b"\xef\xbb\xbf" + TEXT.replace("\n", "\r\n").encode(),
        "unfinished.txt": TEXT.encode()[:-1],
        "empty.txt": b"",
        "text.gz": gzip.compress(TEXT.encode()),
        "text.xz": lzma.compress(TEXT.encode()),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    assert run(*command, "-j", 2, *files, "-", stdin=TEXT, cwd=tmp_path).split("\n") == clean * 5


@every_filter
def test_what_it_cannot_handle_passes_through(command):
    kept = ["https://gov.nu.ca/a?b=1", "mary@gov.nu.ca", "2,019.50", "漢字", "x" * 100_000]
    output = run(*command, stdin=f"taima {' taima '.join(kept)} taima\n")
    assert [word[:30] for word in kept if word not in output] == []


@every_filter
@pytest.mark.parametrize("jobs", [1, 2])
def test_answers_a_line_at_a_time_then_dies_silently_of_sigpipe(command, jobs):
    with start(*command, "-j", jobs, bufsize=0) as process:
        for _ in range(2):
            process.stdin.write(b"iglu\n")
            assert select.select([process.stdout], [], [], 60)[0]
            assert process.stdout.readline().strip()
        process.stdout.close()
        process.stdin.write(b"iglu\n")
        assert process.wait(60) == -signal.SIGPIPE
        assert process.stderr.read() == b""


@every_filter
def test_bad_bytes_are_refused_by_line(command):
    assert "standard input, line 2: not UTF-8" in refusal(*command, "-j", 2, stdin=b"a\na\xff\n")


def test_other_mistakes_get_one_line(tmp_path):
    (tmp_path / "cut.gz").write_bytes(gzip.compress(os.urandom(999).hex().encode())[:500])
    assert "cut.gz: damaged" in refusal("iu-normalize", "cut.gz", cwd=tmp_path)
    assert "absent.txt: No such file" in refusal("iu-normalize", "absent.txt")
    assert "Is a directory" in refusal("iu-normalize", tmp_path)
    assert "line 1: not UTF-8" in refusal("iu-normalize", stdin="iglu".encode("utf-16"))
    assert "line 2: longer than" in refusal("iu-normalize", stdin="\n" + "a" * (MAX_LINE_BYTES + 9))
    assert "--nope" in refusal("iu-normalize", "--nope")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_reported_once():
    assert "No space left" in refusal("sh", "-c", "iu-normalize > /dev/full", stdin="iglu\n")


def test_workers_keep_the_order_of_many_blocks():
    text = "".join(f"ᐃᒡᓗ {number}\n" for number in range(200_000))
    assert execute("iu-normalize", "-j", 3, stdin=text).stdout.decode() == text.replace(
        "ᐃᒡᓗ", "iglu"
    )


def _workers(process):
    process.stdin.write(b"iglu\n")
    process.stdout.readline()
    listing = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    if not listing.exists():
        process.kill()
        pytest.skip("needs Linux's /proc")
    return list(map(int, listing.read_text().split()))


def test_a_killed_worker_is_an_error_not_a_hang():
    with start("iu-normalize", "-j", 2, bufsize=0) as process:
        for worker in _workers(process):
            os.kill(worker, signal.SIGKILL)
        process.stdin.write(b"iglu\n")
        assert process.wait(30) == 1
        assert b"worker process died" in process.stderr.read()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_workers_end_with_their_parent(number):
    with start("iu-normalize", "-j", 2, bufsize=0) as process:
        assert len(_workers(process)) == 2
        process.send_signal(number)
        # The pipe ends only when no worker holds it open.
        assert select.select([process.stderr], [], [], 30)[0]
        assert process.stderr.read() == b""
        assert process.wait() == -number


@pytest.mark.parametrize("jobs", [1, 2])
def test_input_waits_while_output_is_unread(jobs):
    with start("iu-normalize", "-j", jobs, bufsize=0) as process:
        os.set_blocking(process.stdin.fileno(), False)
        taken, deadline = 0, time.monotonic() + 1.5
        while time.monotonic() < deadline:
            taken += process.stdin.write(b"iglu nuna\n" * 5000) or 0
        process.kill()
    assert 0 < taken < 8 << 20
