import random
import unicodedata

from iutools.text.normalize import normalize
from tests.commands import convert, lines_of, real_data, refusal, run

WORDS = {
    "aghnaq": ("аӷнақ", "aʁnaq"),
    "Qikmik": ("Қикмьик", "qikm̥ik"),
    "neghtuq": ("ныҳтуқ", "nəχtuq"),
    "angyaq": ("аңьяқ", "aŋjaq"),
    "qaslu": ("қаслью", "qasɬu"),
    "inghu": ("инӷу", "inʁu"),
    "un'ga": ("унга", "unɣa"),
    "maaten": ("мāтын", "maatən"),
}


def test_each_script_leads_to_the_others():
    for column, script in enumerate(("cyrillic", "ipa")):
        expected = {word: forms[column] for word, forms in WORDS.items()}
        assert convert(f"iu-normalize -l ess --to {script}", WORDS) == expected
        back = convert(f"iu-normalize -l ess --from {script}", expected.values())
        assert [word.lower() for word in back.values()] == [word.lower() for word in WORDS]


def test_a_line_is_ipa_if_its_letters_show_it():
    assert run("iu-normalize", "-l", "ess", stdin="aʁnaq qajaq\ntaxi") == "aghnaq qayaq\ntaxi"


def test_what_is_not_yupik_stays():
    line = "school McKay 2019 https://nuna.example/atu"
    assert run("iu-normalize", "-l", "ess", "--to", "cyrillic", stdin=line) == line
    assert "choose from latin" in refusal("iu-normalize", "-l", "ess", "--to", "syllabics")


def test_spellings_survive_a_trip_through_ipa():
    draw = random.Random(1)
    consonants = "p t k q v l y g w gh f ll s gg ghh m n ng".split()  # noqa: SIM905
    for _ in range(300):
        word = "".join(draw.choice(consonants) + draw.choice("aiue") for _ in range(3)) + "ghtuq"
        assert normalize(normalize(word, "ess", "ipa"), "ess") == word


def test_tokenising_keeps_yupik_and_gitksan_words_whole():
    assert run("iu-tokenize", "-l", "ess", stdin="Taan’gavek, un'ga.") == "Taan’gavek , un'ga ."
    assert run("iu-tokenize", "-l", "git", stdin="'Nit g̲anaa'w.") == "'Nit g̲anaa'w ."


def test_the_dictionarys_spellings():
    pairs = [line.split("\t") for line in lines_of(real_data("yupik/latin-cyrillic.tsv"))[::2]]
    made = normalize("\n".join(latin for latin, _ in pairs), "ess", "cyrillic").split("\n")
    right = sum(a == unicodedata.normalize("NFC", b) for a, (_, b) in zip(made, pairs, strict=True))
    assert right > 0.9 * len(pairs)
