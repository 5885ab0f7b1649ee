"""iu-translate"""

from pathlib import Path

import click

from iutools.cli.common import PATH, Command, cores_option, input_files, model_option
from iutools.cli.streams import all_lines, run_filter
from iutools.errors import UserError

# Enough lines to sort into even batches, and few enough for output to start soon.
_BLOCK_BYTES = 1 << 17


@click.command(cls=Command)
@input_files
@click.option("--to", metavar="LANG", help="en or iu, with a bundled model.")
@model_option("A model from iu-train translator.")
@click.option("--script", metavar="SCRIPT", help="For Inuktitut, syllabics (the default) or roman.")
@click.option("--beam", metavar="N", type=click.IntRange(1, 32), default=4, help="Beam size.")
@click.option(
    "-n",
    "count",
    metavar="N",
    type=click.IntRange(1, 32),
    default=1,
    help="The N best, between tabs.",
)
@click.option("--scores", is_flag=True, help="Put a confidence, 0 to 1, and a tab before each.")
@click.option(
    "--reverse", metavar="DIR", type=PATH, help="A model of the way back, to rerank with."
)
@click.option("--raw", is_flag=True, help="Take and give the model's own tokens.")
@click.option("--gpu", is_flag=True, help="Decode on a CUDA device.")
@cores_option
def main(
    files: tuple[Path, ...],
    to: str | None,
    model: Path | None,
    script: str | None,
    beam: int,
    count: int,
    scores: bool,
    reverse: Path | None,
    raw: bool,
    gpu: bool,
    jobs: int | None,
) -> None:
    """Translate plain text. Translations are drafts for a speaker to check.

    \b
    Example:
      $ echo 'ᖁᔭᓐᓇᒦᒃ, ᐅᖃᖅᑏ.' | iu-translate --to en
      Thank you, Mr. Speaker.
    """
    from iutools.text.languages import get_language
    from iutools.translation.translator import Translator, bundled_translator

    if not (folder := model or (to and bundled_translator(to))):
        raise click.UsageError("Say what to translate into: --to en, --to iu, or -m DIR.")
    translator = Translator(
        folder, script=script, beam=beam, threads=jobs, gpu=gpu, reverse=reverse
    )
    if to and get_language(to) != translator.target.language:
        raise UserError(f"{folder} translates into {translator.target.language.name}, not {to}")

    def translate(lines: list[str]) -> list[str]:
        layout = "{confidence:.3f}\t{text}" if scores else "{text}"
        return [
            "\t".join(layout.format(**draft._asdict()) for draft in drafts) if line.strip() else ""
            for line, drafts in zip(lines, translator.drafts(lines, count, raw=raw), strict=True)
        ]

    run_filter(all_lines(translate), files, block_bytes=_BLOCK_BYTES)
