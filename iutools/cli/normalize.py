"""iu-normalize"""

from pathlib import Path

import click

from iutools.cli.common import Command, input_files, jobs_option, language_option
from iutools.cli.streams import run_filter
from iutools.text.normalize import LATERALS, normalizer


@click.command(cls=Command)
@input_files
@language_option
@click.option("--to", metavar="SCRIPT", help="For Inuktitut, roman (the default) or syllabics.")
@click.option("--lateral", type=click.Choice(LATERALS), default="ł", help="How roman writes ł.")
@click.option("--nunavik", is_flag=True, help="Write ai as one syllabic letter: ᑌᒪ for ᑕᐃᒪ.")
@jobs_option
def main(
    files: tuple[Path, ...], language: str, to: str | None, lateral: str, nunavik: bool, jobs: int
) -> None:
    """Bring text to one spelling and one script.

    English, foreign names, addresses and numbers inside Inuktitut are left alone.

    \b
    Example:
      $ echo 'Nunavut Ottawa-mi ak&unaaq' | iu-normalize --to syllabics
      ᓄᓇᕗᑦ Ottawa-ᒥ ᐊᒃᖢᓈᖅ
    """
    run_filter(normalizer(language, to, lateral=lateral, nunavik=nunavik), files, jobs)
