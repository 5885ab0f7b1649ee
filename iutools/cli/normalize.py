"""iu-normalize"""

from pathlib import Path
from typing import Any

import click

from iutools.cli.common import Command, input_files, jobs_option, language_option
from iutools.cli.streams import run_filter
from iutools.text.normalize import LATERALS, normalizer


@click.command(cls=Command)
@input_files
@language_option
@click.option(
    "--to",
    metavar="SCRIPT",
    help="For iu, roman (the default) or syllabics; for ess, latin, cyrillic or ipa.",
)
@click.option(
    "--from", "source", metavar="SCRIPT", help="For ess; by default, as the letters show."
)
@click.option("--lateral", type=click.Choice(LATERALS), default="ł", help="How roman writes ł.")
@click.option("--nunavik", is_flag=True, help="Write ai as one syllabic letter: ᑌᒪ for ᑕᐃᒪ.")
@jobs_option
def main(files: tuple[Path, ...], jobs: int, **settings: Any) -> None:
    """Bring text to one spelling and one script.

    English, foreign names, addresses and numbers inside Inuktitut are left alone.

    \b
    Example:
      $ echo 'Nunavut Ottawa-mi ak&unaaq' | iu-normalize --to syllabics
      ᓄᓇᕗᑦ Ottawa-ᒥ ᐊᒃᖢᓈᖅ
    """
    run_filter(normalizer(**settings), files, jobs)
