"""Models that users have stored must open in every later release; others are refused by name."""

import json
import shutil
import tarfile

import pytest

from tests.commands import refusal
from tests.stored.models import EXACT, FOLDER, LOOSE, use


@pytest.fixture(scope="module", params=sorted(FOLDER.glob("*.tar.xz")), ids=lambda path: path.name)
def stored(request, tmp_path_factory):
    with tarfile.open(request.param) as archive:
        archive.extractall(folder := tmp_path_factory.mktemp("stored"), filter="data")
    return folder


@pytest.mark.parametrize("name", EXACT)
def test_it_gives_what_it_gave(stored, name):
    assert use(name, stored) == json.loads((stored / "outputs.json").read_text())[name]


@pytest.mark.parametrize("name", LOOSE)
def test_a_network_still_runs(stored, name):
    assert use(name, stored).strip()


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("iu-lm", "ngrams"),
        ("iu-vectors", "vectors"),
        ("iu-spell", "speller"),
        ("iu-inflect", "inflector"),
        ("iu-igt gloss", "glosser"),
        ("iu-analyze", "analyzer"),
        ("iu-segment --undo", "merger"),
        ("iu-translate", "phrase"),
    ],
)
def test_a_wrong_damaged_or_newer_model_is_refused(stored, tmp_path, command, name):
    def message(folder):
        return refusal(*command.split(), "-m", folder)

    assert "is a deep2surf model, not a" in message(stored / "deep2surf")
    model = shutil.copytree(stored / name, tmp_path / name)
    manifest = json.loads((model / "model.json").read_text("utf-8"))
    (model / next(iter(manifest["files"]))).write_bytes(b"cut off")
    assert "is damaged" in message(model)
    (model / "model.json").write_text(json.dumps(manifest | {"format_version": 99}))
    assert "newer iutools" in message(model)
