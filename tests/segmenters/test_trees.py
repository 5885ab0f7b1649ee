import random

import pytest

from tests.commands import EXAMPLES, convert, run

KINDS = ["typed", "flat", "induced"]


def test_each_affix_stands_over_its_stem():
    cases = {
        "umialiuqtunga.": "(VP (V umiaq/1n liuq/1nv )V junga/tv-ger-1s )VP@@ .",
        "iglu 12 (N": "(N iglu/1n )N 12 \\(N",
    }
    assert convert("iu-segment --to tree", cases) == cases
    assert run("iu-segment", "--tree", "flat", stdin="iglumut") == "(W iglu/1n mut/tn-dat-s )W"


@pytest.mark.parametrize("kind", KINDS)
def test_trees_are_balanced_and_give_the_words_that_deep_pieces_give(kind):
    text = (EXAMPLES / "sample.iu").read_text("utf-8") + "(iglu), Ottawa-mut )W nuna\n(N W T)\n"
    trees = run("iu-segment", "--to", "tree", "--tree", kind, stdin=text)
    open_labels = []
    for token in trees.replace("@@", "").split():
        if token[1:].isalpha() and token[0] == "(":
            open_labels.append(token[1:])
        elif token[1:].isalpha() and token[0] == ")":
            assert open_labels.pop() == token[1:]
    assert not open_labels
    deep = run("iu-segment", "--to", "deep", stdin=text.replace(")W ", ""))
    assert run("iu-deep2surf", stdin=trees).replace(")W ", "") == run("iu-deep2surf", stdin=deep)


def test_a_malformed_tree_still_yields_its_words():
    draw, lines = random.Random(1), []
    for _ in range(50):
        tokens = ["iglu/1n", "mut/tn-dat-s", "taku/1v", "junga/tv-ger-1s"]
        for bracket in draw.choices(["(N", ")N", "(VP", ")W", ")X"], k=draw.randint(1, 6)):
            tokens.insert(draw.randint(0, len(tokens)), bracket)
        lines.append(" ".join(tokens))
    assert set(convert("iu-deep2surf", dict.fromkeys(lines)).values()) == {"iglumut takujunga"}
