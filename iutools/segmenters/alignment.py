"""Finding the letters of a word that belong to each of its deep morphemes."""

from collections.abc import Sequence
from itertools import accumulate

from iutools.morphology.notation import Piece
from iutools.segmenters.letters import cut_at

# Less than a deletion and an insertion, and more than one of them.
_CHANGE_COST = 1.5


def align(word: str, morphemes: Sequence[str]) -> list[Piece]:
    """By least edits. A letter that comes between two morphemes goes with the second."""
    deep = "".join(morphemes)
    if deep == word:
        return [Piece(morpheme, morpheme) for morpheme in morphemes]
    # costs[i][j] turns deep[i:] into word[j:].
    costs = [
        [float(len(deep) - i + len(word) - j) for j in range(len(word) + 1)]
        for i in range(len(deep) + 1)
    ]
    for i in reversed(range(len(deep))):
        row, below = costs[i], costs[i + 1]
        for j in reversed(range(len(word))):
            kept = below[j + 1] + _CHANGE_COST * (deep[i] != word[j])
            row[j] = min(kept, below[j] + 1, row[j + 1] + 1)
    reached, j = [0], 0
    for i, letter in enumerate(deep):
        while costs[i][j] != costs[i + 1][j] + 1 and not _keeps(costs, i, j, word[j] != letter):
            j += 1
        j += j < len(word) and _keeps(costs, i, j, word[j] != letter)
        reached.append(j)
    cuts = [reached[end] for end in accumulate(map(len, morphemes[:-1]))]
    return list(map(Piece, cut_at(word, cuts), morphemes))


def _keeps(costs: list[list[float]], i: int, j: int, changed: bool) -> bool:
    return costs[i][j] == costs[i + 1][j + 1] + _CHANGE_COST * changed


def pack(pieces: Sequence[Piece]) -> list[Piece]:
    """A morpheme that has no letters joins its neighbour, after a space."""
    packed: list[Piece] = []
    for piece in pieces:
        if packed and not (piece.surface and packed[-1].surface):
            packed[-1] = Piece(packed[-1].surface + piece.surface, f"{packed[-1].id} {piece.id}")
        else:
            packed.append(piece)
    return packed


def unpack(pieces: Sequence[Piece]) -> list[Piece]:
    return [
        Piece(piece.surface * (not number), morpheme)
        for piece in pieces
        for number, morpheme in enumerate(piece.id.split())
    ]
