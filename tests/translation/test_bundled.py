import json
import re

from iutools.translation import carry
from iutools.translation.recipe import bundled_translator
from tests.commands import EXAMPLES, convert, lines_of, real_data, refusal, run


def test_either_script_gives_the_same_cased_english():
    cases = dict.fromkeys(["ᖁᔭᓐᓇᒦᒃ, ᐅᖃᖅᑏ.", "Qujannamiik, uqaqtii."], "Thank you, Mr. Speaker.")
    assert convert("iu-translate --to en", cases) == cases


def test_inuktitut_comes_out_in_syllabics_unless_roman_is_asked_for():
    syllabics = run("iu-translate", "--to", "iu", EXAMPLES / "sample.en")
    roman = run("iu-translate", "--to", "iu", "--script", "roman", EXAMPLES / "sample.en")
    assert syllabics.split("\n")[1].startswith("ᐅᓪᓛᒃᑯᑦ")
    assert not re.search("[a-z⟦￭@]", syllabics)
    assert run("iu-normalize", stdin=syllabics) == run("iu-normalize", stdin=roman)


def test_sentences_in_a_line_are_translated_one_by_one():
    sentences = lines_of(EXAMPLES / "sample.iu")
    *apart, together = convert("iu-translate --to en", [*sentences, " ".join(sentences)]).values()
    assert together == " ".join(apart)


def test_a_very_long_line_is_translated_to_its_end():
    numbered = " ".join(f"iglu {number}" for number in range(1000, 2000))
    long, short = run("iu-translate", "--to", "en", stdin=f"{numbered}\nqujannamiik.").split("\n")
    assert set(re.findall(r"\d{4}", long)) == set(numbered.split()[1::2])
    assert short.startswith("Thank you")


def test_names_numbers_and_english_are_carried_exactly():
    text = "ᑲᑎᒪᓚᐅᖅᑐᒍᑦ McGill University-ᒥ 2031-ᒥ, $4,321.50.\nThis is English already.\n12:45"
    first, *others = run("iu-translate", "--to", "en", stdin=text).split("\n")
    assert all(kept in first for kept in ("McGill University", "2031", "4,321.50"))
    assert others == text.split("\n")[1:]


def test_a_lost_placeholder_is_restored_and_an_invented_one_dropped():
    tokens = ["⟦1⟧", "a", "⟦1⟧", "⟦5⟧", "￭-mi", "b", "."]
    assert carry.complete(tokens, {"⟦1⟧": "x", "⟦2⟧": "y"}) == ["⟦1⟧", "a", "b", "⟦2⟧", "."]


def test_raw_takes_and_gives_the_models_tokens():
    lines = ["qujannamiik , uqaqtii .", "", "qujanna@@ miik , uqaqtii ."]
    assert list(convert("iu-translate --to en --raw", lines).values())[:2] == [
        "thank you , mr. speaker .",
        "",
    ]


def test_into_inuktitut_raw_gives_what_deep2surf_reads():
    deep = run("iu-translate", "--to", "iu", "--raw", stdin="the new school is open .")
    assert "ilinniarvik" in run("iu-deep2surf", stdin=deep).split()
    assert "school" in run("iu-translate", "--to", "en", "--raw", stdin=deep).split()


def test_mistakes():
    assert "--to en" in refusal("iu-translate")
    assert "no script" in refusal("iu-translate", "--to", "en", "--script", "syllabics")


def test_quality_on_the_hansards_dev_set():
    source, reference = real_data("hansard/dev.iu"), real_data("hansard/dev.en")
    english = run("iu-tokenize", "-l", "en", stdin=run("iu-translate", "--to", "en", source))
    report = json.loads(
        run("iu-mbleu", "-l", "en", "--lowercase", "--json", reference, stdin=english)
    )
    assert report["bleu"]["score"] > 22
    assert report["chrf"]["score"] > 42


def test_an_unknown_english_name_is_carried_and_a_known_one_translated():
    output = run("iu-translate", "--to", "iu", stdin="I met Zbigniew Kowalczyk in Iqaluit in 2031.")
    assert all(part in output for part in ("Zbigniew Kowalczyk", "ᐃᖃᓗ", "2031"))


def test_the_n_best_differ_and_each_has_a_confidence():
    text = "ᖁᔭᓐᓇᒦᒃ, ᐅᖃᖅᑏ. ᐅᓪᓛᒃᑯᑦ 12-ᒥ.\n\nᐸᐸᑯᓗᕐᔪᐊᖅ ᑎᑎᕋᕕᒐᓛᖅ ᓱᓱᑉᐸ ᒥᒥᖅᑎᑐᑦ."
    plain = run("iu-translate", "--to", "en", stdin=text).split("\n")
    easy, blank, hard = (
        line.split("\t")
        for line in run("iu-translate", "--to", "en", "-n", 3, "--scores", stdin=text).split("\n")
    )
    assert (easy[1], *blank, hard[1]) == tuple(plain)
    assert len(set(easy[1::2])) == 3
    assert all("12" in draft for draft in easy[1::2])
    assert 1 >= float(easy[0]) > 2 * float(hard[0]) > 0


def test_it_does_not_loop():
    lines = ["ᐊᒻᒪᓗ ᓱᓕ " * 2 + "ᐸᐸᐸᐸᐸᐸᐸᐸᐸᐸᐸᐸ", "ᐊᐊᐊᐊᐊᐊ", "ᓇᓄᖅ ᑐᒃᑐ ᓇᑦᑎᖅ ᐊᐃᕕᖅ ᕿᓚᓗᒐᖅ ᐅᑲᓕᖅ ᑎᕆᒐᓐᓂᐊᖅ ᐊᒪᕈᖅ"]
    for output in convert("iu-translate --to en", dict.fromkeys(lines)).values():
        assert not re.search(r"(\b.{3,}?)\1{3}", output + " ")


def test_a_model_of_the_same_direction_cannot_rerank():
    same = bundled_translator("en")
    assert "back" in refusal("iu-translate", "--to", "en", "--reverse", same)
