"""The filter contract: one line out for each line in, promptly, in order, in bounded memory."""

import fcntl
import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from functools import partial
from itertools import starmap
from pathlib import Path
from typing import TypeVar

from iutools.files import BLOCK_BYTES, STDIN, Block, read_blocks

Result = TypeVar("Result")
TextFilter = Callable[[str], str]
"""Takes lines joined by LF, and gives as many."""


def each_line(convert: Callable[[str], str]) -> TextFilter:
    return lambda text: "\n".join(map(convert, text.split("\n")))


def all_lines(convert: Callable[[list[str]], list[str]]) -> TextFilter:
    return lambda text: "\n".join(convert(text.split("\n")))


def run_filter(
    convert: TextFilter, files: Sequence[Path], jobs: int = 1, block_bytes: int = BLOCK_BYTES
) -> None:
    """Convert the files, or standard input, to standard output."""
    run_on_blocks(lambda block: convert(block.text()), files, jobs, block_bytes)


def numbered(convert: Callable[[int, str], str]) -> Callable[[Block], str]:
    """For a filter that is given each line with its number."""
    return lambda block: "\n".join(
        starmap(convert, enumerate(block.text().split("\n"), block.first_line))
    )


def run_on_blocks(
    convert: Callable[[Block], str],
    files: Sequence[Path],
    jobs: int = 1,
    block_bytes: int = BLOCK_BYTES,
) -> None:
    with convert_blocks(partial(_convert_block, convert), files, jobs, block_bytes) as results:
        for result in results:
            sys.stdout.buffer.write(result)
            sys.stdout.buffer.flush()


def convert_blocks(
    work: Callable[[Block], Result],
    files: Sequence[Path],
    jobs: int = 1,
    block_bytes: int = BLOCK_BYTES,
) -> AbstractContextManager[Iterator[Result]]:
    """The result of each block of the files, or of standard input, in order."""
    _widen_input_pipe(block_bytes)
    # Collecting would touch the model's objects, and so copy their pages into each worker.
    gc.freeze()
    blocks = _blocks(files or [STDIN], block_bytes)
    if jobs == 1:
        return nullcontext(map(work, blocks))
    from iutools.cli.workers import ordered_map

    return closing(ordered_map(work, blocks, jobs))


def _blocks(files: Sequence[Path], size: int) -> Iterator[Block]:
    from_terminal = STDIN in files and sys.stdin.isatty()
    blocks = (block for path in files for block in read_blocks(path, size))
    if from_terminal or sys.stdout.isatty() or not sys.stderr.isatty():
        yield from blocks
        return
    from tqdm import tqdm

    with tqdm(unit=" lines", unit_scale=True, delay=2, leave=False) as bar:
        for block in blocks:
            yield block
            bar.update(block.data.count(b"\n") + 1)


def _convert_block(convert: Callable[[Block], str], block: Block) -> bytes:
    return convert(block).encode() + b"\n"


def _widen_input_pipe(size: int) -> None:
    """A pipe holds 64 KB by default, which would make batches small. Only Linux can change that."""
    with suppress(OSError, AttributeError):
        if size > fcntl.fcntl(sys.stdin, fcntl.F_GETPIPE_SZ):
            fcntl.fcntl(sys.stdin, fcntl.F_SETPIPE_SZ, size)
