import json
import random

import pytest

from iutools.lexical.forms import LexicalForm, parse_form, read_forms
from tests.commands import refusal, run, write

ENDINGS = {"t": "[N][Pl]", "mi": "[N][Loc]", "ka": "[N][1Sg]"}


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("nuna[N][Pl]", ("[N]", "[Pl]")),
        ("nuna+N+Pl", ("+N", "+Pl")),
        ("nuna<n><pl>", ("<n>", "<pl>")),
        ("nuna/1n+mut/tn-dat-s", ("/1n", "+mut/tn-dat-s")),
        ("nuna(N)^+lek(N→N)^[Abs.Sg]", ("(N)", "^+lek(N→N)", "^[Abs.Sg]")),
    ],
)
def test_each_notation_is_cut_into_tags(text, tags):
    assert parse_form(text) == LexicalForm("nuna", tags)


def test_a_table_as_people_save_it(tmp_path):
    tables = [
        "nunat\tnuna[Pl]\nnunami\tnuna[Loc]\n",
        "nuna[Pl]\tnunat\nnuna[Loc]\tnunami\n",
        "\ufeffMy nouns\r\n\r\nSurface,Lexical\r\nNunat,nuna[Pl]\r\n,\r\nnunami,nuna[Loc]\r\n",
        "nunat nuna[Pl]\nnunami nuna[Loc]\nnuna(91) nuna[Sg]",
    ]
    for table in tables:
        (tmp_path / "table").write_bytes(table.encode())
        found = read_forms([tmp_path / "table"])
        assert {w: list(map(str, f)) for w, f in found.items()} == {
            "nunat": ["nuna[Pl]"],
            "nunami": ["nuna[Loc]"],
        }
    bad = write(tmp_path / "bad", "nunat\tnuna[Pl]", "nunami\tnuna")
    assert "line 2" in refusal("iu-train", "analyzer", "--annotated", bad, "-o", tmp_path / "m")


def test_the_grammar_gives_pairs_that_it_would_analyse():
    words, forms = zip(
        *(row.split("\t") for row in run("iu-corpus", "pairs", "-n", 200).split("\n")), strict=True
    )
    spelled = run("iu-deep2surf", stdin="\n".join(forms)).split("\n")
    assert sum(map(str.__eq__, words, spelled)) > 140


def test_it_learns_to_guess_new_roots(tmp_path):
    draw = random.Random(1)
    roots = sorted(
        {"".join(draw.choice("pqnsl") + draw.choice("aiu") for _ in range(3)) for _ in range(330)}
    )
    draw.shuffle(roots)
    train, test = (
        write(tmp_path / name, *(f"{r}{e}\t{r}{tags}" for r in part for e, tags in ENDINGS.items()))
        for name, part in (("train", roots[20:]), ("test", roots[:30]))
    )
    model, text = tmp_path / "model", write(tmp_path / "text", *(root + "mi" for root in roots))
    run("iu-train", "analyzer", "--annotated", train, "--text", text, "--epochs", 12, "-o", model)
    report = json.loads(run("iu-eval", "analyzer", test, "-m", model, "--json"))
    assert report["seen roots"]["accuracy"] > 90
    assert report["new roots"]["words"] == 60
    assert report["new roots"]["accuracy"] > 60
    line = run("iu-analyze", "-m", model, "-n", 2, "--json", stdin=f"{roots[25].title()}mi, 2019")
    word, *others = json.loads(line)["words"]
    assert (word["analyses"][0]["analysis"], word["analyses"][0]["guessed"]) == (
        f"{roots[25]}[N][Loc]",
        False,
    )
    assert [other["analyses"] for other in others] == [[], []]
