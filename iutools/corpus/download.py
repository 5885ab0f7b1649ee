"""Fetching public data sets from their publishers. `data/datasets.toml` lists them."""

import os
import re
import shutil
import sys
import tarfile
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from iutools.errors import UserError
from iutools.files import DATA, read_lines, staged, write_text

MAX_MEMBER_BYTES = 2 << 30
_TIMEOUT_SECONDS = 60
_SEGMENT = re.compile(r"<seg[^>]*>(.*)</seg>")


@dataclass(frozen=True)
class Download:
    url: str
    checksum: str | None = None
    members: dict[str, str] = field(default_factory=dict)
    """For an archive: each file to make, and how the path of its member ends."""
    rows: dict[str, str] = field(default_factory=dict)
    """For an archive: each file to make, and a pattern for the lines of any member that go in."""

    @property
    def names(self) -> list[str]:
        return [*self.members, *self.rows] or [self.url.rpartition("/")[2]]


@dataclass(frozen=True)
class Dataset:
    name: str
    title: str
    credit: str
    licence: str
    downloads: list[Download]
    condition: str = ""
    """What its community asks of every download and every copy."""

    @property
    def folder(self) -> Path:
        return data_folder() / self.name

    @property
    def is_present(self) -> bool:
        names = (name for item in self.downloads for name in item.names)
        return all((self.folder / name).is_file() for name in names)


def data_folder() -> Path:
    return Path(os.environ.get("IUTOOLS_DATA") or platformdirs.user_cache_dir("iutools"))


def datasets() -> dict[str, Dataset]:
    catalogue = tomllib.loads((DATA / "datasets.toml").read_text("utf-8"))
    found = {}
    for name, entry in catalogue.items():
        base = entry.pop("base_url")
        items = entry.pop("downloads")
        downloads = [Download(**item | {"url": base + item["url"]}) for item in items]
        found[name] = Dataset(name, **entry, downloads=downloads)
    return found


def locate(path: Path) -> Path:
    """A path as it is, or the folder of the data set that it names."""
    if path.exists() or not (dataset := datasets().get(str(path))):
        return path
    if not dataset.is_present:
        raise UserError(f"{path} is not in {data_folder()}; run: iu-corpus get {path}")
    return dataset.folder


def fetch(dataset: Dataset) -> Path:
    """Download a data set unless it is there. Its folder appears only when it is complete."""
    if dataset.is_present:
        return dataset.folder
    with staged(dataset.folder) as draft:
        if dataset.folder.is_dir():
            shutil.copytree(dataset.folder, draft)
        draft.mkdir(exist_ok=True)
        for number, item in enumerate(dataset.downloads):
            path = _retrieve(item, draft.parent / f"download-{number}")
            if item.members or item.rows:
                _unpack(path, item, draft)
            else:
                path.replace(draft / item.names[0])
        if dataset.condition:
            (draft / "CONDITION.txt").write_text(dataset.condition + "\n", "utf-8")
    return dataset.folder


def _retrieve(item: Download, path: Path) -> Path:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=_TIMEOUT_SECONDS)
    try:
        pooch.retrieve(item.url, item.checksum, path.name, path.parent, downloader=downloader)
    except ValueError:
        raise UserError(f"{item.url} does not match its checksum: cut off, or changed") from None
    except OSError as error:
        raise UserError(f"cannot download {item.url}: {error}") from None
    return path


def _unpack(archive: Path, item: Download, folder: Path) -> None:
    """Copy wanted members to names of our own choosing, so that no path in the archive is used."""
    wanted, rows = dict(item.members), {name: dict[bytes, None]() for name in item.rows}
    try:
        with tarfile.open(archive, "r|*") as members:
            for member in members:
                path = "/" + member.name
                name = next((name for name in wanted if path.endswith("/" + wanted[name])), None)
                if not (
                    (name or rows) and member.isfile() and (stream := members.extractfile(member))
                ):
                    continue
                if member.size > MAX_MEMBER_BYTES:
                    raise UserError(
                        f"{item.url}: {member.name} is over {MAX_MEMBER_BYTES >> 30} GB"
                    )
                if name:
                    with (folder / name).open("wb") as copy:
                        shutil.copyfileobj(stream, copy)
                    if wanted.pop(name).endswith(".sgm"):
                        _strip_markup(folder / name)
                    continue
                for line in map(bytes.strip, stream):
                    for name, pattern in item.rows.items():
                        if re.fullmatch(pattern.encode(), line):
                            rows[name][line + b"\n"] = None
    except (tarfile.TarError, EOFError) as error:
        raise UserError(f"{item.url} is not a whole archive ({error})") from None
    if missing := [*wanted.values(), *(f"the rows of {name}" for name in rows if not rows[name])]:
        raise UserError(f"{item.url} does not hold {missing[0]}")
    for name, lines in rows.items():
        (folder / name).write_bytes(b"".join(lines))


def _strip_markup(path: Path) -> None:
    """WMT's files have one segment a line; like sacreBLEU, take its text as it stands."""
    with write_text(path) as stream:
        for segment in filter(None, map(_SEGMENT.match, read_lines(path))):
            print(*segment[1].split(), file=stream)
