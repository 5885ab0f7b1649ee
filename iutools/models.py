"""Model folders: a `model.json` beside weights, and never a pickle."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from iutools.errors import UserError
from iutools.files import DATA, staged

FORMAT_VERSION = 1
BUNDLED = DATA / "models"
BUNDLED_MORPHOLOGY = BUNDLED / "morphology-iu"
MANIFEST = "model.json"


@dataclass(frozen=True)
class Model:
    """A model folder whose files have been checked against its manifest."""

    folder: Path
    kind: str
    settings: dict[str, Any]
    preprocessing: dict[str, Any]
    fingerprint: str
    """Changes whenever the weights or settings do; scores quote it in their signatures."""


def open_model(folder: Path, *kinds: str) -> Model:
    """Check that a folder holds a whole model of one of these kinds."""
    if not (folder / MANIFEST).is_file():
        raise UserError(f"{folder} is not a model folder: it has no {MANIFEST}")
    try:
        manifest = read_json(folder / MANIFEST)
        if manifest["format_version"] > FORMAT_VERSION:
            raise UserError(f"{folder} was made by a newer iutools; upgrade to open it")
        if manifest["kind"] not in kinds:
            raise UserError(f"{folder} is a {manifest['kind']} model, not a {' or '.join(kinds)}")
        for name, digest in manifest["files"].items():
            if not (folder / name).is_file() or file_digest(folder / name) != digest:
                raise UserError(f"{folder} is damaged: {name} is missing or has changed")
        parts = [manifest[key] for key in ("kind", "settings", "preprocessing")]
        return Model(folder, parts[0], parts[1], parts[2], fingerprint(parts, manifest["files"]))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UserError(f"{folder} is damaged: {MANIFEST} cannot be read ({error})") from None


def import_method(name: str, places: Mapping[str, str], package: str) -> Any:
    """A method's class, from its `module:Class` in a package. Only the chosen one is imported."""
    if name not in places:
        raise UserError(f"unknown method {name!r}; choose from {', '.join(places)}")
    return resolve_name(f"{package}.{places[name]}")


def check_replaceable(folder: Path) -> None:
    """Refuse to put a model where that would destroy something other than an older model."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return
    try:
        own = {MANIFEST, *read_json(folder / MANIFEST)["files"]}
    except (OSError, ValueError, KeyError, TypeError):
        raise UserError(f"{folder} exists and is not a model folder; choose another name") from None
    present = {path.relative_to(folder).as_posix() for path in _files_in(folder)}
    if others := present - own:
        raise UserError(f"replacing {folder} would delete {min(others)}, which is not the model's")


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


@contextmanager
def create_model(
    folder: Path,
    kind: str,
    *,
    settings: dict[str, Any],
    preprocessing: dict[str, Any],
    sources: Sequence[Path],
    licence: str,
) -> Iterator[Path]:
    """Yield an empty folder to fill with weights; it becomes `folder` once it is complete."""
    check_replaceable(folder)
    with staged(folder) as draft:
        draft.mkdir()
        yield draft
        files = _files_in(draft)
        manifest = {
            "format_version": FORMAT_VERSION,
            "kind": kind,
            "settings": settings,
            "preprocessing": preprocessing,
            "training_data": {"files": [path.name for path in sources], "licence": licence},
            "files": {path.relative_to(draft).as_posix(): file_digest(path) for path in files},
        }
        write_json(draft / MANIFEST, manifest)


def write_json(path: Path, value: object) -> None:
    path.write_bytes(json.dumps(value, ensure_ascii=False, indent=1).encode() + b"\n")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def fingerprint(*values: object) -> str:
    """A short, stable hash of values that JSON can hold."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:8]
