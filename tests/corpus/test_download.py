"""Downloads, from a server of the test's own on loopback."""

import hashlib
import io
import tarfile
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from iutools.corpus.download import Dataset, Download, datasets, fetch
from iutools.errors import UserError
from tests.commands import execute, real_data, refusal, write


def archive(members):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as tar:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            if content is None:
                info.type, info.linkname = tarfile.SYMTYPE, "../outside"
            else:
                info.size = len(content)
            tar.addfile(info, io.BytesIO(content or b""))
    return data.getvalue()


@pytest.fixture
def serve(tmp_path, monkeypatch):
    monkeypatch.setenv("IUTOOLS_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    pages = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body, missing = pages.get(self.path, (b"", 0))
            self.send_response(200 if self.path in pages else 404)
            self.send_header("Content-Length", str(len(body) + missing))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    def publish(name, body, missing=0):
        pages["/" + name] = body, missing
        return f"http://127.0.0.1:{server.server_port}/{name}"

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield publish
        server.shutdown()


def files_under(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def test_hansard_is_unpacked_and_no_path_in_it_is_followed(serve, tmp_path):
    hansard = datasets()["hansard-3"]
    members = {f"Corpus-3.0/{end}": end.encode() for end in hansard.downloads[0].members.values()}
    members = {"../escaped": b"!", "x/split/train.iu": None, "x/split/._dev.iu": b"!"} | members
    local = replace(hansard.downloads[0], url=serve("?id=1", archive(members)))
    folder = fetch(replace(hansard, downloads=[local]))
    assert files_under(tmp_path) == sorted(f"data/hansard-3/{name}" for name in local.members)
    assert (folder / "train.iu").read_bytes() == b"split/train.iu"


def test_wmt_markup_is_stripped_and_checksums_are_checked(serve):
    body = archive(
        {"sgm/a.sgm": '<doc>\n<seg id="1">ᐃᒡᓗ  &  a</seg>\n<seg id="2"></seg>\n'.encode()}
    )
    item = Download(serve("a.tgz", body), "md5:" + hashlib.md5(body).hexdigest(), {"a.iu": "a.sgm"})
    folder = fetch(Dataset("set", "", "", "", [item, Download(serve("b.csv", b"b"))]))
    assert (folder / "a.iu").read_text("utf-8") == "ᐃᒡᓗ & a\n\n"
    assert files_under(folder) == ["a.iu", "b.csv"]


def test_a_failed_download_leaves_nothing(serve, tmp_path):
    body, members = archive({"a": bytes(range(256)) * 99}), {"a": "a"}
    failures = {
        "checksum": Download(serve("1", body), "sha256:" + "0" * 64),
        "cannot download.*404": Download(serve("2", body) + "x"),
        "cannot download": Download(serve("3", body, missing=10)),
        "not a whole archive": Download(serve("4", body[: len(body) // 2]), None, members),
        "does not hold b": Download(serve("5", body), None, {"b": "b"}),
    }
    for message, item in failures.items():
        with pytest.raises(UserError, match=message):
            fetch(Dataset("set", "", "", "", [Download(serve("good", b"good")), item]))
    assert files_under(tmp_path) == []


def test_get_shows_the_licence_of_a_set_that_is_there(tmp_path):
    (tmp_path / "wmt20").mkdir()
    for item in datasets()["wmt20"].downloads:
        for name in item.members:
            write(tmp_path / "wmt20" / name)
    result = execute("iu-corpus", "get", "wmt20", IUTOOLS_DATA=str(tmp_path))
    assert result.stdout.decode() == f"{tmp_path / 'wmt20'}\n"
    assert "for evaluation only" in result.stderr.decode()
    assert "choose from hansard-3" in refusal("iu-corpus", "get", "nope")


def test_yupik_comes_with_its_condition(serve):
    yupik = datasets()["yupik"]
    members = {"x/a/b.tsv": b"nuna(N)^[Abs.Sg]\tnuna\r\nnotes\n", "x/README": b"See [1]\n"}
    folder = fetch(
        replace(yupik, downloads=[replace(yupik.downloads[0], url=serve("y", archive(members)))])
    )
    assert (folder / "gold-words.tsv").read_bytes() == b"nuna(N)^[Abs.Sg]\tnuna\n"
    assert "dignity and respect" in (folder / "CONDITION.txt").read_text()
    assert "dignity and respect" in execute("iu-corpus", "get", "yupik").stderr.decode()


def test_the_lexicons_checksums_are_those_of_the_real_files():
    folder = real_data("nrc-lexicon")
    for item in datasets()["nrc-lexicon"].downloads:
        assert (
            item.checksum
            == "sha256:" + hashlib.sha256((folder / item.names[0]).read_bytes()).hexdigest()
        )
