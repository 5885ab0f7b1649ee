"""iu-train: translators."""

from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import click

from iutools.cli.common import (
    COUNT,
    PATH,
    POSITIVE,
    Command,
    cores_option,
    languages_option,
    merges_option,
    seed_option,
)
from iutools.cli.train.options import (
    licence_option,
    output_option,
)
from iutools.errors import require_extra
from iutools.neural.settings import (
    DEFAULT_EPOCHS,
    DEFAULT_VOCABULARY,
    SIZES,
    Budget,
    TrainingSettings,
    fine_tuning,
)

_RATE = click.FloatRange(0, 1, max_open=True)


@click.command(cls=Command)
@click.argument("source", type=PATH)
@click.argument("target", type=PATH)
@output_option
@click.option(
    "--dev", nargs=2, metavar="SOURCE TARGET", type=PATH, help="By default, pairs are held out."
)
@languages_option
@click.option(
    "--method",
    type=click.Choice(["transformer", "phrase", "hiero"], case_sensitive=False),
    default="transformer",
    help="The last two are statistical: they take minutes, and no budget or size.",
)
@click.option("--minutes", metavar="N", type=POSITIVE, help="Budget: minutes of fitting.")
@click.option(
    "--epochs",
    metavar="N",
    type=POSITIVE,
    help=f"Budget: epochs; {DEFAULT_EPOCHS} with no budget.",
)
@click.option("--steps", metavar="N", type=COUNT, help="Budget: updates.")
@click.option("--core-minutes", metavar="N", type=POSITIVE, help="Budget: processor time.")
@click.option("--size", type=click.Choice(list(SIZES)), help="Of the network; by default, small.")
@click.option("--init", metavar="DIR", type=PATH, help="Fine-tune this model, or `bundled`.")
@click.option(
    "--units",
    type=click.Choice(["bpe", "deep", "words", "raw"], case_sensitive=False),
    help="deep is Inuktitut's morphemes, and raw the files' own tokens. By default, as suits.",
)
@merges_option
@click.option(
    "--vocabulary",
    metavar="N",
    type=COUNT,
    default=DEFAULT_VOCABULARY,
    help="Raw tokens to keep on a side.",
)
@click.option("--keep-misaligned", is_flag=True, help="Keep pairs that do not seem to match.")
@click.option("--batch-tokens", metavar="N", type=COUNT, help="By default, as suits the size.")
@click.option("--learning-rate", metavar="X", type=POSITIVE, help="The peak; likewise.")
@click.option("--dropout", metavar="X", type=_RATE, help="Likewise.")
@click.option(
    "--patience",
    metavar="N",
    type=COUNT,
    default=TrainingSettings.patience,
    help="Stop early after N validations with no gain.",
)
@click.option(
    "--cased-text",
    metavar="FILE",
    type=PATH,
    multiple=True,
    help="Learn the output's capitals from this; by default, from TARGET.",
)
@licence_option
@seed_option
@cores_option
@click.option("--prepare-only", is_flag=True, help="Only print a job folder for iu-train fit.")
def translator(
    source: Path,
    target: Path,
    output: Path,
    size: str | None,
    jobs: int | None,
    prepare_only: bool,
    **options: Any,
) -> None:
    """Train a translator on two line-aligned files of plain text, for iu-translate -m.

    After a kill, the same command goes on where it stopped.

    \b
    Example:
      $ iu-train translator examples/sample.iu examples/sample.en --size tiny --steps 20 -o work/mt
    """
    from iutools.models import open_model
    from iutools.text.languages import languages_of
    from iutools.translation.recipe import bundled_translator
    from iutools.translation.training import TranslatorPlan, prepare_translator, train_translator

    def take(kind: type) -> dict[str, Any]:
        given = {field.name: options.pop(field.name, None) for field in fields(kind)}
        return {name: value for name, value in given.items() if value is not None}

    usual = SIZES[size or "small"]
    if options["init"]:
        if size:
            raise click.UsageError("With --init, the network has that model's size.")
        if options["init"] == Path("bundled"):
            target_code = languages_of([source, target], options["languages"])[1]
            options["init"] = bundled_translator(target_code)
        if "architecture" in (parent := open_model(options["init"], "translator").settings):
            usual = fine_tuning(parent)
    training = replace(usual, budget=Budget(**take(Budget)), **take(TrainingSettings))
    plan = TranslatorPlan(source, target, training=training, **options)
    if plan.is_statistical and (prepare_only or training != TrainingSettings(seed=training.seed)):
        raise click.UsageError(f"{plan.method} has no network, so it takes no network's options.")
    if prepare_only:
        print(prepare_translator(plan, output).folder)
    else:
        train_translator(plan, output, jobs)


@click.command(cls=Command)
@click.argument("job", type=PATH)
@cores_option
def fit(job: Path, jobs: int | None) -> None:
    """Run only the fitting of a prepared job, as on a bare GPU node.

    Then repeat the first command without --prepare-only, to export the model.

    \b
    Example:
      $ iu-train fit $(iu-train translator examples/sample.iu examples/sample.en \\
          --size tiny --steps 20 -o work/mt --prepare-only)
    """
    require_extra("train", "torch")
    from iutools.neural import trainer
    from iutools.neural.examples import Job

    trainer.fit(Job(job), jobs)
