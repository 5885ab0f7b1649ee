"""Worker processes for `-j`."""

import multiprocessing
import signal
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, TypeVar

from iutools.errors import UserError

Item = TypeVar("Item")
Result = TypeVar("Result")


def mapper_for(jobs: int) -> Callable[..., Iterator[Any]]:
    """`map`, in so many processes."""
    return partial(ordered_map, jobs=jobs) if jobs > 1 else map


def ordered_map(
    work: Callable[[Item], Result], items: Iterator[Item], jobs: int
) -> Generator[Result, None, None]:
    """Like `Pool.imap`, which reads ahead without limit and hangs when a worker is killed.

    Workers are forked, so they share a model that is already loaded. They take items in turn, and
    a full pipe makes the reader wait.
    """
    context = multiprocessing.get_context("fork")
    pipes: list[Connection] = []
    workers = []
    for _ in range(jobs):
        ours, theirs = context.Pipe()
        pipes.append(ours)
        workers.append(context.Process(target=_serve, args=(work, theirs, pipes), daemon=True))
        workers[-1].start()
        theirs.close()

    turns: SimpleQueue[Connection | Exception | None] = SimpleQueue()
    # Reading has its own thread, so that an answer goes out while the next line is awaited.
    threading.Thread(target=_deal, args=(items, pipes, turns), daemon=True).start()
    try:
        while turn := turns.get():
            result = turn if isinstance(turn, Exception) else _receive(turn)
            if isinstance(result, Exception):
                raise result
            yield result  # type: ignore[misc]
    finally:
        for worker in workers:
            worker.kill()


def _deal(
    items: Iterator[Item],
    pipes: list[Connection],
    turns: "SimpleQueue[Connection | Exception | None]",
) -> None:
    try:
        for item, pipe in zip(items, cycle(pipes)):
            turns.put(pipe)
            pipe.send(item)
    except Exception as error:
        turns.put(error)
    turns.put(None)


def _receive(pipe: Connection) -> object:
    try:
        return pipe.recv()
    except (EOFError, OSError):
        raise UserError("a worker process died; if memory ran out, use a smaller -j") from None


def _serve(work: Callable[[Item], Result], pipe: Connection, inherited: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # With these closed, the parent's death ends the pipe, and so this process.
    for parents_end in inherited:
        parents_end.close()
    with suppress(EOFError, ConnectionError):
        while True:
            item = pipe.recv()
            try:
                pipe.send(work(item))
            except UserError as error:
                pipe.send(error)
