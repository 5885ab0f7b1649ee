import json

from tests.commands import lines_of, refusal, run, write

PAIRS = [
    ("kept", "ᖁᔭᓐᓇᒦᒃ, ᐅᖃᖅᑏ.", "Thank you, Mr. Speaker."),
    ("duplicate", "qujannamiik uqaqtii", "thank you , mr. speaker ."),
    ("empty side", " ", "Nothing."),
    ("empty side", "", ""),
    ("page furniture", "tuksiarniq ........... 12", "Opening Prayer ........... 12"),
    ("page furniture", "1586", "1585"),
    (
        "page furniture",
        "aippiq, mai 29, 2007 katimajjutiit",
        "Tuesday, May 29, 2007 Nunavut Hansard",
    ),
    ("too long", "iglu " * 101, "house " * 101),
    ("length ratio", "ii", "The members of the committee have all agreed to the motion."),
    ("wrong language", "There are no more names here.", "There are no more names on my list."),
    ("wrong language", "nakurmiik, iksivautaaq.", "qujannamiik, iksivautaaq."),
    (
        "kept",
        "Ottawa-ᒥ ᑲᑎᒪᓚᐅᖅᑐᒍᑦ\u2028World Health Organization-ᑯᓪᓗ",
        "We met the World Health\rOrganization in Ottawa.",
    ),
]


def test_clean_counts_each_reason_and_keeps_the_sides_together(tmp_path):
    reasons, source, target = zip(*PAIRS, strict=True)
    files = write(tmp_path / "raw.iu", *source), write(tmp_path / "raw.en", *target)
    counts = json.loads(run("iu-corpus", "clean", *files, "-o", tmp_path / "clean", "--json"))
    assert counts == {reason: reasons.count(reason) for reason in reasons}
    kept = zip(lines_of(tmp_path / "clean.iu"), lines_of(tmp_path / "clean.en"), strict=True)
    assert list(kept) == [pair[1:] for pair in PAIRS if pair[0] == "kept"]


def test_a_failed_clean_writes_and_destroys_nothing(tmp_path):
    files = write(tmp_path / "raw.iu", "iglu", "nuna"), write(tmp_path / "raw.en", "house")
    message = refusal("iu-corpus", "clean", *files, "-o", tmp_path / "clean")
    assert "raw.iu has 2" in message
    assert "raw.en has 1" in message
    assert "replace the input" in refusal("iu-corpus", "clean", *files, "-o", tmp_path / "raw")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["raw.en", "raw.iu"]


def test_split_is_seeded_aligned_and_does_not_leak(tmp_path):
    # Every sentence occurs twice: in the other script, and with another translation.
    source = [f"{word} {number}" for word in ("ᐃᒡᓗ", "Iglu,") for number in range(50)]
    target = [f"{word} {number}" for word in ("house", "home") for number in range(50)]
    files = write(tmp_path / "all.iu", *source), write(tmp_path / "all.en", *target)

    def split(name, seed):
        options = "--dev", 5, "--test", 10, "--seed", seed, "--json", "-o", tmp_path / name
        counts = json.loads(run("iu-corpus", "split", *files, *options))
        assert counts == {"train": 70, "dev": 5, "test": 10, "left out": 15}
        paths = (tmp_path / name).iterdir()
        return {path.name: [line.split()[1] for line in lines_of(path)] for path in paths}

    parts = split("one", 1)
    assert parts == split("again", 1) != split("other", 2)
    assert all(parts[f"{part}.iu"] == parts[f"{part}.en"] for part in ("train", "dev", "test"))
    assert len({*parts["train.iu"], *parts["dev.iu"], *parts["test.iu"]}) == 35 + 5 + 10
    assert "too few distinct" in refusal("iu-corpus", "split", *files, "-o", tmp_path / "big")
