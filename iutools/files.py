"""Reading text by one set of rules, and writing files that appear whole or not at all."""

import codecs
import gzip
import io
import lzma
import os
import re
import shutil
import stat
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple, TextIO, cast

from iutools.errors import UserError

DATA = Path(__file__).parent / "data"
STDIN = Path("-")
BLOCK_BYTES = 1 << 18
MAX_LINE_BYTES = 16 << 20

_UTF_16 = re.compile(rb"\0?(?:[^\0]\0){3}")
_COMPRESSORS = {".gz": gzip, ".xz": lzma}


class Block(NamedTuple):
    """Whole lines of a file, undecoded, so that a worker process can do the decoding."""

    data: bytes
    source: str
    first_line: int

    def text(self) -> str:
        """The lines joined by LF, with no line ending after the last."""
        # With no byte-order mark, English in UTF-16 is valid UTF-8 in which every other byte is 0.
        if self.first_line == 1 and _UTF_16.match(self.data):
            raise UserError(f"{self.source}, line 1: not UTF-8; save it as UTF-8")
        try:
            text = self.data.decode()
        except UnicodeDecodeError as error:
            line = self.first_line + self.data.count(b"\n", 0, error.start)
            raise UserError(f"{self.source}, line {line}: not UTF-8; save it as UTF-8") from None
        if "\r" in text:
            text = "\n".join([line.rstrip("\r") for line in text.split("\n")])
        return text


def display_name(path: Path) -> str:
    return "standard input" if path == STDIN else str(path)


def require_files(paths: Iterable[Path]) -> None:
    """Refuse pipes, for a job that reads its input more than once."""
    for path in paths:
        if path == STDIN or not stat.S_ISREG(path.stat().st_mode):
            raise UserError(f"{display_name(path)} is not a plain file, and is read more than once")


def read_blocks(path: Path, size: int = BLOCK_BYTES) -> Iterator[Block]:
    """Yield lines as soon as they arrive, about `size` bytes at a time. `-` is standard input."""
    name, line, pending = display_name(path), 1, bytearray()

    def block(data: bytearray) -> Block:
        return Block(bytes(data.removeprefix(codecs.BOM_UTF8) if line == 1 else data), name, line)

    try:
        for chunk in _chunks(path, size):
            lines, newline, rest = chunk.rpartition(b"\n")
            if newline:
                yield block(pending + lines)
                line += lines.count(b"\n") + 1
                pending.clear()
            pending += rest
            if len(pending) > MAX_LINE_BYTES:
                raise UserError(f"{name}, line {line}: longer than {MAX_LINE_BYTES >> 20} MB")
    except (EOFError, gzip.BadGzipFile, lzma.LZMAError, zlib.error) as error:
        raise UserError(f"{name}: damaged {path.suffix} file ({error})") from None
    if (last := block(pending)).data:
        yield last


def _chunks(path: Path, size: int) -> Iterator[bytes]:
    if path.suffix in _COMPRESSORS:
        stream = _COMPRESSORS[path.suffix].open(path)
    elif path == STDIN:
        # Unbuffered, so that a read returns what has arrived and holds no lock while it waits.
        stream = open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)  # noqa: SIM115
    else:
        stream = path.open("rb", buffering=0)
    with stream:
        while chunk := stream.read(size):
            yield chunk


def read_lines(path: Path) -> Iterator[str]:
    """Yield a file's lines without their endings. Only LF ends a line."""
    for block in read_blocks(path):
        yield from block.text().split("\n")


def read_rows(path: Path) -> Iterator[tuple[int, str]]:
    """The numbered lines of a table. Nothing is aligned with them, so a lone CR ends one too."""
    return enumerate((row for line in read_lines(path) for row in line.split("\r")), 1)


def list_rows(path: Path) -> list[str]:
    return [row for _, row in read_rows(path)]


def read_parallel(*paths: Path) -> Iterator[tuple[str, ...]]:
    """Yield line-aligned files side by side; unequal line counts are an error."""
    if paths.count(STDIN) > 1:
        raise UserError("only one of the files can be standard input")
    rows = zip_longest(*map(read_lines, paths))
    for complete, row in enumerate(rows):
        if None in row:
            counts = [complete + (line is not None) for line in row]
            for later in rows:
                counts = [n + (line is not None) for n, line in zip(counts, later, strict=True)]
            sizes = (f"{display_name(p)} has {n}" for p, n in zip(paths, counts, strict=True))
            raise UserError(f"unequal line counts: {', '.join(sizes)}")
        yield row


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """Yield a scratch path, which replaces `path` if the block succeeds."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.part")
    scratch.mkdir(exist_ok=True)
    try:
        draft = scratch / path.name
        yield draft
        if draft.is_dir() and path.is_dir():
            path.rename(draft.with_name(path.name + ".old"))
        draft.replace(path)
    finally:
        shutil.rmtree(scratch)


@contextmanager
def write_text(path: Path) -> Iterator[TextIO]:
    """Open a UTF-8 file, compressed if its name says so, which appears only when complete."""
    # Renaming over /dev/null or a named pipe would destroy it.
    special = path.exists() and not path.is_file()
    place: AbstractContextManager[Path] = nullcontext(path) if special else staged(path)
    opener = _COMPRESSORS.get(path.suffix, io).open
    with place as draft, opener(draft, "wt", encoding="utf-8", newline="\n") as stream:
        yield cast(TextIO, stream)
