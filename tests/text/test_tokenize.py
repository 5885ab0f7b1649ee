import random

import pytest
from sacremoses import MosesTokenizer

from iutools.text.normalize import normalize
from iutools.text.tokenize import tokenize
from tests.commands import EXAMPLES, convert, lines_of

CASES = {
    "iu": {
        "anijuq. isiqtuq.": "anijuq . isiqtuq .",
        "ᐊᓂᔪᖅ. ᐃᓯᖅᑐᖅ?": "ᐊᓂᔪᖅ . ᐃᓯᖅᑐᖅ ?",
        "katima&utik, i&gti & katimałutik": "katima&utik , i&gti & katimałutik",
        "ᒪ'ᓇ ᒪ’ᓇ ᒪʼᓇ Yup'ik": "ᒪ'ᓇ ᒪ’ᓇ ᒪʼᓇ Yup'ik",
        "‘ᐄ’, \"ii\" 'ii' “ii.”": "‘ ᐄ ’ , \" ii \" ' ii ' “ ii . ”",
        "2019-ᒥ $5,000.50-ᓂᒃ 1:30 (GN)-kut 5%": "2019-ᒥ $ 5,000.50-ᓂᒃ 1:30 ( GN ) -kut 5 %",
        "g\u0332an ł\u0323a r\u0302a": "g\u0332an ł\u0323a r\u0302a",
        "ig\xadlu ᐊ\U00011ab0ᒃ": "ig\xadlu ᐊ\U00011ab0ᒃ",
        "(https://nu.ca/a?b=1), a.b@gov.nu.ca.": "( https://nu.ca/a?b=1 ) , a.b@gov.nu.ca .",
        "ilaa... ammalu/uvvaluunniit": "ilaa ... ammalu / uvvaluunniit",
    },
    "git": {"'nit ts'im g\u0332an, k'.": "'nit ts'im g\u0332an , k' ."},
    "en": {
        'Mr. Smith didn\'t say "R&D <b>".': 'Mr. Smith didn \'t say " R & D < b > " .',
        "See https://gov.nu.ca/a?b=1, g\u0332an.": "See https://gov.nu.ca/a?b=1 , g\u0332an .",
    },
}


@pytest.mark.parametrize("language", CASES)
def test_tokens(language):
    assert convert(f"iu-tokenize -l {language}", CASES[language]) == CASES[language]


@pytest.mark.parametrize("language", ["iu", "git"])
def test_undo(language):
    cases = {tokens: text for text, tokens in CASES[language].items()}
    assert convert(f"iu-tokenize -l {language} --undo", cases) == cases


def test_english_undo_and_tokens_that_are_tokens_already():
    cases = {'Mr. Smith didn \'t say " no " ( twice ) .': 'Mr. Smith didn\'t say "no" (twice).'}
    assert convert("iu-tokenize -l en --undo", cases) == cases
    assert tokenize("mr. smith didn 't .", "en") == "mr. smith didn 't ."


def test_both_scripts_give_the_same_tokens():
    for line in lines_of(EXAMPLES / "sample.iu"):
        assert normalize(tokenize(line)) == tokenize(normalize(line))


@pytest.mark.parametrize("language", CASES)
def test_only_spaces_change(language):
    draw = random.Random(1)
    parts = [*"aiᐊł1.,'’\"-&@/:()<\t\xa0\x01\u0332ǂ😀", " ", " ", "www.", "DOTMULTI", "..."]
    for _ in range(2000):
        line = "".join(draw.choices(parts, k=10))
        assert tokenize(line, language).replace(" ", "") == "".join(line.split())


def test_english_tokens_are_sacremosess():
    moses, draw = MosesTokenizer("en"), random.Random(1)
    words = "the Mr. No. no. U.S. 5,000 5, it's dogs' (a) \"so\" end. 3.5 a-b ... 1990's é, end.'"
    for _ in range(1000):
        line = " ".join(draw.choices(words.split(), k=draw.randint(1, 6)))
        assert tokenize(line, "en").split() == moses.tokenize(line, escape=False), line


def test_undo_mends_a_word_that_another_tokeniser_cut_at_its_apostrophe():
    cases = {"ma ’ na , ii": "ma’na, ii", "ᒪ ' ᓇ": "ᒪ'ᓇ", "‘ ii ’ amma": "‘ii’ amma"}
    assert convert("iu-tokenize --undo", cases) == cases
