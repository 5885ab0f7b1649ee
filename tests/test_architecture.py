import re

from iutools.models import BUNDLED
from tests.commands import ROOT

# A package may import those before it.
LAYERS = [
    "text",
    "morphology",
    "corpus",
    "neural",
    "segmenters",
    "lexical",
    "lm",
    "spelling",
    "inflection",
    "igt",
    "generation",
    "alignment",
    "statistical",
    "translation",
    "scoring",
    "cli",
]


def test_imports_run_one_way():
    for path in (ROOT / "iutools").rglob("*.py"):
        package = path.relative_to(ROOT).parts[1]
        own = LAYERS.index(package) if path.parent.name != "iutools" else -1
        imported = set(re.findall(r"(?:from|import) iutools\.(\w+)", path.read_text("utf-8")))
        assert not imported & set(LAYERS[own + 1 :]), path


def test_the_bundled_models_are_small_and_have_cards():
    assert sum(path.stat().st_size for path in BUNDLED.rglob("*")) < 40e6
    cards = (ROOT / "docs/models.md").read_text("utf-8")
    assert [path.name for path in BUNDLED.iterdir() if f"`{path.name}`" not in cards] == []
