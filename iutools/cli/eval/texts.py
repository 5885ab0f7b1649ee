"""iu-eval: models of running text."""

from pathlib import Path

import click

from iutools.cli.common import (
    PATH,
    Command,
    json_option,
    markdown_option,
)
from iutools.cli.tables import print_scores, print_table
from iutools.errors import UserError
from iutools.files import read_lines


@click.command(cls=Command)
@click.argument("runs", metavar="RUN...", nargs=-1, required=True, type=PATH)
@click.option("--baseline", metavar="NAME", default="bpe", help="Test the others against this run.")
@click.option("--plot", metavar="FILE", type=PATH, help="Draw chrF, as .png, .svg or .pdf.")
@markdown_option
@json_option
def experiments(
    runs: tuple[Path, ...], baseline: str, plot: Path | None, markdown: bool, as_json: bool
) -> None:
    """Compare translation experiments in one table; make report runs this.

    A RUN is a folder DIRECTION/NAME, with the files translation and reference, and a model.

    \b
    Example:
      $ mkdir -p work/iu-en/bundled && cp examples/sample.en work/iu-en/bundled/reference
      $ iu-translate --to en examples/sample.iu > work/iu-en/bundled/translation
      $ iu-eval experiments work/iu-en/bundled
    """
    from iutools.plots import check_plot, plot_intervals
    from iutools.scoring.experiments import chrf_panels, compare_runs, table

    if plot:
        check_plot(plot)
    reports = compare_runs(runs, baseline)
    if plot:
        plot_intervals(chrf_panels(reports), "chrF, with its 95% interval", plot)
    print_table(table(reports, baseline), reports, markdown=markdown, as_json=as_json)


@click.command(cls=Command)
@click.argument("text", type=PATH)
@click.argument("models", metavar="MODEL...", nargs=-1, required=True, type=PATH)
@markdown_option
@json_option
def lm(text: Path, models: tuple[Path, ...], markdown: bool, as_json: bool) -> None:
    """Score language models on one TEXT, in bits a character, with unknown words paid for.

    \b
    Example:
      $ head -20 examples/sample.en | iu-train lm --text - -l en -o work/lm
      $ tail -4 examples/sample.en | iu-eval lm - work/lm
    """
    from iutools.lm.model import LanguageModel

    if not (lines := [line for line in read_lines(text) if line.strip()]):
        raise UserError(f"{text} has no text")
    reports = {str(model): LanguageModel(model).summarize(lines) for model in models}
    print_scores(reports, digits=3, markdown=markdown, as_json=as_json)
