import random
import unicodedata

import pytest

from iutools.text.normalize import normalize
from iutools.text.syllabics import syllabary
from tests.commands import convert, execute, lines_of, real_data, refusal, run

BOTH_WAYS = {
    "ᐃᓄᒃᑎᑐᑦ": "inuktitut",
    "ᐊᒃᖢᓈᖅ": "akłunaaq",
    "ᐅᖅᑯᖅ": "uqquq",
    "ᐅᕐᖁᖅ": "urquq",
    "ᐱᙱᑦ": "pinngit",
    "ᐊᖑᑦ": "angut",
    "ᕼᐋᑭ": "haaki",
    "ᑕᐃᒪ ᐅᖯᓗᒥ": "taima ublumi",
    "ᐋᐃ": "aai",
    "ᒪ’ᓇ": "ma’na",
    "ᒥᓂᔅᑕ ᐹᓪ": "minista paal",
    "Ottawa-ᒥ": "Ottawa-mi",
    "2019-ᒥ 5,000-ᓂᒃ 2019-ᐅᑉ 3ᒥ": "2019-mi 5,000-nik 2019-up 3mi",
    "GN-ᒃᑯᑦ": "GN-kkut",
}
TO_SYLLABICS = {
    "Nunavut IQALUIT": "ᓄᓇᕗᑦ ᐃᖃᓗᐃᑦ",
    "ak&unaaq aklhunaaq akɬunaaq AKŁUNAAQ": "ᐊᒃᖢᓈᖅ ᐊᒃᖢᓈᖅ ᐊᒃᖢᓈᖅ ᐊᒃᖢᓈᖅ",
    "uqkuq ᐅᖅᖁᖅ": "ᐅᖅᑯᖅ ᐅᖅᑯᖅ",
    "ᕐᑭᒻᒥᖅ ᐊᖕᒍᑦ ᐊᓐᒍᑦ": "ᕿᒻᒥᖅ ᐊᖑᑦ ᐊᖑᑦ",
    "ᐱᓐᖏᑦ ᐱᖕᖏᑦ ᐱᖖᒋᑦ ᐱᓐᓐᒋᑦ pingngit": "ᐱᙱᑦ ᐱᙱᑦ ᐱᙱᑦ ᐱᙱᑦ ᐱᙱᑦ",
    "ᐊ\u0307ᒻᒪ ᐊ˙ᒻᒪ ˙ᐊᒻᒪ": "ᐋᒻᒪ ᐋᒻᒪ ᐋᒻᒪ",
    "Hᐋᑭ Haaki ᕹᑭ": "ᕼᐋᑭ ᕼᐋᑭ ᕼᐊᑭ",
    "ᑌᒪ": "ᑕᐃᒪ",
    "The animal is in Nunavut.": "The animal is in ᓄᓇᕗᑦ.",
    "uqaqtun amma": "ᐅᖃᖅᑐᓐ ᐊᒻᒪ",
}
TO_ROMAN = {
    "ᐊ\u0307ᒻᒪ ᕹᑭ Hᐋᑭ": "aamma haki haaki",
    "ᑌᒪ ᕂ ᕃ": "taima rai rai",
    "ᕐᑭᒻᒥᖅ ᐅᖅᖁᖅ": "qimmiq uqquq",
    "Ak&unaaq aklhunaaq AKLHUNAAQ pingngit": "Akłunaaq akłunaaq AKŁUNAAQ pinngit",
    "4−ᓂᒃ −5": "4-nik −5",
}
LEFT_ALONE = [
    "A&W R&D AT&T Q&A &amp; &lt;",
    "the budget is a main plan, and it has an annual limit",
    "café X-ray Delhi Wilhelm parka Mark Paul Martin Maria QIA iPad",
    "wk4tg5 H1N1 X0A 0H0 1st 10km",
    "ĸanoĸ uqšuq akhlunaaq",
    "www.nunavut.ca https://gov.nu.ca/inuktitut/iglu ilisapi@gov.nu.ca nunavut.ca",
    "follow-up sit-in (a) (iii) it's Nunavut's",
    "  two  spaces\tand a tab ",
]


def test_to_roman():
    cases = BOTH_WAYS | TO_ROMAN | {text: text for text in LEFT_ALONE}
    assert convert("iu-normalize", cases) == cases


def test_to_syllabics():
    cases = {roman: text for text, roman in BOTH_WAYS.items()} | TO_SYLLABICS
    cases |= {text: text for text in LEFT_ALONE}
    assert convert("iu-normalize --to syllabics", cases) == cases


def test_options():
    text = "ᐊᒃᖢᓈᖅ ak&unaaq Wałęsa"
    assert run("iu-normalize", "--lateral", "lh", stdin=text) == "aklhunaaq aklhunaaq Wałęsa"
    assert run("iu-normalize", "--lateral", "&", stdin=text) == "ak&unaaq ak&unaaq Wałęsa"
    assert run("iu-normalize", "--to", "syllabics", "--nunavik", stdin="taima taaima") == "ᑌᒪ ᑖᐃᒪ"
    assert "choose from roman, syllabics" in refusal("iu-normalize", "--to", "cyrillic")
    assert "unknown language 'xx'" in refusal("iu-normalize", "-l", "xx")


def test_a_letter_outside_the_chart_is_kept_and_reported_once():
    result = execute("iu-normalize", stdin="ᐊᐦ\nᐊᐦ\n")
    assert result.stdout.decode() == "aᐦ\naᐦ\n"
    assert result.stderr.decode().count("U+1426") == 1


def test_other_languages():
    assert run("iu-normalize", "-l", "en", stdin="“It’s  fine” – ok…") == '"It\'s fine" - ok...'
    assert set(run("iu-normalize", "-l", "git", stdin="ḵ k\u0331 k\u0332").split()) == {"k\u0332"}


def test_the_chart_agrees_with_unicodes_names():
    stems = {"": "", "p": "P", "t": "T", "k": "K", "g": "C", "m": "M", "n": "N", "s": "S", "l": "L"}
    stems |= {"j": "Y", "v": "F", "r": "R", "q": "Q", "ng": "NG", "nng": "NNG", "ł": "LH"}
    for consonant, stem in stems.items():
        for vowel in ("i", "ii", "u", "uu", "a", "aa", "")[: 7 if consonant else 6]:
            letter = unicodedata.lookup(
                f"CANADIAN SYLLABICS {stem}{vowel.upper().replace('U', 'O')}"
            )
            assert syllabary().to_roman(letter) == consonant + vowel
            assert syllabary().from_roman(consonant + vowel) == letter


@pytest.mark.parametrize(("language", "to"), [("iu", "roman"), ("iu", "syllabics"), ("en", None)])
def test_idempotent(language, to):
    parts = [*"ᕐᑭᒃᖅᕿᓐᖕᒋᒡᖏᖖᐊᐃᒪᓪᕼᑌ˙\u0307HaiukqrnglhA&1-− '’\".,", "ng", "taima", "the", " ", " "]
    draw = random.Random(1)
    text = "\n".join("".join(draw.choices(parts, k=draw.randint(1, 9))) for _ in range(20_000))
    once = normalize(text, language, to)
    pairs = zip(
        text.split("\n"), once.split("\n"), normalize(once, language, to).split("\n"), strict=True
    )
    assert [row for row in pairs if row[1] != row[2]][:5] == []


def test_well_formed_words_survive_a_round_trip():
    draw = random.Random(1)
    middles = [*"ptkgmnsljvrqł", "ng", "nng", "qq", "kk", "rm", "ngm", "gl", "qs", "kł", "tt", "jj"]
    vowels = ["a", "i", "u", "aa", "ii", "uu", "ai", "ua"]
    words = [
        "qi"
        + "".join(draw.choice(middles) + draw.choice(vowels) for _ in range(3))
        + draw.choice("tkq")
        for _ in range(3000)
    ]
    syllabics = normalize(" ".join(words), to="syllabics")
    assert not any(letter.isascii() for letter in syllabics.replace(" ", ""))
    assert normalize(syllabics).split() == words


def test_agrees_with_the_nrcs_romanisation():
    ours = run("iu-normalize", "--lateral", "lh", real_data("hansard-2017/sample.iu")).split("\n")
    theirs = lines_of(real_data("hansard-2017/sample.roman.iu"))
    same = [
        a == b
        for line, other in zip(ours, theirs, strict=True)
        for a, b in zip(line.split(), other.split(), strict=False)
    ]
    assert sum(same) / len(same) > 0.999


def test_reads_the_nrcs_nunavik_spellings():
    rows = [line.split("\t") for line in lines_of(real_data("nrc-gold/aipaitai.tsv"))[1:]]
    assert [normalize(nunavik) for _, nunavik in rows] == [normalize(ici) for ici, _ in rows]
