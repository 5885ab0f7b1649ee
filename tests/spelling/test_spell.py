import json

from iutools.morphology.model import load_morphology
from iutools.morphology.sampling import sample_words
from iutools.spelling.checker import open_checker
from tests.commands import EXAMPLES, convert, execute, refusal, run, write

SLIPS = {
    "ilinniartuq": "ilinniaqtuq",
    "ilinniaqvik": "ilinniarvik",
    "iliniarvimmi": "ilinniarvimmi",
    "qujanamiik": "qujannamiik",
    "inuitlu": "inuillu",
    "gavamakku": "gavamakkut",
    "maligaliusvik": "maligaliurvik",
    "gavamakkotigut": "gavamakkutigut",
    "ᖁᔭᓇᒦᒃ": "ᖁᔭᓐᓇᒦᒃ",
    "ᒪᓕᓕᐅᕐᕕᒻᒥ": "ᒪᓕᒐᓕᐅᕐᕕᒻᒥ",
}


def findings(text, *options):
    result = execute("iu-spell", "--json", *options, stdin=text)
    assert not result.stderr
    return result.returncode, list(map(json.loads, result.stdout.splitlines()))


def test_each_kind_of_slip_is_found_with_its_place():
    status, found = findings("".join(f"taima {word}.\n" for word in SLIPS))
    assert status == 1
    assert [entry["word"] for entry in found] == list(SLIPS)
    assert all(SLIPS[entry["word"]] in entry["suggestions"][:3] for entry in found)
    assert [(e["line"], e["column"], e["kind"]) for e in found] == [
        (line, 7, "error") for line in range(1, len(SLIPS) + 1)
    ]


def test_names_numbers_and_english_are_right():
    text = (
        "taima Jeannie Paatusan Ottawa-mi 2019-mut https://gov.nu.ca ᑐᕉᑑ\nThe pumpkin train is late"
    )
    assert findings(text) == (0, [])


def test_words_that_no_corpus_has_are_right():
    words = [word for word, _ in sample_words(load_morphology(), 400, seed=7)]
    found = [f for line in open_checker().check(words) for f in line]
    assert sum(finding.kind == "error" for finding in found) <= 12
    assert not any(finding.sure for finding in found)


def test_a_dialects_spelling_is_a_variant_and_no_error():
    status, (found,) = findings("hivulliqpaaq")
    assert (status, found["kind"], found["suggestions"]) == (0, "variant", ["sivulliqpaaq"])


def test_fix_changes_only_sure_words():
    cases = {
        "  Qujanamiik,\tuqaqtii!": "  Qujannamiik,\tuqaqtii!",
        "ᖁᔭᓇᒦᒃ (ᖁᔭᓇᒦᒃ)": "ᖁᔭᓐᓇᒦᒃ (ᖁᔭᓐᓇᒦᒃ)",
        "kihiani uqartuq iksivautaaq ᑐᕉᑑ": "kihiani uqartuq iksivautaaq ᑐᕉᑑ",
    }
    assert convert("iu-spell --fix", cases) == cases


def test_a_users_words_are_right_in_either_script(tmp_path):
    own = tmp_path / "own.txt"
    own.write_bytes("\ufeffMy words\r\n\r\nᖁᔭᓇᒦᒃ\r\nIlinniaqvik\r\n".encode())
    assert findings("qujanamiik ilinniaqvik", "--words", own) == (0, [])


def test_another_language_from_a_list_and_a_model(tmp_path):
    stems = ["qikmi", "angya", "nuna", "mangtegha", "aghna", "qaya", "sigu", "tunu", "kiiwa"]
    words = [stem + end for stem in stems for end in ("meng", "mun", "kun", "tun", "put", "mi")]
    listed = write(tmp_path / "list", *(word for word in words if word != "angyamun"))
    options = "-l", "ess", "--words", listed
    _, found = findings("angyamun nunamneg qikmiput", *options)
    assert [entry["word"] for entry in found] == ["angyamun", "nunamneg"]
    segmented = write(
        tmp_path / "cut",
        *(f"{s}{e}\t{s}-{e}" for s in stems for e in ("mun", "put", "meng", "kun", "tun", "mi")),
    )
    run(
        "iu-train",
        "segmenter",
        "--method",
        "crf",
        "--annotated",
        segmented,
        "-o",
        tmp_path / "segmenter",
    )
    run(
        "iu-train",
        "lm",
        "--text",
        listed,
        "--segmenter",
        tmp_path / "segmenter",
        "--order",
        2,
        "-o",
        tmp_path / "lm",
    )
    for model in ("segmenter", "lm"):
        _, found = findings("nunamneg qikmiput", *options, "-m", tmp_path / model)
        assert [(entry["word"], entry["suggestions"][0]) for entry in found] == [
            ("nunamneg", "nunameng")
        ]
    assert findings("angyamun", *options, "-m", tmp_path / "segmenter") == (0, [])
    assert "--words" in refusal("iu-spell", "-l", "ess", stdin="nuna")


def test_a_speller_of_ones_own(tmp_path):
    run("iu-train", "speller", "--text", EXAMPLES / "sample.iu", "-o", tmp_path / "own")
    assert findings("qujanamiik", "-m", tmp_path / "own")[1][0]["suggestions"][0] == "qujannamiik"
