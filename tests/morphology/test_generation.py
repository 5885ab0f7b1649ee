import json
import random

from iutools.morphology.analyzer import Analyzer
from iutools.morphology.deep import DeepReader
from iutools.morphology.generator import Generator
from iutools.morphology.gold import read_gold
from iutools.morphology.model import load_morphology
from tests.commands import convert, real_data, refusal, run


def test_every_notation_gives_the_word():
    cases = dict.fromkeys(
        [
            "umiaq/1n@@ ga/tn-nom-s-1s",
            "{umia:umiaq/1n}{ra:ga/tn-nom-s-1s}",
            "umiaq+ga",
            "Umiaq+GA",
            "umiaq/1n+ga",
            "umiaq@@ ga",
            "ᐅᒥᐊᖅ+ᒐ",
            "umiaq/1n@@ ga/tn-nom-s-1s@@",
        ],
        "umiara",
    )
    assert convert("iu-deep2surf", cases) == cases


def test_each_sound_behaviour():
    cases = {
        "nuna+mut tuktu+qaq+junga": "nunamut tuktuqaqtunga",
        "umiaq+lu": "umiarlu",
        "qimmiq+mut": "qimmirmut",
        "umiaq+u+juq": "umiangujuq",
        "umiaq+it nuna+it": "umiat nunait",
        "angut+ga": "angutiga",
        "tikit+gama uqaq+gama taku+gama": "tikinnama uqarama takugama",
        "sinik+juma+junga uqaq+juma+junga": "sinigumajunga uqarumajunga",
        "tuktu+k umiaq+k": "tuktuuk umiak",
    }
    assert convert("iu-deep2surf", cases) == cases


def test_names_unknown_morphemes_and_other_text_pass_through():
    cases = {
        "Ottawa-/?n@@ mut/tn-dat-s (@@ 2019-/?n@@ mi/tn-loc-s@@ ),": "Ottawa-mut (2019-mi),",
        "(nuna+mut), Ottawa-+mut": "(nunamut), Ottawa-mut",
        "{1:30-:1:30-/?n}{mi:mi/tn-loc-s}.": "1:30-mi.",
        "luvaskiiq/?v@@ junga/tv-ger-1s luvaskiiq+junga": "luvaskiiqtunga luvaskiiqtunga",
        "taku/1v@@ zzz/9vv@@ junga/tv-ger-1s": "takuzzzjunga",
        "2018/19th 5/1a nuna/1n@@ -Paul": "2018/19th 5/1a nuna-Paul",
        "C++ 1+1 and/or 3/4 x+y a@\\@b {a} iglumut": "C++ 1+1 and/or 3/4 x+y a@@b {a} iglumut",
    }
    assert convert("iu-deep2surf", cases) == cases


def test_ill_formed_sequences_still_give_a_word():
    cases = {
        "nuna/1n@@ junga/tv-ger-1s": "nunajunga",
        "taku/1v@@ lauq/1vv": "takulauq",
        "mut/tn-dat-s@@ lu/1q": "mullu",
        "nuna/1n@@ mut/tn-loc-p": "nunamut",
        "nuna/1n@@ nuna/1n": "nunanuna",
    }
    assert convert("iu-deep2surf", cases) == cases


def test_any_sequence_at_all_gives_letters():
    draw, ids = random.Random(1), [m.id for m in load_morphology().morphemes[1:] if "?" not in m.id]
    lines = ["@@ ".join(draw.choices(ids, k=draw.randint(1, 6))) for _ in range(1000)]
    lines += ["+".join(["taku", *["lauq"] * 90, "junga"])]
    words = run("iu-deep2surf", stdin="\n".join(lines)).split("\n")
    assert [word for word in words if not word.replace("'", "").isalpha()] == []


def test_all_spellings_has_the_usual_one_first_and_no_slips():
    spellings = run("iu-deep2surf", "--all", stdin="nuna+lik+ni").split("|")
    assert spellings[0] == run("iu-deep2surf", stdin="nuna+lik+ni")
    assert {"nunalingni", "nunalinni"} <= set(spellings)
    assert not {"nunalini", "nunnalingni"} & set(spellings)


def test_what_is_generated_is_analysed_back():
    model, draw = load_morphology(), random.Random(1)
    slots = [
        ["taku/1v", "sinik/1v", "uqaq/1v", "tikit/1v", "kiu/1v"],
        ["juma/1vv", "niaq/2vv", "lauq/1vv", "nngit/1vv", "junnaq/1vv", "galuaq/1vv", "vak/1vv"],
        [
            "junga/tv-ger-1s",
            "vugut/tv-dec-1p",
            "gama/tv-caus-1s",
            "mat/tv-caus-4s",
            "guvit/tv-cond-2s",
        ],
    ]
    sequences = [list(map(draw.choice, slots)) for _ in range(150)]
    words = Generator(model).generate(list(map(DeepReader(model).resolve, sequences)))
    for sequence, word, analyses in zip(
        sequences, words, Analyzer(model).rank(words, 10), strict=True
    ):
        assert sequence in [[piece.id for piece in a.pieces] for a in analyses], word


def test_paradigms():
    def forms(*arguments):
        return [
            json.loads(line)["forms"]
            for line in run("iu-inflect", "--json", *arguments).split("\n")
        ]

    boat, inflected, syllabic = forms("umiaq/1n", "umiarmut", "ᖃᔭᖅ/1n")
    assert boat == inflected
    assert boat["nom"] == {"SG": "umiaq", "DU": "umiak", "PL": "umiat"}
    assert syllabic["dat"]["SG"] == "ᖃᔭᕐᒧᑦ"
    assert forms("umiaq", "--possessor", "1s")[0]["nom"]["SG"] == "umiara"
    see, not_see = forms("taku", "taku+nngit")
    assert (see["statement"]["1s"], see["if"]["2s"]) == ("takujunga", "takuguvit")
    assert not_see["declaration"]["1s"] == "takunngilanga"
    assert forms("taku", "--object", "2s")[0]["statement"]["1s"] == "takujagit"
    assert "(guessed)" in run("iu-inflect", "luvaskiiq")
    assert "not an Inuktitut noun or verb" in refusal("iu-inflect", "house")


def test_gold_deep_forms_give_an_attested_spelling():
    from iutools.files import read_lines
    from iutools.morphology.learning import count_queries

    gold = read_gold([real_data("nrc-gold/gold.tsv")])
    attested = count_queries(read_lines(real_data("hansard/train.iu.gz")))
    deep = ["@@ ".join(piece.id for piece in entry.analyses[0]) for entry in gold]
    words = run("iu-deep2surf", stdin="\n".join(deep)).split("\n")
    assert sum(word in attested for word in words) > 0.95 * len(gold)
