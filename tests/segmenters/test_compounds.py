import random

from tests.commands import convert, refusal, run, write


def test_a_compound_is_split_where_its_parts_are_commoner(tmp_path):
    counts = write(
        tmp_path / "counts",
        "50 arbeit",
        "40 markt",
        "2 arbeitsmarkt",
        "90 freitag",
        "5 frei",
        "99 tage",
        "9 aktion",
        "30 plan",
    )
    run("iu-train", "segmenter", "--method", "compounds", "--text", counts, "-o", tmp_path / "m")
    cases = {
        "Arbeitsmarkt": "Arbeits@@ markt",
        "Freitag": "Freitag",
        "marktaktionsplan": "markt@@ aktions@@ plan",
        "Haus": "Haus",
    }
    assert convert(f"iu-segment -m {tmp_path}/m", cases) == cases


def test_a_merger_joins_unmarked_pieces(tmp_path):
    draw, heads = random.Random(1), ["markt", "plan", "zeit", "amt", "weg"]
    slots = ["der ", "ein "], ["Arbeits@@ ", "Aktions@@ ", "neue "], heads, [" kommt ."]
    lines = ["".join(map(draw.choice, slots)) for _ in range(200)]
    run("iu-train", "merger", "--text", write(tmp_path / "text", *lines), "-o", tmp_path / "m")
    cases = {
        "ein Arbeits tag kommt .": "ein Arbeitstag kommt .",
        "": "",
        "der neue plan": "der neue plan",
    }
    assert convert(f"iu-segment --undo -m {tmp_path}/m", cases) == cases
    assert "no piece" in refusal(
        "iu-train", "merger", "--text", "-", "-o", tmp_path / "x", stdin="a b"
    )


def test_only_dictionary_roots_are_cut_when_asked():
    assert (
        run("iu-segment", "--dictionary-only", stdin="iglumut pulumpaakkunnut")
        == "iglu@@ mut pulumpaakkunnut"
    )
