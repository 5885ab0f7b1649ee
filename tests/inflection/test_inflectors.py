import json
import random

import pytest

from iutools.inflection.tables import read_tables
from iutools.scoring.inflections import entropy_index
from tests.commands import real_data, refusal, run, write


def paradigm(stem):
    voiced = stem[:-1] + {"p": "b", "t": "d"}.get(stem[-1], stem[-1])
    return {"N;POSS": voiced + "im", "N;LOC": stem + "ta", "N;PL": stem[0] + "i" + stem}


def triples(stems):
    return [f"{stem}\t{form}\t{cell}" for stem in stems for cell, form in paradigm(stem).items()]


def made_up_stems(count):
    draw = random.Random(1)
    return list(
        {"".join(map(draw.choice, ("kslmn", "aou", "lmn", "aou", "ptsn"))): 0 for _ in range(count)}
    )


def test_every_layout_gives_the_same_table(tmp_path):
    layouts = [
        "go\twent\tV;PST\ngo\tgoes\tV;3\n",
        "go\tV;PST\twent\n\ngo\tV;3\tgoes\n",
        "\ufeffVerbs\r\nLemma,Form,Tags\r\ngo,went,V;PST\r\ngo,goes,V;3\r\n",
        ",MSD,form,paradigm_i\n1,LEMMA,go,go\n2,V;PST,went,go\n3,V;3,goes,go\n",
        "TEMPLATE\tORTHOGRAPHIC\nLEMMA\tgo\nV;PST\twent\nV;FUT\t_\nV;3\tgoes\n",
    ]
    for layout in layouts:
        (tmp_path / "table").write_bytes(layout.encode())
        (table,) = read_tables([tmp_path / "table"])
        assert table.known == [("LEMMA", "go"), ("V;PST", "went"), ("V;3", "goes")]
    assert "no tables" in refusal(
        "iu-train", "inflector", "--annotated", "-", "-o", tmp_path / "m", stdin="some text"
    )


@pytest.mark.parametrize(
    ("method", "least"), [(["rules"], 99), (["transformer", "--epochs", 2], 50)]
)
def test_suffixes_voicing_and_reduplication_are_learned(tmp_path, method, least):
    stems, model = made_up_stems(300), tmp_path / "model"
    train, test = (
        write(tmp_path / "train", *triples(stems[20:])),
        write(tmp_path / "test", *triples(stems[:20])),
    )
    run("iu-train", "inflector", "--annotated", train, "--method", *method, "-o", model)
    report = json.loads(run("iu-eval", "inflector", test, "-m", model, "--json"))
    assert report["all"]["accuracy"] > least
    assert (list(report["cells"]), report["dialects"], report["unfairness"]) == (
        ["N;LOC", "N;PL", "N;POSS"],
        {},
        None,
    )


def test_queries_and_fairness_to_dialects(tmp_path):
    model = tmp_path / "model"
    run(
        "iu-train",
        "inflector",
        "--annotated",
        write(tmp_path / "train", *triples(made_up_stems(40))),
        "-o",
        model,
    )
    assert "zalop\t\tN;POSS\tzalobim\t\t\tpredicted\t1 of 1" in run(
        "iu-inflect", "-m", model, stdin="zalop\tN;POSS"
    )
    gold = (
        "lemma,cell,form,dialect\nzap,N;LOC,zapta,East\nzop,N;LOC,zopta,West\nzup,N;LOC,zupti,West"
    )
    report = json.loads(run("iu-eval", "inflector", "-", "-m", model, "--json", stdin=gold))
    assert [row["accuracy"] for row in report["dialects"].values()] == [100, 50]
    assert report["unfairness"] == pytest.approx({"deviation": 25, "entropy index": 1 / 18})
    assert entropy_index([0, 0]) == 0


def test_gitksan(tmp_path):
    run(
        "iu-train",
        "inflector",
        "--annotated",
        real_data("gitksan/train_frame.csv"),
        "-o",
        tmp_path / "m",
    )
    report = run(
        "iu-eval", "inflector", real_data("gitksan/dev_frame.csv"), "-m", tmp_path / "m", "--json"
    )
    assert json.loads(report)["all"]["accuracy"] > 64


def french(noun, gender, number, adjective):
    """`porte de le NOUN ADJECTIVE .`, in CoNLL-U."""
    plural, feminine = number == "Plur", gender == "Fem"
    article = "les" if plural else "l'" if noun[0] in "aeiou" else "la" if feminine else "le"
    features = f"Gender={gender}|Number={number}"
    words = [
        ("1", "Porte", "porte", "NOUN", "Gender=Fem|Number=Sing"),
        *[("2-3", {"le": "du", "les": "des"}.get(article), "_", "_", "_")]
        * (article in ("le", "les")),
        ("2", "de", "de", "ADP", "_"),
        ("3", article, "le", "DET", features),
        ("4", noun + "s" * plural, noun, "NOUN", features),
        ("5", adjective + "e" * feminine + "s" * plural, adjective, "ADJ", features),
        ("6", ".", ".", "PUNCT", "_"),
    ]
    joins = {True: "SpaceAfter=No", False: "_"}
    rows = [(*w[:4], "_", w[4], "_", "_", "_", joins[w[1] == "l'" or w[0] == "5"]) for w in words]
    return "\n".join(map("\t".join, rows)) + "\n"


def test_two_step_inflection_agrees_elides_and_contracts(tmp_path):
    nouns = {
        "mur": "Masc",
        "four": "Masc",
        "ami": "Masc",
        "tour": "Fem",
        "cour": "Fem",
        "eau": "Fem",
    }
    sentences = [
        french(*noun, n, a)
        for noun in nouns.items()
        for n in ("Sing", "Plur")
        for a in ("vert", "noir", "bleu")
    ]
    treebank, model = write(tmp_path / "train.conllu", *sentences), tmp_path / "model"
    run("iu-train", "inflector", "--annotated", treebank, "-o", model)
    cases = {
        "porte de le mur vert .": "Porte du mur vert.",
        "": "",
        "porte de le cour|Number=Plur noir .": "Porte des cours noires.",
        "porte de le idée|NOUN|Gender=Fem|Number=Sing clair|ADJ .": "Porte de l'idée claire.",
    }
    assert run("iu-inflect", "-m", model, stdin="\n".join(cases)).split("\n") == list(
        cases.values()
    )
    assert run("iu-inflect", "-m", model, treebank).split("\n")[3] == "Porte des murs verts."
    report = json.loads(run("iu-eval", "inflector", treebank, "-m", model, "--json"))
    errors = [row["their errors, %"] for row in report.values()]
    assert errors[0] > 20
    assert errors[-1] == 0
    assert "line 2: CoNLL-U has 10" in refusal(
        "iu-eval", "inflector", "-", "-m", model, stdin="#\n1\ta\tb"
    )
    assert "over 2,000 words" in refusal("iu-inflect", "-m", model, stdin="le " * 2001)
