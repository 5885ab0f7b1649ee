import json
from itertools import product
from operator import eq

import pytest

from iutools.generation.base import Settings
from iutools.generation.methods import METHODS, learner_of, open_generator
from iutools.generation.training import train_generator
from iutools.models import open_model
from tests.commands import refusal, run, write

STEMS = ["umiaq/1n", "nuna/1n", "qimmiq/1n", "tuktu/1n", "nanuq/1n", "siku/1n", "qajaq/1n"]
ENDINGS = ["mut/tn-dat-s", "mi/tn-loc-s", "mit/tn-abl-s", "mik/tn-acc-s"]
DEEP = list(product(STEMS, ENDINGS))


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    """In a spelling of its own: qm for rm."""
    words = open_generator()(" ".join(map("+".join, DEEP))).replace("rm", "qm")
    return write(tmp_path_factory.mktemp("generation") / "text", *[words] * 16)


@pytest.mark.parametrize("method", METHODS)
def test_each_method_learns_the_texts_spelling_and_loses_nothing(text, tmp_path, method):
    train_generator([text], tmp_path / "m", Settings(method))
    if (model := open_model(tmp_path / "m", "deep2surf", "morphology")).kind == "deep2surf":
        learner = learner_of(method)(model.folder, method)
        words = text.read_text("utf-8").split()[: len(DEEP)]
        # In so few steps, a network that writes letters still slips where they repeat.
        assert sum(map(eq, learner.spell(DEEP), words)) > 0.7 * len(DEEP)
    line = "qimmiq+mi (Ottawa-+mut) 12 zebra pattituq/?n@@ mi/tn-loc-s taku+junga"
    words = run("iu-deep2surf", "-m", tmp_path / "m", "-j", 2, stdin=line).split()
    assert words[:4] == ["qimmiqmi", "(Ottawa-mut)", "12", "zebra"]
    assert (words[4][:7], words[5]) == ("pattitu", "takujunga")
    if model.kind == "deep2surf":
        assert "one spelling" in refusal("iu-deep2surf", "-m", tmp_path / "m", "--all")


def test_scoring(tmp_path):
    gold = write(
        tmp_path / "gold", "{nuna:nuna/1n}{mut:mut/tn-dat-s} {nuna:nuna/1n}{mun:mut/tn-dat-s}"
    )
    assert json.loads(run("iu-eval", "deep2surf", gold, "--json")) == {"morphology": {"gold": 50}}


def test_text_without_inuktitut_is_refused(tmp_path):
    options = "--text", write(tmp_path / "text", "12 ."), "-o", tmp_path / "m"
    assert "no Inuktitut words" in refusal("iu-train", "deep2surf", *options)
