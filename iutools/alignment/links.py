"""Links between tokens, by eflomal (Östling and Tiedemann 2016), and their symmetrisation."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path
from subprocess import CalledProcessError
from tempfile import TemporaryDirectory

from iutools.errors import UserError, require_extra
from iutools.files import read_parallel

# eflomal silently takes a longer sentence for an empty one.
MAX_TOKENS = 1023
_NEIGHBOURS = sorted(
    set(product((-1, 0, 1), repeat=2)) - {(0, 0)}, key=lambda step: (all(step), step)
)

Links = set[tuple[int, int]]
Numbered = Sequence[Sequence[int]]


def find_links(sources: Numbered, targets: Numbered) -> Iterator[tuple[Links, Links]]:
    """For each pair, the links that give each target token at most one source, and the reverse.

    eflomal seeds itself from the system, so two runs differ a little.
    """
    require_extra("statistical", "eflomal")
    from eflomal import Aligner

    if not any(len(one) and len(other) for one, other in zip(sources, targets, strict=True)):
        yield from ((set(), set()) for _ in sources)
        return
    # Its default grows without bound as the corpus shrinks.
    passes = min(max(round(5000 / len(sources) ** 0.5), 4), 200)
    schedule = (max(passes // 4, 2), passes // 4, passes)
    aligner = Aligner(n_iterations=schedule)
    with TemporaryDirectory() as scratch:
        paths = Path(scratch, "forward"), Path(scratch, "reverse")
        # Numbers get past its own lower-casing and splitting.
        texts = ((" ".join(map(str, line)) for line in side) for side in (sources, targets))
        try:
            aligner.align(*texts, *map(str, paths))
        except CalledProcessError as error:
            raise UserError(f"eflomal failed with status {error.returncode}") from None
        for forward, reverse in read_parallel(*paths):
            yield _parse(forward), _parse(reverse)


def _parse(line: str) -> Links:
    numbers = map(int, line.replace("-", " ").split())
    return set(zip(numbers, numbers, strict=True))


def grow_diagonal(forward: Links, reverse: Links) -> Links:
    """The intersection, grown into those neighbours in the union that cover a new token."""
    links, others = forward & reverse, forward ^ reverse
    rows, columns = {i for i, _ in links}, {j for _, j in links}
    frontier = sorted(links) if others else []
    for i, j in frontier:
        for down, right in _NEIGHBOURS:
            link = i + down, j + right
            if link in others and (link[0] not in rows or link[1] not in columns):
                links.add(link)
                rows.add(link[0])
                columns.add(link[1])
                frontier.append(link)
    return links


def grow_diagonal_final(forward: Links, reverse: Links) -> Links:
    """Then, too, any link between two tokens that both have none."""
    links = grow_diagonal(forward, reverse)
    rows, columns = {i for i, _ in links}, {j for _, j in links}
    for i, j in (*sorted(forward - links), *sorted(reverse - links)):
        if i not in rows and j not in columns:
            links.add((i, j))
            rows.add(i)
            columns.add(j)
    return links


SYMMETRIES: dict[str, Callable[[Links, Links], Links]] = {
    "intersection": set.intersection,
    "grow-diag": grow_diagonal,
    "grow-diag-final-and": grow_diagonal_final,
    "union": set.union,
    "forward": lambda forward, _: forward,
    "reverse": lambda _, reverse: reverse,
}
