import random

from iutools.text.casing import Recaser, learn_case_forms, titled_names
from iutools.text.languages import get_language
from iutools.text.sentences import split_long, split_sentences
from iutools.text.tokenize import tokenize

ENGLISH = get_language("en")


def test_sentences_end_where_a_reader_would_end_them():
    line = 'Thank you, Mr. Speaker. He said, "No." Is J. Smith here? yes. he is (really!) Bye'
    sentences = [" ".join(s) for s in split_sentences(tokenize(line, "en").split(), ENGLISH)]
    assert sentences == [
        "Thank you , Mr. Speaker .",
        'He said , " No . "',
        "Is J. Smith here ?",
        "yes.",
        "he is ( really ! )",
        "Bye",
    ]


def test_long_sentences_are_cut_at_pauses_and_lose_nothing():
    tokens = ["a", "b", "c", ",", "d", "e", "f", "g", "h"]
    assert list(split_long(tokens, lambda _: 1, 7)) == [tokens[:4], tokens[4:]]
    draw = random.Random(1)
    for _ in range(300):
        tokens = draw.choices(["a", "bbb", ",", "cccccc"], k=draw.randint(1, 60))
        parts = list(split_long(tokens, len, 10))
        assert [token for part in parts for token in part] == tokens
        assert all(0 < sum(map(len, part)) <= 10 for part in parts)


def test_case_follows_the_word_and_its_neighbours():
    text = ["We saw an inlet , and an inlet , and an inlet in Canada ."] + [
        "They live in Rankin Inlet ."
    ] * 2
    recaser = Recaser(ENGLISH, learn_case_forms(line.split() for line in text))
    lowered = "they and mr. o'brien saw an inlet in rankin inlet , canada , as i did"
    expected = "they and Mr. O'Brien saw an inlet in Rankin Inlet , Canada , as I did"
    assert recaser.recase(lowered.split()) == expected.split()


def test_names_are_found_in_text_with_no_capitals():
    text = ["hon. ann smith will speak", "mr. smith will", "hon. ann smith", *["we will"] * 9]
    assert titled_names((line.split() for line in text), ENGLISH) == ["Ann", "Smith"]
