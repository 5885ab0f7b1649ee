"""Line-aligned files, read and written together so that the sides cannot drift apart."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tqdm import tqdm

from iutools.errors import UserError
from iutools.files import read_parallel, write_text
from iutools.text.languages import OTHER, languages_of


class ParallelText:
    def __init__(self, paths: Sequence[Path], languages: Sequence[str] = ()) -> None:
        """By default, the languages are those that the files' names state."""
        self.paths, self.languages = paths, languages_of(paths, languages)
        # Outputs are named for their language or, failing that, as the inputs are.
        self._suffixes = [
            "." + code if code != OTHER else _plain_suffix(path)
            for code, path in zip(self.languages, paths, strict=True)
        ]
        if len(set(self._suffixes)) < len(paths):
            self._suffixes = [f".{number}{end}" for number, end in enumerate(self._suffixes, 1)]

    def rows(self) -> Iterator[tuple[str, ...]]:
        yield from tqdm(read_parallel(*self.paths), unit=" lines", delay=2, disable=None)

    @contextmanager
    def writer(self, prefix: Path) -> Iterator[Callable[[Sequence[str]], None]]:
        """Yield a function that writes a row to `PREFIX.iu`, `PREFIX.en` and so on."""
        outputs = [Path(f"{prefix}{suffix}") for suffix in self._suffixes]
        if clash := {path.resolve() for path in outputs} & {path.resolve() for path in self.paths}:
            raise UserError(f"the output would replace the input {min(clash)}; choose another -o")
        with ExitStack() as stack:
            streams = [stack.enter_context(write_text(path)) for path in outputs]

            def write(row: Sequence[str]) -> None:
                for stream, line in zip(streams, row, strict=True):
                    stream.write(line + "\n")

            yield write
            # A full disk must show before any one side is put in place.
            for stream in streams:
                stream.flush()


def _plain_suffix(path: Path) -> str:
    return Path(path.name.removesuffix(".gz").removesuffix(".xz")).suffix
