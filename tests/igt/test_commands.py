import csv
import html
import json
import os
import re
import shutil

import pytest

from tests.commands import EXAMPLES, execute, lines_of, real_data, refusal, run, write

GLOSSED = EXAMPLES / "glossed.txt"


def rows_of(text):
    return list(csv.DictReader(text.split("\n"), delimiter="\t"))


def sentence(text, morphs, glosses, dialect=""):
    return f"\\t {text}\n\\m {morphs}\n\\g {glosses}\n" + f"\\dialect {dialect}\n" * bool(dialect)


def forms_of(text, *options):
    rows = rows_of(run("iu-igt", "paradigms", *options, stdin=text))
    return {(r["table"], r["dialect"], r["cell"], r["form"]) for r in rows if r["form"] != "_"}


def test_the_linguists_file_decides_each_affixs_role(tmp_path):
    text = sentence("Mitxwthl", "mit-xw-t=hl", "full-VAL-3.II=CN")
    affixes = tmp_path / "affixes.tsv"
    assert forms_of(text, "--affixes", affixes) == {("mit 'full'", "", "ROOT-VAL-3.II", "mitxwt")}
    assert [line.split("\t")[:2] for line in lines_of(affixes)[2:]] == [
        ["VAL", "inflection"],
        ["3.II", "inflection"],
        ["CN", "clitic"],
    ]
    affixes.write_bytes(
        b"\xef\xbb\xbfAffixes\r\nGloss;Role\r\nVAL;Stem\r\n3.II;inflection\r\nCN;clitic\r\n"
    )
    assert forms_of(text, "--affixes", affixes) == {
        ("mit-xw 'full-VAL'", "", "ROOT-3.II", "mitxwt")
    }
    write(affixes, "VAL\tsuffix")
    assert "line 1: the role" in refusal("iu-igt", "paradigms", "--affixes", affixes, stdin=text)


def test_variants_and_dialects_stay_apart():
    text = "\n".join(
        [
            sentence("gatt get", "gat-t get", "man-3 man", "East"),
            sentence("gatit", "gat-t", "man-3", "East"),
            sentence("gatt", "gat-t", "man-3", "West"),
            sentence("*reserve arnarlu", "*reserve arnaq=lu", "reserve woman=AND"),
        ]
    )
    assert forms_of(text) == {
        ("gat 'man'", "East", "ROOT-3", "gatt"),
        ("gat 'man'", "East", "ROOT-3", "gatit"),
        ("get 'man'", "East", "ROOT", "get"),
        ("gat 'man'", "West", "ROOT-3", "gatt"),
    }
    notes = run("iu-igt", "exercises", "--to", "anki", "--dialect", "west", stdin=text)
    assert [row.split("\t")[1] for row in notes.split("\n")[3:]] == ["gatt"]
    assert "choose from East, West" in refusal("iu-igt", "exercises", "--dialect", "x", stdin=text)


def test_from_text_to_filled_tables_and_drills(tmp_path):
    tables = write(tmp_path / "tables", run("iu-igt", "paradigms", GLOSSED))
    run("iu-train", "inflector", "--annotated", tables, "-o", tmp_path / "model")
    filled = write(tmp_path / "filled", run("iu-inflect", "-m", tmp_path / "model", tables))
    rows = {(row["table"], row["cell"]): row for row in rows_of(filled.read_text("utf-8"))}
    guess = rows["umiaq 'boat'", "ROOT-ABL.SG"]
    assert (guess["form"], guess["status"], guess["agreement"]) == (
        "umiarmit",
        "predicted",
        "3 of 3",
    )
    assert ("umiaq 'boat'", "ROOT-3SG") not in rows
    assert "umiarmit" not in run("iu-igt", "exercises", filled)
    notes = run("iu-igt", "exercises", "--to", "anki", "--predicted", filled).split("\n")
    assert "predicted" in next(note for note in notes if note.endswith("\tumiarmit"))


def test_drills_from_the_grammar_in_either_script():
    for script, form in (("roman", "nunamut"), ("syllabics", "ᓄᓇᒧᑦ")):
        notes = run("iu-igt", "exercises", "--to", "anki", "--stem", "nuna/1n", "--script", script)
        assert "made by the grammar" in next(
            n for n in notes.split("\n") if n.endswith(f"\t{form}")
        )


@pytest.fixture
def hostile(tmp_path):
    rows = [
        ("ROOT", "=1+1"),
        ("A", "g̲a'm"),
        ("B", "</script><b>[sound:x]"),
        ('<i onfocus="x">', '"q'),
    ]
    path = tmp_path / "tables.csv"
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("table", "cell", "form"), *(("=<u>", *row) for row in rows)])
    return path


def test_text_stays_text_for_anki_and_spreadsheets(hostile, tmp_path):
    notes = run("iu-igt", "exercises", "--to", "anki", hostile).split("\n")[3:]
    assert not re.search(r'[<\["]|^=', "\n".join(notes).replace("<br>", ""), re.MULTILINE)
    assert "</script><b>[sound:x]" in {html.unescape(note.split("\t")[1]) for note in notes}
    run("iu-train", "inflector", "--annotated", hostile, "-o", tmp_path / "model")
    table = run("iu-inflect", "-m", tmp_path / "model", hostile)
    assert not re.search(r"(^|\t)=", table, re.MULTILINE)
    assert run("iu-inflect", "-m", tmp_path / "model", stdin=table) == table


PUPIL = """<script>
const seen = [document.activeElement.name];
document.querySelectorAll("form").forEach((form, number) => {
  const answer = JSON.parse(form.dataset.answers)[0], inputs = [...form.querySelectorAll("input")];
  if (inputs[0].type == "radio") inputs.find(i => (i.value == answer) == number > 0).checked = true;
  else inputs[0].value = number ? ` ${answer.toUpperCase().replace("'", "’")} ` : "no";
  form.requestSubmit();
  seen.push(form.className);
});
seen.push(document.querySelectorAll("main :is(u, i), legend ~ * b").length, score.textContent);
document.title = JSON.stringify(seen);
</script>"""


@pytest.mark.parametrize("seed", [1, 2])
def test_the_page_marks_answers_in_a_browser(hostile, tmp_path, seed):
    if not (browser := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    page = write(tmp_path / "page.html", run("iu-igt", "exercises", "--seed", seed, hostile), PUPIL)
    quiet = "gpu", "quic", "background-networking", "component-update", "sync"
    options = ["--headless", "--no-first-run", *(f"--disable-{name}" for name in quiet)]
    options += ["--no-sandbox"] * (os.geteuid() == 0)
    shown = execute(
        browser, *options, f"--user-data-dir={tmp_path}/own", "--dump-dom", page.as_uri()
    )
    title = html.unescape(re.search("<title>(.*)</title>", shown.stdout.decode())[1])
    assert json.loads(title) == [
        "answer",
        "wrong",
        "right",
        "right",
        0,
        "2 right, 1 wrong, 0 to go",
    ]


def test_glossing_fills_only_the_gaps(tmp_path):
    run("iu-train", "glosser", "--annotated", GLOSSED, "-o", tmp_path / "model")
    text = [
        ("\\m umiaq-mit tikit-tuq=lu", "\\g", "\\g boat-ABL.SG arrive-3SG=AND"),
        ("\\t Tupirmut aullaqtugut.", None, "\\g tent-DAT.SG leave-1PL"),
        ("\\m nuna-mi", "\\g my own", "\\g my own"),
        ("\\m nanuq-mik taku-junga", "\\g ", "\\g bear-ACC.SG see-1SG"),
    ]
    given, expected = (
        "\n\n".join(
            "\n".join(filter(None, [row[0], row[n], "\\l I see a bear.", "\\nt x"])) for row in text
        )
        for n in (1, 2)
    )
    assert run("iu-igt", "gloss", "-m", tmp_path / "model", stdin=given) == expected


@pytest.mark.parametrize(
    ("track", "measure", "least"), [(2, "from morphemes", 45), (1, "from text", 33)]
)
def test_glossing_gitksan(tmp_path, track, measure, least):
    train, dev = (
        real_data(f"glossing/Gitksan/git-{part}-track{track}-uncovered")
        for part in ("train", "dev")
    )
    run("iu-train", "glosser", "--annotated", train, "-o", tmp_path / "model")
    report = json.loads(run("iu-eval", "glosser", dev, "-m", tmp_path / "model", "--json"))
    assert report[measure]["word accuracy"] > least
