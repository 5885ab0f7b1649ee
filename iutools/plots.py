"""Drawing figures, with the `plot` extra."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from iutools.errors import UserError, require_extra
from iutools.files import staged

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FORMATS = (".png", ".svg", ".pdf")


def check_plot(path: Path) -> None:
    """Refuse before the work, rather than after."""
    require_extra("plot", "matplotlib")
    if path.suffix.lower() not in _FORMATS:
        raise UserError(f"{path}: a plot's name ends in {', '.join(_FORMATS)}")


@contextmanager
def _figure(path: Path, width: float, height: float) -> Iterator["Figure"]:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    # A dollar sign in a file's name is not mathematics.
    with rc_context({"text.parse_math": False}), staged(path) as draft:
        yield (figure := Figure((width, height), layout="constrained"))
        figure.savefig(draft)


def plot_curves(curves: Mapping[str, Mapping[int, int]], across: str, up: str, path: Path) -> None:
    with _figure(path, 7, 4.5) as figure:
        axes = figure.subplots()
        lines = [axes.plot([0, *points], [0, *points.values()])[0] for points in curves.values()]
        axes.set(xlabel=across, ylabel=up)
        axes.legend(lines, curves)


def plot_intervals(
    panels: Mapping[str, Mapping[str, Sequence[float]]], measure: str, path: Path
) -> None:
    """A panel has a row for each name: its value, and the two ends of its interval."""
    with _figure(path, 5 * len(panels), 1.5 + 0.3 * max(map(len, panels.values()))) as figure:
        for axes, title in zip(
            figure.subplots(1, len(panels), squeeze=False)[0], panels, strict=True
        ):
            values, lows, highs = zip(*panels[title].values(), strict=True)
            axes.hlines(list(panels[title]), lows, highs)
            axes.plot(values, list(panels[title]), "o")
            axes.set(title=title, xlabel=measure)
            axes.invert_yaxis()
