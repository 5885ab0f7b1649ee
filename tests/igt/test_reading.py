import random
from contextlib import suppress

import pytest

from iutools.errors import UserError
from iutools.igt.formats import parse_igt
from iutools.igt.leipzig import Morpheme, pair_up
from iutools.igt.paradigms import build_tables
from tests.commands import execute

MARKED = "\\t Iglumi siniktuq.\n\\m iglu-mi sinik-tuq\n\\g house-LOC sleep-3SG\n\\l She sleeps.\n"
FLEX_WORD = '<word><item type="txt">{}</item><morphemes>{}</morphemes></word>'
FLEX_MORPH = '<morph><item type="txt">{}</item><item type="gls">{}</item></morph>'
FORMATS = {
    "sigmorphon": MARKED,
    "spaced": "My text\n\n" + MARKED.replace("\n", "\n\n").replace("\\t", "\\T"),
    "toolbox": "\\_sh v3.0\n\\ref 1\n\\tx Iglumi\n\\mb iglu  -mi\n\\ge house -LOC\n\\ps n -sfx\n\n"
    "\\tx siniktuq.\n\\mb sinik -tuq\n\\ge sleep -3SG\n\n\\ft She\nsleeps.\n",
    "block": "Title\n\n(1) Iglumi   siniktuq.\n  iglu-mi  sinik-tuq\n"
    "  house-LOC\tsleep-3SG\n ‘She sleeps.’",
    "wrapped": "Iglumi\niglu-mi\nhouse-LOC\nsiniktuq.\nsinik-tuq\nsleep-3SG\nShe sleeps.\n",
    "cldf": "ID,Primary_Text,Analyzed_Word,Gloss,Translated_Text\n"
    '1,Iglumi siniktuq.,iglu-mi\\tsinik-tuq,"house-LOC\tsleep-3SG",She sleeps.\n',
    "flex": '<?xml version="1.0" encoding="utf-8"?>\n<document><interlinear-text><phrase><words>'
    + FLEX_WORD.format(
        "Iglumi", FLEX_MORPH.format("iglu", "house") + FLEX_MORPH.format("-mi", "LOC")
    )
    + FLEX_WORD.format(
        "siniktuq", FLEX_MORPH.format("sinik", "sleep") + FLEX_MORPH.format("-tuq", "3SG")
    )
    + '<word><item type="punct">.</item></word></words><item type="gls">She sleeps.</item>'
    "</phrase></interlinear-text></document>",
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_sentence(name):
    (sentence,) = parse_igt(name, FORMATS[name].split("\n"))
    assert sentence.translation == "She sleeps."
    assert [(word.text, list(word.morphemes)) for word in sentence.words()] == [
        ("Iglumi", [("", "iglu", "house"), ("-", "mi", "LOC")]),
        ("siniktuq", [("", "sinik", "sleep"), ("-", "tuq", "3SG")]),
    ]


def test_a_block_of_three_lines():
    (sentence,) = parse_igt("", ["iglu-mi sinik-tuq", "house-LOC sleep-3SG", "She sleeps."])
    assert [table.known for table in build_tables([sentence])] == [
        [("ROOT-LOC", "iglumi")],
        [("ROOT-3SG", "siniktuq")],
    ]


def test_the_leipzig_rules():
    assert pair_up("CV~k̲'a-'y=hl", "PL~go.out-1SG.II[-3.II]=CN") == [
        Morpheme("", "CV", "PL"),
        Morpheme("~", "k̲'a", "go.out"),
        Morpheme("-", "'y", "1SG.II"),
        Morpheme("-", "", "3.II"),
        Morpheme("=", "hl", "CN"),
    ]
    assert pair_up("b<um>ili", "<AV>buy") == [("", "bili", "buy"), ("<", "um", "AV")]
    assert pair_up("iglu-mi", "house") is None


def test_a_sentence_that_does_not_match_is_reported_and_the_rest_go_on():
    bad = "\\t a b\n\\m a b\n\\g one\n\n\\t ab\n\\m a-b\n\\g one\n\n"
    result = execute("iu-igt", "paradigms", stdin=("\ufeff" + bad + MARKED).replace("\n", "\r\n"))
    assert result.returncode == 0
    assert [line.split(": ")[1] for line in result.stderr.decode().splitlines()] == [
        "standard input, line 1",
        "standard input, line 5",
    ]
    assert "iglumi" in result.stdout.decode()


def test_damaged_text_is_read_or_refused(caplog):
    draw, read = random.Random(1), 0
    caplog.set_level("ERROR")
    for _ in range(2000):
        letters = list(draw.choice(list(FORMATS.values())))
        for _ in range(draw.randint(1, 5)):
            at = draw.randrange(len(letters))
            letters[at : at + draw.randint(0, 9)] = draw.choice(
                ["", *'-=~[]<>\\*.," \n\t', "[-X]", "\n\n"]
            )
        with suppress(UserError):
            read += bool(build_tables(parse_igt("", "".join(letters).split("\n"))))
    assert read > 200
